"""Finds images that come back."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from qgen.books.book import Book, Span
from qgen.figures.figure import LONGEST_QUOTE
from qgen.questions.glossary import sort_of
from qgen.questions.lexicon import field_of, listed
from qgen.questions.memory import once_a_chapter
from qgen.questions.moments import Moment
from qgen.questions.passages import sentences_near
from qgen.questions.quoting import between_marks, clauses, length, trim

APART = 3_000  # characters; nearer than this, it is one image going on
SEEN = ("animal", "artifact", "object", "plant")
BOTH_LIVE = 0.7
EMBLEM = re.compile(r"he ((?:green|golden|scarlet|crimson|yellow|red|white|black|silver|blue|purple|iron) ([a-z]+))\b")
EMBLEM_TIMES = 3


def recurring(images: Sequence[Moment]) -> set[str | None]:
    return {subject for subject, times in Counter(moment.subject for moment in images).items() if times > 1}


def links(book: Book, chapters: Sequence[int], images: Sequence[Moment]) -> Iterator[Moment]:
    """Each joins a passage to an earlier one. Both are figures, or share a whole phrase, so the sense is the same."""
    yield from _between_figures(images)
    yield from (moment for moment in _emblems(book, chapters[-1]) if moment.chapter in chapters)


def _between_figures(images: Sequence[Moment]) -> Iterator[Moment]:
    first: dict[str | None, tuple[Moment, str | None]] = {}
    for moment, figure in ((moment, moment.figure) for moment in images if moment.figure):
        vehicle = figure.parse.words[figure.vehicle]
        seen = vehicle.upos == "NOUN" and (field_of(vehicle.text, "NOUN") or sort_of(vehicle.text) in SEEN)
        if figure.live < BOTH_LIVE or not seen:
            continue
        topic = None if figure.topic is None else figure.parse.words[figure.topic]
        about = topic.text.lower() if topic and topic.upos != "PRON" else None
        earlier, earlier_about = first.setdefault(moment.subject, (moment, about))
        if moment.sentence.start - earlier.sentence.end > APART:
            # One image for two different things is more often chance than design.
            strength = 1.3 if about and about == earlier_about else 0.7
            slots = {"WORD": vehicle.text}
            yield replace(moment, kind="link", strength=strength, figure=None, earlier=earlier, slots=slots)


def _emblems(book: Book, through: int) -> Iterator[Moment]:
    """Things named again and again with one colour, as in "the green light"."""
    found = defaultdict(list)
    for chapter in range(1, through + 1):
        for phrase in _coloured(book, chapter):
            found[phrase.of(book.text)].append((chapter, phrase))
    for places in found.values():
        if len(places) >= EMBLEM_TIMES and places[-1][1].start - places[0][1].end > APART:
            first, last = _at(book, *places[0]), _at(book, *places[-1])
            yield replace(last, strength=0.7 + 0.1 * min(len(places), 7), earlier=first)


@once_a_chapter
def _coloured(book: Book, chapter: int) -> list[Span]:
    span = book.chapters[chapter - 1].span
    matches = EMBLEM.finditer(book.text, span.start, span.end)
    return [Span(*match.span(1)) for match in matches if match[2] in listed("emblems")]


def _at(book: Book, chapter: int, phrase: Span) -> Moment:
    text, words = book.text, phrase.of(book.text)
    sentence = next(s for s in sentences_near(book, chapter, phrase) if s.end >= phrase.end)
    around = [
        clause for clause in clauses(text, sentence) if clause.holds(phrase) and length(text, clause) <= LONGEST_QUOTE
    ]
    quote = between_marks(text, trim(text, [*around, phrase][0]), phrase)
    return Moment("link", chapter, sentence, quote, subject=words, slots={"WORD": words})
