"""What any kind of figure is read for: the words of its image, and whether it is denied."""

from dataclasses import dataclass, field

from qgen.figures.figure import Parse, Word
from qgen.questions.edges import clause_end, closes, is_break
from qgen.questions.lexicon import is_listed
from qgen.questions.phrases import Phrase, after, hangs
from qgen.questions.slots import NEGATIONS

LONGEST = 16  # words in a comparison
LONGEST_IMAGE = 10
OF_THE_SCENE = ("my", "me", "his", "him", "her", "our", "us", "their", "them", "this", "that", "it", "you")
ANYONE = ("man", "men", "woman", "women", "person", "people", "creature", "being", "beings")


@dataclass(frozen=True, slots=True)
class Shape:
    name: str | None = None
    about: tuple[Word | None, ...] = ()  # the words that the grammar would allow to be the topic
    phrases: dict[str, Phrase] = field(default_factory=dict)  # by the slot that each fills
    negated: bool = False
    carrier: Word | None = None  # the one word that is worth dwelling on, if there is one


def image_of(parse: Parse, noun: Word, core: Phrase) -> dict[str, Phrase]:
    """IMAGE and DETAIL: `core`, with what follows if that belongs to the image, or neither where that is in doubt."""
    tail = parse.words[core[-1].index + 1 : clause_end(parse, core[-1].index) + 1]
    if _is_scenery(tail) or (len(core + tail) > LONGEST - 3 and tail[0].upos == "ADP" and not is_general(noun)):
        image = () if is_general(noun) or (not tail and after(parse, core[-1].index) == "when") else core
    else:
        image = core + tail if _is_imagery(parse, core, tail) else ()
    if not 0 < len(image) <= LONGEST_IMAGE or hangs(parse, image[-1]):
        return {}
    details = [word for word in parse.children(noun, "amod") if word in core and word.xpos in ("JJ", "VBN", "VBG")]
    details = [word for word in details if word.index < noun.index]
    return {"IMAGE": image} | ({"DETAIL": (max(details, key=lambda word: len(word.text)),)} if details else {})


def is_general(noun: Word) -> bool:
    """Whether it says nothing without what follows, like "a man" or "a thing"."""
    return noun.text in ANYONE or is_listed(noun.text, "vague")


def is_negated(parse: Parse, first: Word, governor: Word | None) -> bool:
    near = [*parse.words[max(first.index - 3, 0) : first.index + 1], *(parse.children(governor) if governor else ())]
    start = max((word.index for word in parse.words[: first.index] if word.text in (":", ";")), default=0)
    near = [word for word in near if max(start, first.index - 6) <= word.index <= first.index]
    return any(word.text.lower() in NEGATIONS and after(parse, word.index) not in ("only", "unlike") for word in near)


def lead_up(parse: Parse, vehicle: Word) -> list[Word]:
    """The words before the vehicle as far as the last break, the nearest first."""
    before = parse.words[max(vehicle.index - LONGEST + 3, 0) : vehicle.index]
    start = max((at + 1 for at, word in enumerate(before) if is_break(parse, word)), default=0)
    return list(reversed(before[start:]))


def _is_scenery(tail: Phrase) -> bool:
    """Whether the words after an image go back to the scene, as in "hung like a feather over our town"."""
    said = [word.text for word in tail]
    if all(word.upos == "ADV" or word.xpos == "PRP" for word in tail) or said[-1] in ("moment", "instant", "time"):
        return True
    if said[0] == "than" or (said[0] in ("this", "that") and tail[1:] and is_listed(said[1], "times")):
        return True
    if [word.xpos for word in tail[:2]] == ["TO", "VB"]:
        return True
    if said[:2] in (["into", "the"], ["through", "the"]) or (said[0] == "as" and said[1:2] != ["to"]):
        return True
    return tail[0].upos == "ADP" and "".join(said[1:2]) in OF_THE_SCENE


def _is_imagery(parse: Parse, core: Phrase, tail: Phrase) -> bool:
    """Whether they surely belong to it, as in "a boat in a fog". In "a pot on the fire" they only may."""
    if tail[0].xpos in ("VB", "VBP") or any(word.text.endswith(("self", "selves")) for word in tail[:2]):
        return False  # a clause, as in "as bold as thieves show themselves"
    if not closes(parse, tail[-1]) or tail[-1].text in OF_THE_SCENE or tail[0].text in ("to", "into", "through"):
        return False
    if tail[0].upos != "ADP" or tail[0].text == "about":
        return True
    # "Summer from winter" is no image in "as different from her as summer from winter".
    echoed = tail[0].text in (word.text for word in lead_up(parse, core[0])[:6])
    following = after(parse, tail[0].index)
    indefinite = following in ("a", "an", "some") or (tail[0].text in ("in", "at") and following != "the")
    return not echoed and (indefinite or tail[0].text in ("from", "with", "without"))
