"""Finds the speech tag, such as "said Nora", that tells whose a speech is."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from qgen.books.book import Book, Span
from qgen.questions.cast import NAME, NAMED, bare, cast_lately, is_place_or_group
from qgen.questions.lexicon import listed
from qgen.questions.persons import PRONOUNS, acts, is_person, pronoun_of, speaker_behind
from qgen.questions.speech import SAYS, Telling, paragraph_of, telling_of
from qgen.questions.wordings import message

FAR = 900  # characters; a tag further than this from the quote cannot be shown with it
TURN = 4  # speeches on either side that may share a tag
EPITHET = r"(?:(?:old|young|little|poor|good|elder|younger|worthy|honest) )?"
SPEAKER = (
    rf"(?P<who>I|[Ss]?[Hh]e|{NAMED}['’]s [a-z]+|(?:[Tt]he )?{NAMED}(?: of (?:the )?{NAMED})?"
    rf"|(?:[Tt]he|[Mm]y|[Hh]is|[Hh]er) {EPITHET}[a-z]+(?: {NAMED})?)(?![\w’'-])"
)
MANNER = r"(?: (?:\w+ly|had|would|then|now|again|once|at last|at length|soon|still|only))?"
# Straight after an unfinished speech, nearly any verb is one of speaking.
VERB = rf"(?:{SAYS}|(?!(?:seem|remember|recall|reach|startl|sound|follow|rous|quot|listen|stopp|turn)ed)[a-z]+ed)"
GAP = r"[\s,;—-]*"
INVERTED = re.compile(rf"{GAP}(?:\w+ly )?{VERB}(?: (?:out|on|in|back|up))? (?:{EPITHET}(?=[A-Z]))?{SPEAKER}(?! of\b)")
REPLY = re.compile(rf"{GAP}(?:was|came) (?P<who>{NAMED})['’]s (?:\w+ )?(?:reply|answer|re[a-z]+|comment|cry|voice)\b")
UPRIGHT = re.compile(rf"{GAP}{SPEAKER}{MANNER} (?P<verb>{VERB})\b")
SENTENCE_START = r"(?:^\s*|(?<!Mr)(?<!Mrs)(?<!Dr)(?<!St)[.!?;] )"
OPENER = r"(?:(?:And|But|So|Then|At last|At length|Presently|Suddenly|Finally|Here|Now),? )?"
# The subject may do other things first, so long as no other subject comes between.
OTHER_SUBJECT = r"\b(?:I|s?he|they|we|who|which|that|when|while|as|until|till|was|were|[A-Z]\w+,? \w+ed)\b"
DEEDS = rf"(?:,? (?:(?!{OTHER_SUBJECT})[^.!?;:\n]){{1,160}}?(?:and|then))?"
HOW = r"(?: (?:\w+ly|out|aloud|again|at last|(?:in|with) an? [a-z ]{1,30}|to [\w.]+(?: [A-Z]\w+)?),?){0,3}"
LEADS_IN = rf"{MANNER} {SAYS},?{HOW}[,:—-]+\s*\Z"
BEFORE = re.compile(rf"(?:{SENTENCE_START}{OPENER}|, |\b(?:and|but|when|as) ){SPEAKER}{LEADS_IN}", re.MULTILINE)
WELL_BEFORE = re.compile(rf"{SENTENCE_START}{OPENER}{SPEAKER}{DEEDS}{LEADS_IN}", re.MULTILINE)
INWARD = re.compile(r"\b(?:th(?:ought|inks)|reflected|soliloqui[sz]ed|wondered|wr(?:ote|ites)|to (?:him|her|my)self)\b")
TO_ONESELF = re.compile(r"(?: \w+ly)?,? (?:(?:to )?(?:him|her|my)self|inwardly|mentally)")
SENTENCE = re.compile(r"(?<!Mr)(?<!Mrs)(?<!Dr)(?<!St)[.!?] (?=\w)")
JOINS_IN = re.compile(rf"(?:[,;] (?:and|but|while|when|whereupon)|;) {EPITHET}(?!I\b){NAMED}(?![\w'’])")
SUBJECT = re.compile(r"\b(?:I|[Ss]?[Hh]e|[Tt]hey)\b")
NEXT_WORD = re.compile(r" ([a-z]+)")
NO_ONE = ("other", "latter", "former", "speaker", "writer", "first", "second", "third", "last", "crowd", "people")


class Tag(NamedTuple):
    name: str | None  # None if it does not say who, as "she said" may not
    span: Span  # all that a reader must see to know who
    unspoken: bool


def tag_of(book: Book, chapter: int, index: int, quote: Span) -> Tag | None:
    """The tag of a chapter's `index`th speech, or of another part of the same turn at speaking."""
    text, telling = book.text, telling_of(book, chapter)
    turn = sorted(
        [index, *_turn(book, chapter, index, -1), *_turn(book, chapter, index, 1)], key=lambda i: abs(i - index)
    )
    found = {i: match for i in turn if (match := _own_tag(text, telling, i))}
    if _disagree(book, chapter, [match["who"] for match in found.values()]):
        own = index if index in found or not _follows_tag(text, telling, index) else index - 1
        found = {own: found[own]} if own in found else {}
    tags = [_read(book, chapter, match) for match in found.values()]
    shown = [
        tag for tag in tags if tag.name and quote.start - FAR <= tag.span.start and tag.span.end <= quote.end + FAR
    ]
    if not shown:
        return tags[0]._replace(name=None) if tags else None
    nearest = min(shown, key=lambda tag: abs(tag.span.start - quote.start))
    return nearest._replace(unspoken=tags[0].unspoken)


def _disagree(book: Book, chapter: int, speakers: list[str]) -> bool:
    """Whether the subjects of some tags may be different people."""
    sexes = {_pronoun(book, chapter, who) for who in speakers}
    return len(sexes - {None}) > 1 or len({who.lower() for who in speakers} - PRONOUNS.keys()) > 1


def _pronoun(book: Book, chapter: int, who: str) -> str | None:
    return who if who == "I" else PRONOUNS.get(who.lower()) or pronoun_of(book, chapter, who)


def _turn(book: Book, chapter: int, index: int, step: int) -> Iterator[int]:
    """The speeches before or after one, for as long as nothing suggests that someone else has the word."""
    text, telling = book.text, telling_of(book, chapter)
    speeches, here = telling.speeches, index
    while 0 <= here + step < len(speeches) and abs(here - index) < TURN:
        first = min(here, here + step)
        gap = Span(speeches[first].end, speeches[first + 1].start)
        if not telling.runs_on(text, first) and not _is_pause(book, chapter, first, gap):
            return
        here += step
        yield here


def _is_pause(book: Book, chapter: int, index: int, gap: Span) -> bool:
    """Whether the narration after a speech keeps to its speaker."""
    text, words = book.text, gap.of(book.text)
    if "\n" in words or not re.search("[a-z]", words):
        return False
    telling = telling_of(book, chapter)
    tag = _tag_after(text, telling.speeches[index])
    if tag and not SENTENCE.search(words):
        return not JOINS_IN.search(text, tag.end(), gap.end)
    tag = tag or _own_tag(text, telling, index + 1)
    if tag is None:
        return False
    who = tag["who"]
    sex = _pronoun(book, chapter, who)
    rest = text[tag.end() if tag.start() == gap.start else gap.start : gap.end]
    subjects = {word.lower() for word in SUBJECT.findall(rest)}
    names = {bare(name[0]) for name in NAME.finditer(text, gap.start, gap.end)} - {None}
    people = any(is_person(word) for word in rest.split())
    return subjects <= {(sex or "").lower()} and names <= {bare(who)} and not people


def _follows_tag(text: str, telling: Telling, index: int) -> bool:
    """Whether no more than a tag's own sentence stands between a speech and the one before."""
    gap = text[telling.speeches[index - 1].end : telling.speeches[index].start] if index else "\n"
    return "\n" not in gap and not SENTENCE.search(gap) and not JOINS_IN.search(gap)


def _own_tag(text: str, telling: Telling, index: int) -> re.Match[str] | None:
    speech = telling.speeches[index]
    start = max(speech.start - FAR // 3, telling.speeches[index - 1].end if index else 0)
    if tag := _tag_after(text, speech):
        return tag
    if not text[start : speech.start].rstrip().endswith((",", ":", "-", "—")):
        return None
    if index and (earlier := _tag_after(text, telling.speeches[index - 1])) and earlier.end() >= start:
        start = earlier.end()
    tag = BEFORE.search(text, start, speech.start) or WELL_BEFORE.search(text, start, speech.start)
    # In "Anxious to help, Nora rose and said", the first word is no name.
    return tag if tag and (tag.re is BEFORE or acts(text, Span(*tag.span("who")))) else None


def _tag_after(text: str, speech: Span) -> re.Match[str] | None:
    end, stop = paragraph_of(text, speech).end, speech.of(text).rstrip("”\"’'_ ")[-1:]
    if tag := REPLY.match(text, speech.end, end) or INVERTED.match(text, speech.end, end):
        return tag
    tag = UPRIGHT.match(text, speech.end, end)
    if tag is None or stop == "," or tag["who"][0].islower():
        return tag
    # After a full stop, "Lucy said" begins something new, and after a question so does "Lucy laughed" or "She said".
    opens = stop == "." or tag["who"].split()[0] in ("He", "She", "The", "My", "His", "Her")
    answers = tag["verb"] in ("laughed", "sighed", "thought", "agreed", "began", "returned", "interrupted", "groaned")
    opens |= answers and not text.startswith(";", tag.end())
    return tag if not opens and re.fullmatch(SAYS, tag["verb"]) and not _leads_in(text, tag) else None


def _leads_in(text: str, tag: re.Match[str]) -> bool:
    """Whether a tag goes on to report words of its own, as "Tom said that" or "Tom said nothing" does."""
    return text.startswith((" that ", " nothing", " no ", " he ", " she ", " it ", ":"), tag.end())


def _read(book: Book, chapter: int, tag: re.Match[str]) -> Tag:
    text, who = book.text, Span(*tag.span("who"))
    unspoken = bool(INWARD.search(tag[0]) or TO_ONESELF.match(text, tag.end()))
    if tag["who"].lower() in PRONOUNS:
        name, at = speaker_behind(book, chapter, who) or (None, who)
        return Tag(name, Span(at.start, who.end), unspoken)
    # In "cried the Dutch sailor", the name is only half of who speaks.
    half = (noun := NEXT_WORD.match(text, who.end)) and is_person(noun[1])
    return Tag(None if half else _name(book, chapter, tag["who"]), who, unspoken)


def _name(book: Book, chapter: int, tagged: str) -> str | None:
    first, *rest = tagged.split()
    if tagged in ("I", "Will", "May"):
        return tagged
    if first.lower() not in ("the", "my", "his", "her"):
        owned = re.search("['’]s ([a-z]+)$", tagged)
        return None if owned and not is_person(owned[1]) else bare(tagged)
    if not rest:
        return None
    noun, words = rest[-1], " ".join(rest)
    if noun[0].isupper() and rest[0].islower():
        name = NAME.search(words)
        alone = name and name[0] in cast_lately(book, chapter) and not is_place_or_group(book, chapter, name[0])
        return name[0] if name and alone else None
    known = noun.lower() not in listed("not_names") and (noun[0].isupper() or is_person(noun))
    if not known or noun in NO_ONE:
        return None
    if first.lower() == "the":
        return f"the {words}"
    own = first.lower() == "my" and noun.lower() != "lady" and telling_of(book, chapter).first_person
    return message("owned", owner=message("narrator"), what=words) if own else None
