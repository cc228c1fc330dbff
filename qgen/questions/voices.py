"""Whose words a quote is: the author's, a first-person narrator's or a character's."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from qgen.books.book import Book, Span
from qgen.questions.cast import NAMED, SAYS, bare
from qgen.questions.lexicon import is_listed, listed
from qgen.questions.quoting import length

DOUBLE = re.compile(r"""(?:“|"(?=\S))[^“”"\n]*[”"]?|^[^“”"\n]+”""", re.MULTILINE)
SINGLE = re.compile(
    r"""(?<![^\s(\[—“"_-])[‘'`](?!(?:em|[Tt]is|[Tt]was|[Tt]will|[Tt]would|cause|bout)\b)(?=\S)"""
    r"""(?:[a-z][^‘’'.,;!?\n]{0,40}[’'](?!\w)|.*?(?:[.,;:!?—-]_? ?[’'](?!\w)|$))""",
    re.MULTILINE,
)
SPEAKER = rf"(?:I|{NAMED}['’]s [a-z]+|(?:[Tt]he )?{NAMED}|[Tt]he (?:(?:old|young|little) )?[a-z]+)(?![\w’'-])"
TAG_AFTER = re.compile(
    rf"[\s,—-]*(?:(?:{SAYS}) (?:(?:poor|old|little|young) (?=[A-Z]))?({SPEAKER})(?! of\b)|({SPEAKER}) (?:\w+ly )?(?:{SAYS})\b)"
)
TAG_BEFORE = re.compile(
    rf"(?:^\s*|[.!?] |\b(?:and|but|[Tt]hen|when) )({SPEAKER}) (?:\w+ly )?(?:{SAYS})(?: \w+ly)?[,:] ?$"
)
CUE = re.compile(r"([A-Z]{2,}\.?(?: [A-Z]{2,}){0,2})[.:] (?=[A-Z\[])")
FIRST_PERSON = re.compile(r"\s(?:I|[Mm]y|me)\b")
ADDRESSES = re.compile(r"\b(?:I|[Mm]y|me|[Yy]our?|[Tt]hou|[Tt]hy)\b")
NARRATES = 0.008  # the share of the narration's words that are "I", "my" or "me"
FAR = 900  # characters; a tag further than this from the quote cannot be shown with it


@dataclass(frozen=True, slots=True)
class Voice:
    role: Literal["author", "narrator", "character", "unknown"]
    name: str | None = None  # a character's, when a speech tag gives it; "I" if the tag is "said I"
    tag: Span | None = None


@dataclass(frozen=True, slots=True)
class Manner:
    """How a chapter is written."""

    marks: re.Pattern[str]
    first_person: bool


def voice_at(book: Book, chapter: int, span: Span) -> Voice:
    text = book.text
    paragraph = paragraph_of(text, span)
    spoken = speeches(book, chapter, paragraph)
    for index, speech in enumerate(spoken):
        if speech.holds(span):
            return _speaker(book, chapter, paragraph, spoken, index, span)
    cue = CUE.match(text, paragraph.start, paragraph.end)
    if cue and text.count(f"\n{cue[0]}", book.chapters[chapter - 1].span.start, paragraph.end) > 1:
        near = span.start - paragraph.start < FAR
        return Voice("character", cue[1].title(), Span(*cue.span())) if near else Voice("character")
    if cue or text.startswith(("—", "--"), paragraph.start):
        return Voice("unknown")
    if manner_of(book, chapter).first_person:
        return Voice("narrator")
    # In a third-person chapter, an "I" outside quotation marks may be a letter, a song or a thought.
    unquoted = manner_of(book, chapter).marks.sub("", paragraph.of(text))
    return Voice("unknown" if ADDRESSES.search(unquoted) else "author")


def paragraph_of(text: str, span: Span) -> Span:
    end = text.find("\n", span.end)
    return Span(text.rfind("\n", 0, span.start) + 1, len(text) if end < 0 else end)


def speeches(book: Book, chapter: int, paragraph: Span) -> tuple[Span, ...]:
    """What stands in quotation marks in a paragraph, marks included."""
    return _speeches(book.text, manner_of(book, chapter).marks, paragraph)


@lru_cache(maxsize=8)
def _speeches(text: str, marks: re.Pattern[str], paragraph: Span) -> tuple[Span, ...]:
    return tuple(Span(*speech.span()) for speech in marks.finditer(text, paragraph.start, paragraph.end))


def manner_of(book: Book, chapter: int) -> Manner:
    known = _manners(book.text)
    span = book.chapters[chapter - 1].span
    if span not in known:
        known[span] = _manner(span.of(book.text))
    return known[span]


@lru_cache(maxsize=8)
def _manners(text: str) -> dict[Span, Manner]:
    return {}


def _manner(chapter: str) -> Manner:
    def opened(marks: str) -> int:
        return sum(f"\n{chapter}".count(f"\n{mark}") for mark in marks)

    marks = SINGLE if opened("‘'`") > opened('“"') or not re.search('[“"]', chapter) else DOUBLE
    narration = re.sub(r"\n(?:—|--|[A-Z]{2,}[. ]).*", "", marks.sub("", chapter))
    mentions = len(FIRST_PERSON.findall(f" {narration}"))
    return Manner(marks, mentions >= max(2, NARRATES * narration.count(" ")))


def _speaker(book: Book, chapter: int, paragraph: Span, spoken: tuple[Span, ...], index: int, span: Span) -> Voice:
    text, speech = book.text, spoken[index]
    words = speech.of(text)
    if speech.start > paragraph.start and length(text, speech) < 8 and words[-2:-1].isalpha():
        return Voice("unknown")  # a phrase in quotation marks, which no one need have said
    inner = SINGLE if manner_of(book, chapter).marks is DOUBLE else DOUBLE
    if any(Span(*quoted.span()).holds(span) for quoted in inner.finditer(text, speech.start + 1, speech.end)):
        return Voice("character")
    # The narration before each speech, and after the last.
    edges = [paragraph.start, *(at for s in spoken for at in (s.start, s.end)), paragraph.end]
    gaps = [Span(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    tag = _tag_after(text, speech, gaps[index + 1]) or TAG_BEFORE.search(text, gaps[index].start, gaps[index].end)
    if (
        tag is None
        and index > 0
        and not re.search(r"[.!?] \w", gaps[index].of(text).replace("Mr.", "").replace("Mrs.", ""))
    ):
        tag = _tag_after(text, spoken[index - 1], gaps[index])
    if tag is None or abs(tag.start() - span.start) > FAR:
        return Voice("character")
    name = _name(next(filter(None, tag.groups())))
    return Voice("character", name, Span(*tag.span(tag.lastindex or 0))) if name else Voice("character")


def _tag_after(text: str, speech: Span, gap: Span) -> re.Match[str] | None:
    # After a full stop, "Lucy said" begins something new.
    closed = speech.of(text).rstrip("”\"’'_ ").endswith(".")
    return None if closed else TAG_AFTER.match(text, gap.start, gap.end)


def _name(tagged: str) -> str | None:
    if tagged == "I":
        return tagged
    if tagged.lower().startswith("the "):
        noun = tagged.split()[-1]
        known = noun.lower() not in listed("not_names") and (noun[0].isupper() or is_listed(noun, "people"))
        return f"the {tagged[4:]}" if known else None
    owned = re.search("['’]s ([a-z]+)$", tagged)
    return None if owned and not is_listed(owned[1], "people") else bare(tagged)
