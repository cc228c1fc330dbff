"""Reads figures that are marked by "like", "as", "as if" or a verb such as "resemble"."""

from qgen.figures.figure import Parse, Word
from qgen.questions.edges import RELATIVES, clause_end, closes, is_break
from qgen.questions.phrases import FINITE, NOUNS, Phrase, after, hangs, next_noun, subject_of, with_of
from qgen.questions.vehicles import LONGEST, Shape, image_of, is_general, is_negated, lead_up

RESEMBLES = ("resemble", "resembles", "resembled", "resembling")


def supposition(parse: Parse, vehicle: Word) -> Shape | None:
    """As if she were a beaker."""
    for word in lead_up(parse, vehicle):
        if word.text == "like":
            break
        if word.text.lower() == "as" and after(parse, word.index) in ("if", "though"):
            tail = parse.words[vehicle.index : word.index + LONGEST]
            # An "and" mostly carries the supposition on, so a mark is the better place to stop.
            marks = [parse.words[each.index - 1] for each in tail if is_break(parse, each)]
            marks += tail[-1:] if tail[-1:] == parse.words[-1:] else ()
            last = next(iter(marks or [each for each in tail if closes(parse, each)]), None)
            whole = last is not None and closes(parse, last) and last.text not in ("had", "have", "been")
            return Shape("as-if", phrases={"AS_IF": parse.words[word.index : last.index + 1]} if last and whole else {})
    return None


def simile(parse: Parse, vehicle: Word, called_simile: bool) -> Shape | None:
    """Like a thunderstorm; as solitary as an oyster; as a swimmer takes to the sea."""
    words, marker = parse.words, _marker(parse, vehicle, called_simile)
    if marker is None or after(parse, marker.index) in ("to", "soon", "well", "far"):
        return None
    first = _opening(parse, marker)
    ground = None if first == marker.index else words[first + (words[first].text.lower() in ("as", "so"))]
    if marker.text.lower() == "as":
        # Neither half of "of as quick growth as a weed" or "as much as there is" can be quoted alone.
        split = after(parse, marker.index) == "there" or (ground and words[ground.index + 1].upos == "NOUN")
        if split or not (ground or called_simile):
            return None
    noun = next_noun(parse, marker.index + 1)
    core = words[marker.index + 1 : with_of(parse, (noun,))[-1].index + 1] if noun else ()
    clause = marker.text.lower() == "as" and (ground is None or _verb_follows(parse, core))
    owner = after(parse, vehicle.index) in ("'s", "’s") and closes(parse, words[vehicle.index + 1])
    if noun is None or noun.upos == "PRON" or clause or owner:
        return Shape("like", (), _comparison(parse, first, vehicle, clause), is_negated(parse, words[first], None))
    governor = ground or (noun if parse.children(noun, "cop") else parse.head(noun))
    phrases = image_of(parse, noun, core)
    if phrases and vehicle.index > phrases["IMAGE"][-1].index:
        phrases = {}
    if marker.text.lower() in ("like", "as"):
        named = {"SIMILE": words[first : phrases["IMAGE"][-1].index + 1]} if phrases else {}
        phrases |= named or _comparison(parse, first, max(vehicle, core[-1], key=lambda word: word.index), False)
    if governor and "SIMILE" in phrases and governor.upos in ("VERB", "ADJ") and 0 < marker.index - governor.index < 3:
        phrases["GROUND"] = (governor,)
    telling = vehicle == core[-1] and not is_general(vehicle)
    about, negated = _compared(parse, words[first], governor), is_negated(parse, words[first], governor)
    return Shape("like", about, phrases, negated, vehicle if telling else None)


def _opening(parse: Parse, marker: Word) -> int:
    """Where a comparison starts: at the first "as" of "as cold as", the "cold" of "cold as", or else the marker."""
    words, at = parse.words, marker.index
    if marker.text.lower() != "as":
        return at
    for word in lead_up(parse, marker)[1:8]:
        quality = words[word.index + 1]
        grades = quality.upos in ("ADJ", "ADV") or (quality.text.endswith("ly") and quality.index == at - 1)
        if word.text.lower() in ("as", "so") and grades and quality.text != "much":
            return word.index
    if not (at and words[at - 1].upos == "ADJ" and after(parse, at) not in ("by", "of", "with", "in")):
        return at
    first = at - 1
    while first > 1 and words[first - 1].text == "and" and words[first - 2].upos == "ADJ":
        first -= 2  # blind and careless as a mole
    return first


def _marker(parse: Parse, vehicle: Word, called_simile: bool) -> Word | None:
    """The "like" or "as" before the vehicle or, where that is a verb, straight after it."""
    for word in lead_up(parse, vehicle):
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
    whole = whole and words[last].text not in ("of", *RELATIVES)
    # "As the ashes into his skin" makes no sense without the rest of its sentence.
    elliptic = (
        clause
        and words[first + 1].upos != "ADV"
        and not any(w.upos in ("VERB", "AUX") for w in words[first : last + 1])
    )
    return {"SIMILE": words[first : last + 1]} if marked and whole and not elliptic else {}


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
