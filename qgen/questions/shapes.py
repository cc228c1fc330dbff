"""How a figure is built: which words make the image, and whether the grammar ties them to the topic."""

from dataclasses import dataclass, field

from qgen.figures.figure import Figure, Parse, Word
from qgen.questions.edges import RELATIVES, clause_end, closes, is_break
from qgen.questions.glossary import sort_of
from qgen.questions.lexicon import is_listed
from qgen.questions.phrases import FINITE, NOUNS, Phrase, after, hangs, next_noun, noun_phrase, subject_of, with_of
from qgen.questions.slots import NEGATIONS

LONGEST = 16  # words in a comparison
LONGEST_IMAGE = 10
RESEMBLES = ("resemble", "resembles", "resembled", "resembling")
BECOMES = ("become", "became", "becomes", "seemed", "seems", "seem", "remained")
OF_THE_SCENE = ("my", "me", "his", "him", "her", "our", "us", "their", "them", "this", "that", "it", "you")
UNMARKED = "unmarked"  # a simile whose "like" or "as" was not found, so that no part of it is known
ANYONE = ("man", "men", "woman", "women", "person", "people", "creature", "being", "beings")


@dataclass(frozen=True, slots=True)
class Shape:
    name: str | None = None
    about: tuple[Word | None, ...] = ()  # the words that the grammar would allow to be the topic
    phrases: dict[str, Phrase] = field(default_factory=dict)  # by the slot that each fills
    negated: bool = False
    carrier: Word | None = None  # the one word that is worth dwelling on, if there is one


def shape_of(figure: Figure) -> Shape:
    parse = figure.parse
    vehicle = parse.words[figure.vehicle]
    shape = _supposition(parse, vehicle) or _simile(parse, vehicle, figure.kind == "simile")
    if shape is None and figure.kind == "simile":
        return Shape(UNMARKED, negated=_negated(parse, vehicle, None))
    shape = shape or _modifier(parse, vehicle) or _equation(parse, vehicle) or _action(parse, vehicle)
    if shape:
        return shape
    if vehicle.upos in NOUNS:
        return Shape("noun", (), {}, _negated(parse, noun_phrase(parse, vehicle)[0], parse.head(vehicle)), vehicle)
    return Shape(negated=_negated(parse, vehicle, vehicle))


def _lead_up(parse: Parse, vehicle: Word) -> list[Word]:
    """The words before the vehicle as far as the last break, the nearest first."""
    before = parse.words[max(vehicle.index - LONGEST + 3, 0) : vehicle.index]
    start = max((at + 1 for at, word in enumerate(before) if is_break(parse, word)), default=0)
    return list(reversed(before[start:]))


def _supposition(parse: Parse, vehicle: Word) -> Shape | None:
    """As if she were a beaker."""
    for word in _lead_up(parse, vehicle):
        if word.text == "like":
            break
        if word.text.lower() == "as" and after(parse, word.index) in ("if", "though"):
            tail = parse.words[vehicle.index : word.index + LONGEST]
            last = next((each for each in tail if closes(parse, each) or is_break(parse, each)), None)
            whole = last is not None and closes(parse, last) and last.text not in ("had", "have", "been")
            return Shape("as-if", phrases={"AS_IF": parse.words[word.index : last.index + 1]} if last and whole else {})
    return None


def _simile(parse: Parse, vehicle: Word, called_simile: bool) -> Shape | None:
    """Like a thunderstorm; as solitary as an oyster; as a swimmer takes to the sea."""
    words, marker = parse.words, _marker(parse, vehicle, called_simile)
    if marker is None or after(parse, marker.index) in ("to", "soon", "well", "far"):
        return None
    first, ground = marker.index, None
    if marker.text.lower() == "as":
        opened = [word.index for word in _lead_up(parse, marker)[1:8] if word.text.lower() in ("as", "so")]
        opened = [at for at in opened if words[at + 1].upos in ("ADJ", "ADV") and words[at + 1].text != "much"]
        if opened or (
            first and words[first - 1].upos == "ADJ" and after(parse, first) not in ("by", "of", "with", "in")
        ):
            ground, first = (words[opened[0] + 1], opened[0]) if opened else (words[first - 1], first - 1)
        elif not called_simile:
            return None
        # Neither half of "of as quick growth as a weed" or "as much as there is" can be quoted alone.
        if after(parse, marker.index) == "there" or (opened and words[opened[0] + 2].upos == "NOUN"):
            return None
    noun = next_noun(parse, marker.index + 1)
    core = words[marker.index + 1 : with_of(parse, (noun,))[-1].index + 1] if noun else ()
    clause = marker.text.lower() == "as" and (ground is None or _verb_follows(parse, core))
    owner = after(parse, vehicle.index) in ("'s", "’s") and closes(parse, words[vehicle.index + 1])
    if noun is None or noun.upos == "PRON" or clause or owner:
        return Shape("like", (), _comparison(parse, first, vehicle, clause), _negated(parse, words[first], None))
    governor = ground or (noun if parse.children(noun, "cop") else parse.head(noun))
    phrases = _image(parse, noun, core)
    if phrases and vehicle.index > phrases["IMAGE"][-1].index:
        phrases = {}
    if marker.text.lower() in ("like", "as"):
        named = {"SIMILE": words[first : phrases["IMAGE"][-1].index + 1]} if phrases else {}
        phrases |= named or _comparison(parse, first, max(vehicle, core[-1], key=lambda word: word.index), False)
    if governor and "SIMILE" in phrases and governor.upos in ("VERB", "ADJ") and 0 < marker.index - governor.index < 3:
        phrases["GROUND"] = (governor,)
    telling = vehicle == core[-1] and not _is_general(vehicle)
    about, negated = _compared(parse, words[first], governor), _negated(parse, words[first], governor)
    return Shape("like", about, phrases, negated, vehicle if telling else None)


def _marker(parse: Parse, vehicle: Word, called_simile: bool) -> Word | None:
    """The "like" or "as" before the vehicle or, where that is a verb, straight after it."""
    for word in _lead_up(parse, vehicle):
        reminds = word.text == "of" and after(parse, word.index - 3).startswith("remind")
        reminds |= word.text == "to" and after(parse, word.index - 2) in ("resemblance", "likeness")
        if (word.text.lower() in ("like", "as") and word.upos != "VERB") or word.text in RESEMBLES or reminds:
            return word
        if not called_simile and (word.xpos in FINITE or vehicle.index - word.index > 6):
            break
    return parse.words[vehicle.index + 1] if vehicle.upos == "VERB" and after(parse, vehicle.index) == "like" else None


def _comparison(parse: Parse, first: int, least: Word, clause: bool) -> dict[str, Phrase]:
    """SIMILE, from `first` to `least` or beyond, if it comes to a clean end soon enough."""
    words, last = parse.words, clause_end(parse, max(least.index, first))
    if clause and _verb_follows(parse, words[: last + 1]):
        last = clause_end(parse, last + 1)
    marked = any(word.text.lower() in ("like", "as") for word in words[first:last]) and last - first > 3 * clause
    whole = last - first < LONGEST and not hangs(parse, words[last]) and words[last].upos != "AUX"
    whole = whole and words[last].text != "of"
    return {"SIMILE": words[first : last + 1]} if marked and whole else {}


def _verb_follows(parse: Parse, phrase: Phrase) -> bool:
    """As in "as fast as the horse could go"."""
    return bool(phrase) and any(word.xpos in FINITE for word in parse.words[phrase[-1].index + 1 :][:1])


def _compared(parse: Parse, marker: Word, governor: Word | None) -> tuple[Word | None, ...]:
    """What a simile could be about: the subject or object of its clause, or the noun just before it."""
    near = parse.words[max(marker.index - 2, 0) : marker.index]
    found = [word for word in near if word.upos in NOUNS]
    found += [word for word in parse.words[: marker.index] if word.relation.startswith("nsubj")][-1:]
    if governor:
        found += filter(None, (governor, subject_of(parse, governor), *parse.children(governor, "obj")))
    # In "life was like a fair and people like flies", the flies are not life.
    taken = max(
        (w.index for w in parse.words[: marker.index] if w.text == "like" and near[-1].upos in NOUNS), default=-1
    )
    return tuple(word for word in found if word.index > taken and not parse.children(word, "case"))


def _modifier(parse: Parse, vehicle: Word) -> Shape | None:
    """A cadaverous reply; basilisk eyes; ticking so mercilessly."""
    head = parse.head(vehicle)
    if vehicle.upos == "ADV" and head:
        first = min(word.index for word in (vehicle, *parse.children(vehicle, "advmod")))
        manner = {"MANNER": parse.words[first : vehicle.index + 1]} if vehicle.index - first < 3 else {}
        return Shape("adverb", (subject_of(parse, head),), manner, _negated(parse, vehicle, head), vehicle)
    if head and head.upos in NOUNS and vehicle.relation in ("amod", "compound") and 0 < head.index - vehicle.index < 4:
        if vehicle.xpos == "NNS":
            return None  # "eyes opening" is no compound
        phrase = noun_phrase(parse, head)
        agrees = not (head.xpos == "NNS" and phrase[0].text.lower() in ("a", "an"))
        whole = vehicle in phrase and agrees and not is_listed(head.text, "vague")
        described = {"DESCRIBED": with_of(parse, phrase), "NOUN": (head,)} if whole else {}
        return Shape("adjective", (head,), described, _negated(parse, phrase[0], None), vehicle)
    if vehicle.upos == "ADJ":
        return Shape("adjective", (subject_of(parse, vehicle),), {}, _negated(parse, vehicle, vehicle), vehicle)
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
        return Shape("copula", about, _image(parse, vehicle, whole), _negated(parse, phrase[0], verb), vehicle)
    if twin := _twin(parse, vehicle, whole):
        return Shape("apposition", (twin,), _image(parse, vehicle, whole), carrier=vehicle)
    if len(whole) > len(phrase) and (noun := next_noun(parse, vehicle.index + 2)):
        parts = {"IMAGE": whole, "BEFORE_OF": phrase, "AFTER_OF": whole[len(phrase) + 1 :]}
        listing = after(parse, whole[-1].index) == "," and parse.children(noun, "conj")
        cut = listing or len(whole) > LONGEST_IMAGE or after(parse, whole[-1].index) in (*RELATIVES, "of")
        return Shape("of", (noun,), {} if cut else parts, _negated(parse, phrase[0], head), vehicle)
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
    return Shape("passive" if passive else "verb", about, {}, _negated(parse, vehicle, vehicle), vehicle)


def _image(parse: Parse, noun: Word, core: Phrase) -> dict[str, Phrase]:
    """IMAGE and DETAIL: `core`, with what follows if that belongs to the image, or neither where that is in doubt."""
    tail = parse.words[core[-1].index + 1 : clause_end(parse, core[-1].index) + 1]
    if _is_scenery(tail) or (len(core + tail) > LONGEST_IMAGE and tail[0].upos == "ADP" and not _is_general(noun)):
        image = () if _is_general(noun) or (not tail and after(parse, core[-1].index) == "when") else core
    else:
        # "Like a pot on the fire" is all image, and "hung like a feather over the town" is not.
        doubtful = (
            tail[0].upos == "ADP" and tail[0].text not in ("from", "with") and after(parse, tail[0].index) == "the"
        )
        doubtful = doubtful or tail[0].text in ("into", "through")
        image = core + tail if closes(parse, tail[-1]) and tail[-1].text not in OF_THE_SCENE and not doubtful else ()
    if not 0 < len(image) <= LONGEST_IMAGE or hangs(parse, image[-1]):
        return {}
    details = [word for word in parse.children(noun, "amod") if word in core and word.xpos in ("JJ", "VBN", "VBG")]
    details = [word for word in details if word.index < noun.index]
    return {"IMAGE": image} | ({"DETAIL": (max(details, key=lambda word: len(word.text)),)} if details else {})


def _is_scenery(tail: Phrase) -> bool:
    """Whether the words after an image go back to the scene, as in "hung like a feather over our town"."""
    said = [word.text for word in tail]
    if all(word.upos == "ADV" or word.xpos == "PRP" for word in tail) or said[-1] in ("moment", "instant", "time"):
        return True
    if (
        said[:2] in (["into", "the"], ["through", "the"])
        or (said[0] == "as" and said[1:2] != ["to"])
        or (said[0] == "to" and tail[1:2] and tail[1].upos == "VERB")
    ):
        return True
    return tail[0].upos == "ADP" and "".join(said[1:2]) in OF_THE_SCENE


def _is_general(noun: Word) -> bool:
    """Whether it says nothing without what follows, like "a man" or "a thing"."""
    return noun.text in ANYONE or is_listed(noun.text, "vague")


def _negated(parse: Parse, first: Word, governor: Word | None) -> bool:
    near = [*parse.words[max(first.index - 3, 0) : first.index + 1], *(parse.children(governor) if governor else ())]
    start = max((word.index for word in parse.words[: first.index] if word.text in (":", ";")), default=0)
    near = [word for word in near if max(start, first.index - 6) <= word.index <= first.index]
    return any(word.text.lower() in NEGATIONS and after(parse, word.index) not in ("only", "unlike") for word in near)
