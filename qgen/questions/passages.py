"""How much of the book is shown around a quote."""

import re
from dataclasses import replace

from qgen.books.book import Book, Span
from qgen.books.sentences import sentences
from qgen.questions.lexicon import table
from qgen.questions.persons import strangers
from qgen.questions.quoting import clauses, length
from qgen.questions.speech import Telling, telling_of

ENOUGH = 45  # words; a shorter passage had better take in its neighbours
ROOM = 70  # words; a longer one needs a reason
PLENTY = 130  # words; past this a passage grows only to name its speaker
SPOKEN = 40  # words; what a listener can hold
REACH = 1_000  # characters
SCENE_BREAK = re.compile(r"\n[^a-z“\"‘']+\n| [A-Z][A-Z .]{3,}\n")
UNKNOWN = (1.8, 1)  # the flaws of one "he" or "she" who could be no one in the passage, and of a second
LEANS_BACK = re.compile(
    r"\W*(?:It|Its|This|That|These|Those|They|Their|Such|But|And|Yet|So|For|Nor|Or|Then|Thus|However|Besides|Still|Yes|No"
    r"|Because|Neither|Both|Here|Instead|Nevertheless|\w+ (?:this|that|these|them|which)\b)\b"
)
FRAGMENT = re.compile(r"[a-z]|(?:And|But|Or) [a-z]+(?<!e)ed ")
DANGLING_IT = re.compile(r"[^.!?\n]*?\b(?:I|[Hh]e|[Ss]he|[Ww]e) \w+ (?:it|them)\b")
BARE_REPLY = re.compile(r"""[“"‘'][^\n]{1,50}[”"’']\n""")
LEADS_ON = re.compile(r"(?:[:,;—-]|\?[”\"’'])$")


def passage_around(book: Book, chapter: int, sentence: Span, naming: Span | None) -> tuple[Span, float]:
    """The whole sentences that best stand alone, with `sentence` and the name that it needs, and their flaws."""
    text, telling = book.text, telling_of(book, chapter)
    near = sentences_near(book, chapter, sentence)
    needed = [sentence, naming or sentence]
    first = min(s.start for s in (sentence, *near) if s.end > min(span.start for span in needed))
    last = max(s.end for s in (sentence, *near) if s.start < max(span.end for span in needed))
    starts = [s.start for s in near if s.start < first and length(text, Span(s.start, last)) <= PLENTY]
    ends = [s.end for s in near if s.end > last and length(text, Span(first, s.end)) <= PLENTY]
    opening = {start: _opening_flaws(book, chapter, start, sentence) for start in (first, *reversed(starts))}
    close = {end: _closing_flaws(text, telling, end, sentence) for end in (last, *ends)}

    def flaws(passage: Span) -> float:
        size = length(text, passage)
        too_long = 0.011 * max(size - ROOM, 0) + 2 * (size > PLENTY)
        return opening[passage.start] + close[passage.end] + 0.04 * max(ENOUGH - size, 0) + too_long

    best = min((Span(start, end) for start in opening for end in close), key=flaws)
    return best, flaws(best)


def _opening_flaws(book: Book, chapter: int, start: int, sentence: Span) -> float:
    text, telling = book.text, telling_of(book, chapter)
    speech = telling.speech_at(start)
    unprompted = telling.speech_at(sentence.end - 2) is not None and "\n" not in text[start : sentence.start]
    return (
        sum(UNKNOWN[: strangers(book, chapter, Span(start, sentence.end))])
        + 0.6 * bool(LEANS_BACK.match(text, start))
        + 1.5 * bool(FRAGMENT.match(text, start))
        + (0.5 + 0.6 * bool(DANGLING_IT.match(text, start, start + REACH))) * (text[start - 1 : start] == " ")
        + 0.6 * (speech is not None and telling.speeches[speech].start < start)
        + 0.6 * bool(BARE_REPLY.match(text, start, sentence.start))
        + 0.3 * (unprompted or (start == sentence.start and text[start - 1 : start] == " "))
    )


def _closing_flaws(text: str, telling: Telling, end: int, sentence: Span) -> float:
    speech, moves_on = telling.speech_at(end - 1), "\n" in text[sentence.end : end]
    return (
        (0.4 + 0.4 * moves_on) * text.startswith(" ", end)
        + 0.7 * (speech is not None and telling.speeches[speech].end > end)
        + 0.8 * bool(LEADS_ON.search(text, end - 2, end))
        + 0.3 * text.count("\n\n", sentence.end, end)
    )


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
    # A row of stars, a section's number or the name under an epigraph ends a scene.
    breaks = [
        s for s in found if not s.holds(span) and SCENE_BREAK.fullmatch(book.text, max(s.start - 1, 0), s.end + 1)
    ]
    start = max((s.end for s in breaks if s.end <= span.start), default=0)
    end = min((s.start for s in breaks if s.start >= span.end), default=whole.span.end)
    return [s for s in found if start <= s.start and s.end <= end]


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
