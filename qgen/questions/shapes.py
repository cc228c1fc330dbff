"""How a figure is built: which words make the image, and whether the grammar ties them to the topic."""

from dataclasses import replace

from qgen.figures.figure import LONGEST_QUOTE, Figure, Parse, Word
from qgen.questions.edges import RELATIVES, closes, goes_on, is_complete
from qgen.questions.glossary import sort_of
from qgen.questions.lexicon import is_listed
from qgen.questions.phrases import NOUNS, Phrase, after, next_noun, noun_phrase, subject_of, with_of
from qgen.questions.similes import simile, supposition
from qgen.questions.vehicles import LONGEST_IMAGE, Shape, image_of, is_negated

BECOMES = ("become", "became", "becomes", "seemed", "seems", "seem", "remained")
UNMARKED = "unmarked"  # a figure whose "like", "as" or end was not found, so that no part of it is known


def shape_of(figure: Figure) -> Shape:
    parse = figure.parse
    vehicle = parse.words[figure.vehicle]
    shape = supposition(parse, vehicle) or simile(parse, vehicle, figure.kind == "simile")
    if shape is None and figure.kind == "simile":
        return Shape(UNMARKED, negated=is_negated(parse, vehicle, None))
    shape = shape or _modifier(parse, vehicle) or _equation(parse, vehicle) or _action(parse, vehicle)
    if shape:
        return shape
    if vehicle.upos in NOUNS:
        return Shape("noun", (), {}, is_negated(parse, noun_phrase(parse, vehicle)[0], parse.head(vehicle)), vehicle)
    return Shape(negated=is_negated(parse, vehicle, vehicle))


def quotable_parts(figure: Figure, shape: Shape) -> Shape:
    """The shape, less any phrase whose end is in doubt. A question then points to the marked words instead."""
    parse = figure.parse
    name = next((name for name in ("SIMILE", "AS_IF", "IMAGE") if name in shape.phrases), None)
    if name is None or shape.negated:
        return shape
    words = shape.phrases[name]
    if name == "IMAGE":
        # "Tides of pain" stands well enough in the middle of a clause.
        whole = after(parse, words[-1].index) != "," or not goes_on(parse, words)
    else:
        # "More like a fair than a court" is split by any cut, and "as nearly as possible" is no comparison.
        split = "than" in (after(parse, words[-1].index), *(word.text for word in words)) or words[1].text == "possible"
        whole = ends_well(figure, words) and not split
    return shape if whole else replace(shape, phrases={})


def ends_well(figure: Figure, phrase: Phrase) -> bool:
    """Whether a phrase is complete, or stops at a comma where the finder stops too."""
    parse, last = figure.parse, phrase[-1]
    # A quote near the longest allowed may stop only for want of room.
    roomy = sum(figure.quote.holds(word.span) for word in parse.words) < LONGEST_QUOTE - 4
    interrupted = any(word.text in RELATIVES and after(parse, word.index) == "," for word in phrase)
    agreed = roomy and figure.quote.end <= last.span.end and after(parse, last.index) == "," and closes(parse, last)
    return is_complete(parse, phrase) or (agreed and not interrupted and not goes_on(parse, phrase))


def _modifier(parse: Parse, vehicle: Word) -> Shape | None:
    """A cadaverous reply; basilisk eyes; ticking so mercilessly."""
    head = parse.head(vehicle)
    if vehicle.upos == "ADV" and head:
        first = min(word.index for word in (vehicle, *parse.children(vehicle, "advmod")))
        manner = {"MANNER": parse.words[first : vehicle.index + 1]} if vehicle.index - first < 3 else {}
        return Shape("adverb", (subject_of(parse, head),), manner, is_negated(parse, vehicle, head), vehicle)
    if head and head.upos in NOUNS and vehicle.relation in ("amod", "compound") and 0 < head.index - vehicle.index < 4:
        if vehicle.xpos in ("NNS", "NNP") or (vehicle.relation == "compound" and head.text.endswith("ing")):
            return None  # "eyes opening" is no compound
        phrase = noun_phrase(parse, head)
        agrees = not (head.xpos == "NNS" and phrase[0].text.lower() in ("a", "an"))
        agrees = agrees and after(parse, head.index) not in ("'d", "’d")
        whole = vehicle in phrase and agrees and not is_listed(head.text, "vague")
        described = {"DESCRIBED": with_of(parse, phrase), "NOUN": (head,)} if whole else {}
        return Shape("adjective", (head,), described, is_negated(parse, phrase[0], None), vehicle)
    if vehicle.upos == "ADJ":
        return Shape("adjective", (subject_of(parse, vehicle),), {}, is_negated(parse, vehicle, vehicle), vehicle)
    return None


def _equation(parse: Parse, vehicle: Word) -> Shape | None:
    """The car was a monster; the ghastly phantom, poverty; tides of pain."""
    if vehicle.upos not in NOUNS:
        return None
    head, phrase = parse.head(vehicle), noun_phrase(parse, vehicle)
    if len(phrase) == 1 and vehicle.text.endswith(("ive", "ous", "ful", "less")) and not sort_of(vehicle.text):
        return None  # an adjective, whatever its tag
    whole = with_of(parse, phrase)
    becomes = head if head and head.text.lower() in BECOMES and vehicle.relation in ("xcomp", "obj") else None
    if becomes or (parse.children(vehicle, "cop") and not parse.children(vehicle, "case")):
        verb = becomes or vehicle
        supposed = any(w.xpos == "MD" or w.text.lower() in ("if", "as", "?") for w in parse.children(verb))
        about = () if supposed else (subject_of(parse, verb),)
        return Shape("copula", about, image_of(parse, vehicle, whole), is_negated(parse, phrase[0], verb), vehicle)
    if twin := _twin(parse, vehicle, whole):
        return Shape("apposition", (twin,), image_of(parse, vehicle, whole), carrier=vehicle)
    if len(whole) > len(phrase) and (noun := next_noun(parse, vehicle.index + 2)):
        parts = {"IMAGE": whole, "BEFORE_OF": phrase, "AFTER_OF": whole[len(phrase) + 1 :]}
        listing = after(parse, whole[-1].index) == "," and parse.children(noun, "conj")
        cut = listing or len(whole) > LONGEST_IMAGE or after(parse, whole[-1].index) in (*RELATIVES, "of")
        return Shape("of", (noun,), {} if cut else parts, is_negated(parse, phrase[0], head), vehicle)
    return None


def _twin(parse: Parse, vehicle: Word, phrase: Phrase) -> Word | None:
    """The other name in an apposition. The parser finds many that are not there, so the two must be neighbours."""
    twins = [parse.head(vehicle)] if vehicle.relation == "appos" else parse.children(vehicle, "appos")
    for twin in filter(None, twins):
        other = with_of(parse, noun_phrase(parse, twin))
        if 2 in (phrase[0].index - other[-1].index, other[0].index - phrase[-1].index):
            return None if twin.relation == "obl" else twin
    return None


def _action(parse: Parse, vehicle: Word) -> Shape | None:
    """The waves were talking."""
    if vehicle.upos != "VERB":
        return None
    perfect = any(aux.text.lower() in ("had", "has", "have") for aux in parse.children(vehicle))
    passive = vehicle.xpos == "VBN" and (not perfect or parse.children(vehicle, "aux:pass"))
    subject = subject_of(parse, vehicle)
    # In "a step on the stair which walks", the parser's guess at what walks is no better than a coin's.
    about = () if subject is None or parse.children(subject, "case") else (subject,)
    return Shape("passive" if passive else "verb", about, {}, is_negated(parse, vehicle, vehicle), vehicle)
