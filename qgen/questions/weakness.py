"""Tells which figures would make a poor question, however fresh the models find them."""

from qgen.figures.figure import Figure, Parse, Word
from qgen.questions.edges import goes_on, is_break
from qgen.questions.glossary import gloss, hard_words
from qgen.questions.lexicon import is_listed
from qgen.questions.phrases import FINITE, NOUNS, Phrase, after, drops_g
from qgen.questions.shapes import UNMARKED
from qgen.questions.vehicles import Shape

# With no "like", "is" or "of" to mark it off, a figure is often an old turn of phrase, and its edges are a guess.
SHAPELESS = (None, "noun", UNMARKED)
POINTS_BACK = ("same", "such", "former", "latter")
ABSTRACT = ("ness", "ity", "tion", "ance", "ence")
NO_START = ("my", "our", "your", "more", "less", "rather")  # a gesture, or half of a "more … than"


def is_weak(figure: Figure, shape: Shape, topic: Word | None) -> bool:
    parse, vehicle = figure.parse, figure.parse.words[figure.vehicle]
    if shape.negated or shape.name in SHAPELESS or _is_obscure(vehicle):
        return True
    if any(_alludes(parse, word) or drops_g(parse, word) for word in (vehicle, *shape.phrases.get("IMAGE", ()))):
        return True
    quoted = [word for word in parse.words if figure.quote.holds(word.span)]
    if any(word.text in POINTS_BACK or _starts_a_line(parse, word) for word in quoted):
        return True
    if not any(word.xpos in FINITE for word in parse.words):
        return True  # its verb has been taken for a noun, and perhaps into the image
    if shape.name not in ("like", "as-if"):
        return False
    return _is_half(parse, _comparison(shape)) or _is_no_image(parse, shape, topic)


def doubts(figure: Figure, shape: Shape) -> int:
    """How many lesser reasons there are to prefer another figure."""
    words = _comparison(shape) or shape.phrases.get("DESCRIBED", ())
    if not words:
        return 2 * (shape.name in ("copula", "apposition", "of", "passive"))
    # An image with a verb of its own is a small scene, and loses more by being cut.
    cut = goes_on(figure.parse, words) * (1 + any(word.upos in ("VERB", "AUX") for word in words))
    return cut + any(map(_is_obscure, words)) + (shape.name == "apposition")


def _comparison(shape: Shape) -> Phrase:
    return next((shape.phrases[name] for name in ("SIMILE", "AS_IF", "IMAGE") if name in shape.phrases), ())


def _is_obscure(word: Word) -> bool:
    """A hard word for which there is no gloss."""
    return any(gloss(hard) is None for hard in hard_words(word.text, "teen"))


def _alludes(parse: Parse, word: Word) -> bool:
    """A name, which the passage alone will not explain. Capitals alone do not make one of Death or the Sea."""
    named = word.upos in NOUNS and word.text.istitle() and after(parse, word.index - 2).isalpha()
    everyday = any(is_listed(word.text, sort) for sort in ("idea", "scene", "feeling", "people"))
    return named and not everyday and word.relation != "nmod:poss"


def _is_half(parse: Parse, comparison: Phrase) -> bool:
    """Whether a comparison cannot be quoted whole, or makes no sense without the rest of its sentence."""
    if not comparison:
        return True
    runs_on = any(
        not is_break(parse, word) and word.xpos not in FINITE for word in parse.words[comparison[-1].index + 1 :][:1]
    )
    if runs_on and any(word.upos in ("VERB", "AUX") and word.relation != "amod" for word in comparison):
        return True
    if comparison[0].text.lower() == "as" and after(parse, comparison[0].index) in ("if", "though"):
        elliptic = any(word.upos in ("VERB", "ADP", "PART") for word in comparison[2:4])  # as if on wheels
        return not elliptic and not any(word.xpos in FINITE for word in comparison)
    borrows_verb = any(word.xpos == "MD" for word in comparison) and not any(word.xpos == "VB" for word in comparison)
    return borrows_verb or any(word.xpos == "PRP" and word.relation.startswith("nsubj") for word in comparison)


def _is_no_image(parse: Parse, shape: Shape, topic: Word | None) -> bool:
    image = [word for word in shape.phrases.get("IMAGE", ()) if word.upos != "DET"]
    if not image:
        return False
    worn = len(image) == 1 and is_listed(image[0].text, "worn")
    literal = topic is not None and any(word.text == topic.text.lower() and word.upos == "NOUN" for word in image)
    following = [word.text for word in parse.words[image[-1].index + 1 :][:3]]
    literal |= following[:1] in (["as"], ["that"]) and following[2:] in (["was"], ["were"], ["is"], ["are"])
    unseen = image[-1].text.endswith(ABSTRACT) or is_listed(image[-1].text, "feeling")
    return worn or literal or (unseen and len(image) < 3) or image[0].text in NO_START


def _starts_a_line(parse: Parse, word: Word) -> bool:
    """A capital on a verb or a small word in mid-sentence marks verse, which is seldom the story's own."""
    if not word.index or not word.text.istitle() or word.upos in (*NOUNS, "ADJ") or word.text == "I":
        return False
    return parse.words[word.index - 1].text == "," or parse.words[word.index - 1].text.islower()
