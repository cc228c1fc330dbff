"""Whose words a quote is: the author's, a first-person narrator's or a character's."""

import re
from dataclasses import dataclass
from typing import Literal

from qgen.books.book import Book, Span
from qgen.questions.memory import once_a_chapter
from qgen.questions.quoting import length
from qgen.questions.speech import SAYS, VERSE, Telling, paragraph_of, telling_of
from qgen.questions.tags import FAR, tag_of
from qgen.questions.wordings import message

SPEAKS = re.compile(rf"\b(?:{SAYS}|say|saying|told|called|spoke)\b|[”\"’'] ")
CUE = re.compile(r"([A-Z]{2,}\.?(?: [A-Z]{2,}){0,2})[.:] (?=[A-Z\[(])")
DIRECTION = re.compile(r"[(\[][^()\[\]]*$")  # a bracket still open, as a stage direction's is
ADDRESSES = re.compile(r"\b(?:I|[Mm]y|me|[Yy]our?|[Tt]hou|[Tt]hy)\b")
NARRATOR = re.compile(r"\b(?:I|[Mm]y)\b")
SALUTATION = re.compile(r"\n(?i:(?:my )?dear(?:est)? )[^\n]{1,30}(?:[,:]|--|—)")
GREETING = re.compile(r"(?i:(?:my )?(?:\w+ )?dear(?:est)? )[\w. ]{1,25}(?::|,?(?:--|—)|,[”\"’']?$)")
RAN = re.compile(
    r" (?:(?:the|this|his|her) (?:letter|note) (?:ran|said|began|went on)|(?:ran|said) the (?:letter|note)|it ran)"
)
LETTER = re.compile(r"letter\b", re.IGNORECASE)
RECITED = re.compile(r"[^.\n]*[:—-]\n\n$")
WRITTEN = re.compile(r"\b(?:letters?|wrote|written|epistle|note|manuscript|paper|diary|journal|read|Dear|DEAR)\b")
CITES = re.compile(r"\b(?:(?:comes|taken) from|quot(?:e[ds]?|ing|ation)|proverb|motto|the poet)\b")
INSET = 2_500  # characters that a letter may be supposed to run for
TALE = 6_000  # characters


@dataclass(frozen=True, slots=True)
class Voice:
    role: Literal["author", "narrator", "character", "unknown"]
    name: str | None = None  # a character's, when a speech tag gives it; "I" if the tag is "said I"
    tag: Span | None = None
    framed: bool = False  # a narrator whose whole tale stands in quotation marks
    unspoken: bool = False  # thought, written or said to oneself, so that no one is listening
    nested: bool = False  # quoted inside another's speech

    @property
    def teller(self) -> str:
        """What to call a narrator."""
        return message("storyteller" if self.framed else "letter_writer" if self.unspoken else "narrator")


def voice_at(book: Book, chapter: int, span: Span) -> Voice:
    text, telling = book.text, telling_of(book, chapter)
    paragraph = paragraph_of(text, span)
    near = Span(max(paragraph.start, span.start - FAR), min(paragraph.end, span.end + FAR))
    if (index := telling.speech_at(span.start)) is not None:
        return _speaker(book, chapter, index, span, near)
    if DIRECTION.search(text, near.start, span.start) and (
        text[paragraph.start] in "([" or CUE.match(text, paragraph.start)
    ):
        return Voice("unknown")
    cue = CUE.match(text, paragraph.start, paragraph.end)
    if cue and text.count(f"\n{cue[0]}", book.chapters[chapter - 1].span.start, paragraph.end) > 1:
        return Voice("character", cue[1].title(), Span(*cue.span())) if cue.end() > near.start else Voice("character")
    if cue or text.startswith(("—", "--"), paragraph.start):
        return Voice("unknown")
    if len(VERSE.findall(text, near.start, near.end)) > 1:
        return Voice("unknown")
    if _is_narrated(book, chapter):
        return _narrator(book, chapter, paragraph)
    # In a third-person chapter, an "I" outside quotation marks may be a letter, a song or a thought.
    addresses = ADDRESSES.finditer(text, near.start, near.end)
    return Voice("unknown" if any(telling.speech_at(word.start()) is None for word in addresses) else "author")


def _narrator(book: Book, chapter: int, paragraph: Span) -> Voice:
    """The "I" of a first-person chapter, unless the words may be those of a letter set into it."""
    text, whole = book.text, book.chapters[chapter - 1]
    if LETTER.match(whole.label) or LETTER.match(whole.title):
        return Voice("narrator", unspoken=True)
    start = max(paragraph.start - INSET, whole.span.start)
    greeted = SALUTATION.search(text, start, paragraph.end) and not _is_all_letters(book, chapter)
    written = WRITTEN.search(_introduction(text, paragraph.start, start))
    return Voice("unknown", unspoken=True) if greeted or written else Voice("narrator")


def _introduction(text: str, at: int, earliest: int = 0) -> str:
    """The sentence that leads into a quotation set apart, or nothing if no such quotation starts `at`."""
    found = RECITED.search(text, max(at - 200, earliest), at)
    return found[0] if found else ""


@once_a_chapter
def _is_all_letters(book: Book, chapter: int) -> bool:
    span = book.chapters[chapter - 1].span
    greetings = [greeting.start() for greeting in SALUTATION.finditer(book.text, max(span.start - 1, 0), span.end)]
    return len(greetings) > 4 or any(at < span.start + 200 for at in greetings)


@once_a_chapter
def _is_narrated(book: Book, chapter: int) -> bool:
    """Whether a chapter is in the first person all through, and does not merely hold a letter."""
    telling, span = telling_of(book, chapter), book.chapters[chapter - 1].span
    before = [telling_of(book, earlier).first_person for earlier in range(max(chapter - 5, 1), chapter)]
    if not telling.first_person or sum(before) > len(before) / 2:
        return telling.first_person
    if SALUTATION.search(book.text, span.start, span.end):
        return False
    if not before:
        return True
    places = (word.start() for word in NARRATOR.finditer(book.text, span.start, span.end))
    told = (at for at in places if telling.speech_at(at) is None)
    return len({6 * (at - span.start) // (span.end - span.start) for at in told}) == 6


@once_a_chapter
def _tales(book: Book, chapter: int) -> list[Span]:
    """Speeches that run on for so many paragraphs that they are the story. A letter is not one."""
    text, tales, run = book.text, [], []
    bounds, telling = book.chapters[chapter - 1].span, telling_of(book, chapter)
    for index, speech in enumerate(telling.speeches):
        run.append(speech)
        if telling.runs_on(text, index):
            continue
        tale = Span(run[0].start if text[run[0].start - 1] != " " else run[0].end, speech.end)
        written = WRITTEN.search(text, max(tale.start - FAR // 2, 0), tale.start + 40)
        if len(run) > 2 and tale.end - tale.start >= TALE and (not written or tale.start == bounds.start):
            tales.append(tale)
        run = []
    return tales


def _speaker(book: Book, chapter: int, index: int, span: Span, near: Span) -> Voice:
    text, telling = book.text, telling_of(book, chapter)
    speech = telling.speeches[index]
    if _is_mention(text, speech):
        return Voice("unknown")
    nested = telling.inner.finditer(text, speech.start + 1, speech.end)
    if any(quoted.start() < span.start < quoted.end() for quoted in nested):
        return Voice("character", nested=True)
    tag = tag_of(book, chapter, index, span)
    if tag and tag.name:
        return Voice("character", tag.name, tag.span, unspoken=tag.unspoken)
    if any(tale.holds(span) for tale in _tales(book, chapter)):
        return Voice("narrator", framed=True)
    # No one would call a person who only thinks or writes "the speaker".
    if tag.unspoken if tag else _is_letter(text, telling, index):
        return Voice("unknown", unspoken=True)
    return Voice("unknown" if _is_cited(text, telling, speech, near) else "character")


def _is_letter(text: str, telling: Telling, index: int) -> bool:
    """Whether a speech, with the paragraphs that it goes on from, opens or is brought in as something written."""
    while index and telling.runs_on(text, index - 1):
        index -= 1
    first = telling.speeches[index]
    before = text[max(first.start - 200, 0) : first.start]
    if GREETING.match(text, first.start + 1, first.end) or GREETING.match(before.rstrip().rpartition("\n")[2][1:40]):
        return True
    return bool(WRITTEN.search(_introduction(text, first.start)) or RAN.match(text, first.end, first.end + 30))


def _is_cited(text: str, telling: Telling, speech: Span, near: Span) -> bool:
    """Whether words with no speech tag may come from a book, or be passed on by the writer of a letter."""
    if telling.first_person and SALUTATION.search(text, max(speech.start - TALE, 0), speech.start):
        return True
    return any(telling.speech_at(cue.start()) is None for cue in CITES.finditer(text, near.start, near.end))


def _is_mention(text: str, speech: Span) -> bool:
    """Whether the marks only set off a phrase or a quotation, which no one in the story need have said."""
    lead_in = text[max(speech.start - 60, 0) : speech.start].rpartition("\n")[2]
    introduced = _introduction(text, speech.start)
    if introduced and not SPEAKS.search(introduced) and VERSE.search(speech.of(text)):
        return True
    phrase = length(text, speech) < 8 and text[speech.end - 2].isalpha()
    return bool(lead_in and phrase) or bool(re.search(r"[a-z],? $", lead_in) and not SPEAKS.search(lead_in))
