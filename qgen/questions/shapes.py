"""How a figure is built: which words make the image, and whether the grammar ties them to the topic."""

from dataclasses import dataclass, field

from qgen.figures.figure import Figure, Parse, Word
from qgen.questions.phrases import (
    FINITE,
    NOUNS,
    Phrase,
    after,
    hangs,
    next_noun,
    noun_phrase,
    phrase_end,
    subject_of,
    with_of,
)
from qgen.questions.slots import NEGATIONS

LONGEST = 13  # words in an image
BECOMES = frozenset({"become", "became", "becomes", "seemed", "seems", "seem", "remained"})


@dataclass(frozen=True, slots=True)
class Shape:
    name: str | None = None
    about: tuple[Word | None, ...] = ()  # the words that the grammar would allow to be the topic
    phrases: dict[str, Phrase] = field(default_factory=dict)  # by the slot that each fills
    negated: bool = False


def shape_of(figure: Figure) -> Shape:
    parse = figure.parse
    vehicle = parse.words[figure.vehicle]
    limit = max(word.index for word in parse.words if word.span.start < figure.quote.end)
    for find in (_supposition, _simile, _modifier, _equation, _action):
        if shape := find(parse, vehicle, limit):
            return shape
    if vehicle.upos in NOUNS:
        image = with_of(parse, noun_phrase(parse, vehicle))
        return Shape("noun", (), _image(parse, vehicle, image), _negated(parse, image[0], parse.head(vehicle)))
    return Shape(negated=_negated(parse, vehicle, vehicle))


def _supposition(parse: Parse, vehicle: Word, limit: int) -> Shape | None:
    """As if she were a beaker."""
    words = parse.words
    for word in reversed(words[max(vehicle.index - LONGEST, 0) : vehicle.index]):
        if word.upos == "PUNCT":
            break
        if word.text.lower() == "as" and after(parse, word.index) in ("if", "though"):
            stop = next((w.index for w in words[vehicle.index :] if w.upos == "PUNCT"), len(words))
            last = stop - 1 if stop - word.index <= LONGEST + 3 else limit
            whole = last >= vehicle.index and last - word.index <= LONGEST + 3 and not hangs(parse, words[last])
            return Shape("as-if", (), {"AS_IF": words[word.index : last + 1]} if whole else {})
    return None


def _simile(parse: Parse, vehicle: Word, limit: int) -> Shape | None:
    """Like a thunderstorm; as solitary as an oyster."""
    words = parse.words
    marker = _marker(parse, vehicle)
    if marker is None:
        return None
    before = words[marker.index - 1] if marker.index else None
    image = words[marker.index + 1 : phrase_end(parse, vehicle, limit) + 1]
    first, ground = marker.index, None
    if marker.text.lower() == "as":
        if before is None or before.upos not in ("ADJ", "ADV") or any(word.xpos in FINITE for word in image):
            return None
        ground, first = before, before.index - (after(parse, before.index - 2) in ("as", "so"))
    noun = next_noun(parse, marker.index + 1) or vehicle
    governor = ground or (noun if parse.children(noun, "cop") else parse.head(noun))
    if governor and ground is None and governor.upos in ("VERB", "ADJ") and 0 < marker.index - governor.index <= 6:
        ground = governor
    about = [subject_of(parse, governor)]
    if governor:
        about += [governor] if governor.upos in NOUNS else parse.children(governor, "obj")
    phrases = _image(parse, vehicle, image)
    if "IMAGE" in phrases:
        phrases["SIMILE"] = words[first : image[-1].index + 1]
    if ground:
        phrases["GROUND"] = (ground,)
    return Shape("like", tuple(about), phrases, _negated(parse, words[first], governor))


def _marker(parse: Parse, vehicle: Word) -> Word | None:
    for word in reversed(parse.words[max(vehicle.index - 9, 0) : vehicle.index]):
        if word.text.lower() in ("like", "as") and word.upos != "VERB":
            return word
        if word.xpos in FINITE or (word.upos == "PUNCT" and parse.words[word.index - 1].upos != "ADJ"):
            break
    return None


def _modifier(parse: Parse, vehicle: Word, limit: int) -> Shape | None:
    """A cadaverous reply; basilisk eyes; ticking so mercilessly."""
    head = parse.head(vehicle)
    if vehicle.upos == "ADV" and head:
        first = min(word.index for word in (vehicle, *parse.children(vehicle, "advmod")))
        manner = {"MANNER": parse.words[first : vehicle.index + 1]} if vehicle.index - first < 3 else {}
        return Shape("adverb", (subject_of(parse, head),), manner, _negated(parse, vehicle, head))
    if head and head.upos in NOUNS and vehicle.relation in ("amod", "compound") and 0 < head.index - vehicle.index < 4:
        phrase = noun_phrase(parse, head)
        rest = tuple(word for word in phrase if word.xpos in ("DT", "PRP$") or word.index > vehicle.index)
        described = {"DESCRIBED": phrase, "NOUN": (head,)} if vehicle in phrase and rest else {}
        return Shape("adjective", (head,), described, _negated(parse, phrase[0], None))
    if vehicle.upos == "ADJ":
        return Shape("adjective", (subject_of(parse, vehicle),), {}, _negated(parse, vehicle, vehicle))
    return None


def _equation(parse: Parse, vehicle: Word, limit: int) -> Shape | None:
    """The car was a monster; the ghastly phantom, poverty; tides of pain."""
    if vehicle.upos not in NOUNS:
        return None
    head, phrase = parse.head(vehicle), noun_phrase(parse, vehicle)
    image = parse.words[phrase[0].index : phrase_end(parse, vehicle, limit) + 1]
    becomes = head if head and head.text.lower() in BECOMES and vehicle.relation in ("xcomp", "obj") else None
    if becomes or (parse.children(vehicle, "cop") and not parse.children(vehicle, "case")):
        verb = becomes or vehicle
        supposed = any(word.xpos == "MD" or word.text.lower() in ("if", "?") for word in parse.children(verb))
        about = () if supposed else (subject_of(parse, verb),)
        return Shape("copula", about, _image(parse, vehicle, image), _negated(parse, phrase[0], verb))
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
    phrases = {}
    if subject and subject.head == vehicle.index and subject.index < vehicle.index:
        action = parse.words[noun_phrase(parse, subject)[0].index : phrase_end(parse, vehicle, limit) + 1]
        if len(action) <= LONGEST and not any(word.upos == "PUNCT" for word in action):
            phrases["ACTION"] = action
    return Shape("verb", (subject,), phrases, negated)


def _image(parse: Parse, vehicle: Word, image: Phrase) -> dict[str, Phrase]:
    if len(image) > LONGEST or hangs(parse, image[-1]):
        return {}
    details = [word for word in parse.children(vehicle, "amod") if word in image and word.xpos in ("JJ", "VBN", "VBG")]
    return {"IMAGE": image} | ({"DETAIL": (max(details, key=lambda word: len(word.text)),)} if details else {})


def _negated(parse: Parse, first: Word, governor: Word | None) -> bool:
    near = [*parse.words[max(first.index - 3, 0) : first.index + 1], *(parse.children(governor) if governor else ())]
    return any(word.text.lower() in NEGATIONS and after(parse, word.index) not in ("only", "unlike") for word in near)
