"""How much of the book is shown around a quote."""

import re
from dataclasses import replace

from qgen.books.book import Book, Span
from qgen.books.sentences import sentences
from qgen.questions.cast import NAME, is_name
from qgen.questions.lexicon import is_listed, table
from qgen.questions.quoting import WORD, clauses, length
from qgen.questions.speech import paragraph_of, telling_of
from qgen.questions.voices import Voice

ENOUGH = 45  # words; a shorter passage takes in its neighbours
ROOM = 100  # words; up to this a passage grows to hold the whole of a speech
PLENTY = 130  # words; past this a passage grows only to name its speaker
SPOKEN = 40  # words; what a listener can hold
REACH = 1_500  # characters
SCENE_BREAK = re.compile(r"\n[^a-z“\"‘']+\n")
PERSON = re.compile(r"\b(?:[Hh](?:e|im|is|er)|[Ss]he)\b")
LEANS_BACK = re.compile(r"\W*(?:It|Its|This|That|These|Those|They|Their|Such|But|And|Yet|So|For|Nor|Then|Thus)\b")


def passage_around(book: Book, chapter: int, sentence: Span, voice: Voice) -> Span:
    """Whole sentences of one chapter: `sentence`, its speech tag, and enough before it to say who "he" is."""
    text = book.text
    near = sentences_near(book, chapter, sentence)
    needed = [sentence, voice.tag or sentence]
    first = min(i for i, s in enumerate(near) if s.end > min(span.start for span in needed))
    last = max(i for i, s in enumerate(near) if s.start < max(span.end for span in needed))

    def size(start: int, end: int) -> int:
        return length(text, Span(near[start].start, near[end].end))

    reachable = [start for start in range(first, -1, -1) if size(start, last) <= PLENTY]
    named = (start for start in reachable if not _has_unknown_person(text, Span(near[start].start, sentence.end)))
    first = next(named, first)
    if first - 1 in reachable and LEANS_BACK.match(text, near[first].start):
        first -= 1
    paragraph = paragraph_of(text, sentence)
    while size(first, last) < ENOUGH:
        back = first > 0 and size(first - 1, last) <= PLENTY
        on = last + 1 < len(near) and size(first, last + 1) <= PLENTY
        if on and near[last + 1].end <= paragraph.end and (near[first].start < sentence.start or not back):
            last += 1
        elif back:
            first -= 1
        elif on:
            last += 1
        else:
            break
    start, end = _whole_speeches(book, chapter, near, Span(near[first].start, near[last].end))
    return Span(min(start, sentence.start), max(end, sentence.end))


def sentences_near(book: Book, chapter: int, span: Span) -> list[Span]:
    whole = book.chapters[chapter - 1]
    start = book.text.rfind("\n", whole.span.start, max(span.start - REACH, whole.span.start)) + 1
    end = book.text.find("\n\n", min(span.end + REACH // 3, whole.span.end), whole.span.end)
    # The bounds keep the work small in a book that has no paragraph breaks.
    around = Span(
        max(start, whole.span.start, span.start - 4 * REACH),
        min(whole.span.end if end < 0 else end, span.end + 4 * REACH),
    )
    found = sentences(book, replace(whole, span=around))
    # A row of stars or a section's number ends a scene.
    breaks = [
        s for s in found if not s.holds(span) and SCENE_BREAK.fullmatch(book.text, max(s.start - 1, 0), s.end + 1)
    ]
    start = max((s.end for s in breaks if s.end <= span.start), default=0)
    end = min((s.start for s in breaks if s.start >= span.end), default=whole.span.end)
    return [s for s in found if start <= s.start and s.end <= end]


def _has_unknown_person(text: str, span: Span) -> bool:
    """Whether a "he" or "she" comes before anyone it could stand for."""
    pronoun = PERSON.search(text, span.start, span.end)
    if pronoun is None:
        return False
    before = text[span.start : pronoun.start()]
    if any(is_name(text, name) for name in NAME.finditer(text, span.start, pronoun.start())):
        return False
    return not any(is_listed(word, "people") for word in WORD.findall(before))


def _whole_speeches(book: Book, chapter: int, near: list[Span], passage: Span) -> tuple[int, int]:
    """Where there is room, a passage that starts or ends inside a speech takes in the rest of it."""
    text, start, end = book.text, passage.start, passage.end
    telling = telling_of(book, chapter)
    if (index := telling.speech_at(end - 1)) is not None:
        closing = next((s.end for s in near if s.end >= telling.speeches[index].end), end)
        end = closing if length(text, Span(start, closing)) <= ROOM else end
    if (index := telling.speech_at(start)) is not None:
        opening = next((s.start for s in reversed(near) if s.start <= telling.speeches[index].start), start)
        start = opening if length(text, Span(opening, end)) <= ROOM else start
    return start, end


def short_passage(text: str, sentence: Span, quote: Span) -> Span:
    """The sentence or, if it is too long to listen to, the clauses around the quote."""
    if length(text, sentence) <= SPOKEN:
        return sentence
    start, end = quote.start, quote.end
    parts = clauses(text, sentence)
    for part in parts:
        if part.start < quote.end <= part.end and length(text, Span(start, part.end)) <= SPOKEN:
            end = part.end
    for part in reversed(parts):
        if part.start < start and length(text, Span(part.start, end)) <= SPOKEN:
            start = part.start
            if text[start - 2 : start - 1] in (";", ":") and length(text, Span(start, end)) >= SPOKEN // 3:
                break
    for part in parts:
        if part.end > end and text[end] not in ";:" and length(text, Span(start, part.end)) <= SPOKEN:
            end = part.end
    return Span(start, end)


def place_in(chapter: Span, sentence: Span) -> str:
    places: list[str] = table("messages")["places"]
    return places[len(places) * (sentence.start - chapter.start) // (chapter.end - chapter.start)]
