"""How a figure is built: which words make the image, and whether the grammar ties them to the topic."""

from dataclasses import dataclass, field

from qgen.figures.figure import Figure, Parse, Word
from qgen.questions.glossary import sort_of
from qgen.questions.lexicon import is_listed
from qgen.questions.phrases import (
    FINITE,
    NOUNS,
    Phrase,
    after,
    hangs,
    is_mark,
    next_noun,
    noun_phrase,
    phrase_end,
    subject_of,
    with_of,
)
from qgen.questions.slots import NEGATIONS

LONGEST = 13  # words in an image
PLAIN = 7  # words in one that stands without quotation marks
CONTINUES = ("JJ", "NN", "NNS", "VBG", "VBN", "WDT", "WP", "WP$", "WRB", "RP")
BECOMES = frozenset({"become", "became", "becomes", "seemed", "seems", "seem", "remained"})


@dataclass(frozen=True, slots=True)
class Shape:
    name: str | None = None
    about: tuple[Word | None, ...] = ()  # the words that the grammar would allow to be the topic
    phrases: dict[str, Phrase] = field(default_factory=dict)  # by the slot that each fills
    negated: bool = False
    carrier: Word | None = None  # the word to dwell on, if it is not the vehicle


def shape_of(figure: Figure) -> Shape:
    parse = figure.parse
    vehicle = parse.words[figure.vehicle]
    limit = max(word.index for word in parse.words if word.span.start < figure.quote.end)
    for find in (_supposition, _simile, _modifier, _equation, _action):
        if shape := find(parse, vehicle, limit):
            return shape
    if vehicle.upos in NOUNS:
        return Shape("noun", negated=_negated(parse, noun_phrase(parse, vehicle)[0], parse.head(vehicle)))
    return Shape(negated=_negated(parse, vehicle, vehicle))


def _supposition(parse: Parse, vehicle: Word, limit: int) -> Shape | None:
    """As if she were a beaker."""
    words = parse.words
    for word in reversed(words[max(vehicle.index - LONGEST, 0) : vehicle.index]):
        if word.upos == "PUNCT" or word.text == "like":
            break
        if word.text.lower() == "as" and after(parse, word.index) in ("if", "though"):
            stop = next((w.index for w in words[vehicle.index :] if w.upos == "PUNCT"), len(words))
            last = stop - 1 if stop - word.index <= LONGEST + 6 else limit
            whole = last >= vehicle.index and last - word.index <= LONGEST + 6 and not hangs(parse, words[last])
            whole = whole and words[last].upos != "AUX" and words[last].text not in ("had", "have")
            return Shape("as-if", phrases={"AS_IF": words[word.index : last + 1]} if whole else {})
    return None


def _simile(parse: Parse, vehicle: Word, limit: int) -> Shape | None:
    """Like a thunderstorm; as solitary as an oyster."""
    words = parse.words
    marker = _marker(parse, vehicle, limit)
    lead = (
        3
        if marker and after(parse, marker.index) in ("that", "those") and after(parse, marker.index + 1) == "of"
        else 1
    )
    noun = marker and next_noun(parse, marker.index + lead)
    if marker is None or noun is None or noun.upos == "PRON":
        return Shape("like", negated=_negated(parse, marker, None)) if marker and marker.text != "as" else None
    core = words[marker.index + 1 : with_of(parse, (noun,))[-1].index + 1]
    last = max(phrase_end(parse, word, limit) for word in (noun, vehicle) if word.index > marker.index)
    image = words[marker.index + 1 : last + 1]
    first, ground = marker.index, None
    if marker.text.lower() == "as":
        opened = [w.index for w in words[max(first - 9, 0) : max(first - 1, 0)] if w.text.lower() in ("as", "so")]
        if not first or not (opened or words[first - 1].upos == "ADJ") or _runs_on(parse, core):
            return None
        ground, first = (words[opened[-1] + 1], opened[-1]) if opened else (words[first - 1], first - 1)
    governor = ground or (noun if parse.children(noun, "cop") else parse.head(noun))
    if governor and ground is None and governor.upos in ("VERB", "ADJ") and 0 < marker.index - governor.index <= 6:
        ground = governor
    # "A man" or "a flock" says nothing without what follows.
    general = is_listed(noun.text, "vague") or noun.text in ("man", "men", "woman", "person", "people")
    general = general or after(parse, core[-1].index) in ("who", "whose", "which", "that")
    phrases = _image(parse, noun, image) or ({} if general else _image(parse, noun, core))
    if "IMAGE" in phrases and _is_cut(parse, phrases["IMAGE"]):
        phrases = {}
    if "IMAGE" in phrases:
        if marker.text.lower() in ("like", "as") and marker.index - first < 3:
            phrases["SIMILE"] = words[first : phrases["IMAGE"][-1].index + 1]
        if _is_plain(phrases["IMAGE"], core):
            phrases["THING"] = phrases["IMAGE"]
    if lead > 1:  # jaws "like those of a cow" are not like a cow
        phrases = {name: phrase for name, phrase in phrases.items() if name == "SIMILE"}
    if ground and "SIMILE" in phrases:
        phrases["GROUND"] = (ground,)
    carrier = noun if (vehicle not in core or vehicle.upos == "ADJ") and not general else vehicle
    about = _compared(parse, words[first], governor)
    return Shape("like", about, phrases, _negated(parse, words[first], governor), carrier)


def _is_plain(image: Phrase, core: Phrase) -> bool:
    """What follows the noun may belong to the scene and not the image, as in "hung like a feather over the town"."""
    return len(image) <= PLAIN and not any(word.text == "the" for word in image[len(core) :])


def _is_cut(parse: Parse, image: Phrase) -> bool:
    """Whether the image goes on, as "boats" does in "like boats safe at anchor", or has taken in a stray number."""
    following = parse.words[image[-1].index + 1 : image[-1].index + 3]
    if not following or is_mark(following[0]):
        return False
    joined = following[0].xpos == "CC" and (following[-1].xpos in ("DT", "PRP$") or following[-1].upos in NOUNS)
    acts = following[0].text.endswith("ing") or [word.text for word in following] == ["about", "to"]
    return image[-1].xpos == "CD" or joined or acts or following[0].xpos in CONTINUES


def _runs_on(parse: Parse, phrase: Phrase) -> bool:
    """Whether a verb follows, as in "as fast as the horse could go"."""
    return any(word.xpos in FINITE for word in parse.words[phrase[-1].index + 1 : phrase[-1].index + 2])


def _compared(parse: Parse, marker: Word, governor: Word | None) -> tuple[Word | None, ...]:
    """What a simile could be about: the subject or object of its clause, or the noun just before it."""
    near = parse.words[max(marker.index - 2, 0) : marker.index]
    found = [word for word in near if word.upos in NOUNS and word.relation not in ("obl", "nmod")]
    if governor:
        aside = governor.relation in ("obl", "nmod") and any(word.text == "," for word in near)
        found += filter(
            None, (None if aside else governor, subject_of(parse, governor), *parse.children(governor, "obj"))
        )
    # In "life was like a fair and people like flies", the flies are not life.
    taken = max(
        (w.index for w in parse.words[: marker.index] if w.text == "like" and near[-1].upos in NOUNS), default=-1
    )
    return tuple(word for word in found if word.index > taken)


def _marker(parse: Parse, vehicle: Word, limit: int) -> Word | None:
    """The "like" or "as" before the vehicle or, where that is a verb, straight after it."""
    for word in reversed(parse.words[max(vehicle.index - 9, 0) : vehicle.index]):
        reminds = word.text == "of" and after(parse, word.index - 3).startswith("remind")
        if (word.text.lower() in ("like", "as") and word.upos != "VERB") or word.text.startswith("resembl") or reminds:
            return word
        verb = word.xpos in FINITE and after(parse, word.index - 2) != "like"  # "like rose petals" has none
        if verb or (word.upos == "PUNCT" and parse.words[word.index - 1].upos != "ADJ"):
            break
    follows = vehicle.upos == "VERB" and vehicle.index < limit and after(parse, vehicle.index) == "like"
    return parse.words[vehicle.index + 1] if follows else None


def _modifier(parse: Parse, vehicle: Word, limit: int) -> Shape | None:
    """A cadaverous reply; basilisk eyes; ticking so mercilessly."""
    head = parse.head(vehicle)
    if vehicle.upos == "ADV" and head:
        first = min(word.index for word in (vehicle, *parse.children(vehicle, "advmod")))
        manner = {"MANNER": parse.words[first : vehicle.index + 1]} if vehicle.index - first < 3 else {}
        return Shape("adverb", (subject_of(parse, head),), manner, _negated(parse, vehicle, head))
    if head and head.upos in NOUNS and vehicle.relation in ("amod", "compound") and 0 < head.index - vehicle.index < 4:
        phrase = noun_phrase(parse, head)
        agrees = not (head.xpos == "NNS" and phrase[0].text.lower() in ("a", "an"))
        described = {"DESCRIBED": phrase, "NOUN": (head,)} if vehicle in phrase and agrees else {}
        return Shape("adjective", (head,), described, _negated(parse, phrase[0], None))
    if vehicle.upos == "ADJ":
        return Shape("adjective", (subject_of(parse, vehicle),), {}, _negated(parse, vehicle, vehicle))
    return None


def _equation(parse: Parse, vehicle: Word, limit: int) -> Shape | None:
    """The car was a monster; the ghastly phantom, poverty; tides of pain."""
    if vehicle.upos not in NOUNS:
        return None
    head, phrase = parse.head(vehicle), noun_phrase(parse, vehicle)
    if len(phrase) == 1 and vehicle.text.endswith(("ive", "ous", "ful", "less")) and not sort_of(vehicle.text):
        return None  # an adjective, whatever its tag
    image = parse.words[phrase[0].index : phrase_end(parse, vehicle, limit) + 1]
    becomes = head if head and head.text.lower() in BECOMES and vehicle.relation in ("xcomp", "obj") else None
    if becomes or (parse.children(vehicle, "cop") and not parse.children(vehicle, "case")):
        verb = becomes or vehicle
        supposed = any(word.xpos == "MD" or word.text.lower() in ("if", "?") for word in parse.children(verb))
        about = () if supposed else (subject_of(parse, verb),)
        phrases = _image(parse, vehicle, image) or _image(parse, vehicle, with_of(parse, phrase))
        if phrases:
            phrases |= {"THING": phrases["IMAGE"]} | _statement(parse, verb, phrases["IMAGE"][-1].index)
        return Shape("copula", about, phrases, _negated(parse, phrase[0], verb))
    if vehicle.relation == "appos" or parse.children(vehicle, "appos"):
        twins = (head,) if vehicle.relation == "appos" else tuple(parse.children(vehicle, "appos"))
        return Shape("apposition", twins, _image(parse, vehicle, image if vehicle.relation == "appos" else phrase))
    if after(parse, vehicle.index) == "of" and (noun := next_noun(parse, vehicle.index + 2)):
        whole = with_of(parse, phrase)
        phrases = _image(parse, vehicle, whole) | {"BEFORE_OF": phrase, "AFTER_OF": whole[len(phrase) + 1 :]}
        return Shape("of", (noun,), phrases, _negated(parse, phrase[0], head))
    return None


def _action(parse: Parse, vehicle: Word, limit: int) -> Shape | None:
    """The waves were talking."""
    if vehicle.upos != "VERB":
        return None
    negated = _negated(parse, vehicle, vehicle)
    subject = subject_of(parse, vehicle)
    if vehicle.xpos == "VBN" and not any(aux.text.lower() in ("had", "has", "have") for aux in parse.children(vehicle)):
        return Shape("passive", (subject,), {}, negated)
    return Shape("verb", (subject,), _statement(parse, vehicle, phrase_end(parse, vehicle, limit)), negated)


def _statement(parse: Parse, verb: Word, last: int) -> dict[str, Phrase]:
    """From the verb's own subject to `last`, if that is one short run."""
    subjects = [word for word in parse.children(verb, "nsubj") if word.index < verb.index]
    if not subjects or verb.relation == "acl:relcl":
        return {}
    run = parse.words[noun_phrase(parse, subjects[0])[0].index : last + 1]
    return {"ACTION": run} if len(run) <= LONGEST and not any(word.upos == "PUNCT" for word in run) else {}


def _image(parse: Parse, vehicle: Word, image: Phrase) -> dict[str, Phrase]:
    if len(image) > LONGEST or hangs(parse, image[-1]):
        return {}
    details = [word for word in parse.children(vehicle, "amod") if word in image and word.xpos in ("JJ", "VBN", "VBG")]
    details = [word for word in details if word.index < vehicle.index]
    return {"IMAGE": image} | ({"DETAIL": (max(details, key=lambda word: len(word.text)),)} if details else {})


def _negated(parse: Parse, first: Word, governor: Word | None) -> bool:
    near = [*parse.words[max(first.index - 3, 0) : first.index + 1], *(parse.children(governor) if governor else ())]
    near = [word for word in near if 0 <= first.index - word.index <= 6]
    return any(word.text.lower() in NEGATIONS and after(parse, word.index) not in ("only", "unlike") for word in near)
