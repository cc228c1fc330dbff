"""Finds images that come back."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from qgen.books.book import Book, Span
from qgen.figures.figure import LONGEST_QUOTE
from qgen.questions.glossary import sort_of
from qgen.questions.lexicon import field_of, image_key, listed
from qgen.questions.memory import once_a_chapter
from qgen.questions.moments import Moment
from qgen.questions.passages import sentences_near
from qgen.questions.quoting import between_marks, clauses, length, trim

APART = 3_000  # characters; nearer than this, it is one image going on
SEEN = ("animal", "artifact", "object", "plant")
EVERYDAY = ("animals", "birds", "childhood")  # such similes come back by chance
BOTH_LIVE = 0.7
SIMILE = re.compile(r" (like (?:an?|some) (?:[a-z-]+ ){0,2}?([a-z]+))(?=[,.;!?]| (?:in|on|that|which|with|and)\b)")
EMBLEM = re.compile(
    r" ((?:green|golden|scarlet|crimson|yellow|red|white|black|silver|blue|purple|iron|broken) ([a-z]+))\b"
)
EMBLEM_TIMES = 3


def recurring(images: Sequence[Moment]) -> set[str | None]:
    return {subject for subject, times in Counter(moment.subject for moment in images).items() if times > 1}


def links(book: Book, chapters: Sequence[int], images: Sequence[Moment]) -> Iterator[Moment]:
    """Each joins a passage to an earlier one. Both are figures, or share a whole phrase, so the sense is the same."""
    yield from _between_figures(images)
    yield from (moment for moment in _in_text(book, chapters[-1]) if moment.chapter in chapters)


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
            strength = min(moment.strength, earlier.strength) - (0.4 if about and about == earlier_about else 1.2)
            slots = {"WORD": vehicle.text}
            yield replace(moment, kind="link", strength=strength, figure=None, earlier=earlier, slots=slots)


def _in_text(book: Book, through: int) -> Iterator[Moment]:
    """Similes with one vehicle, and things named again and again with one colour, as in "the green light"."""
    found = defaultdict(list)
    for chapter in range(1, through + 1):
        for moment in _motifs(book, chapter):
            found[moment.subject].append(moment)
    for places in found.values():
        first, last = places[0], places[-1]
        emblem = " " in last.slots["WORD"]
        if last.sentence.start - first.sentence.end > APART and len(places) >= (EMBLEM_TIMES if emblem else 2):
            yield replace(last, strength=1.2 + 0.15 * min(len(places), 6) if emblem else 0.8, earlier=first)


@once_a_chapter
def _motifs(book: Book, chapter: int) -> list[Moment]:
    text, span = book.text, book.chapters[chapter - 1].span
    similes = [
        _at(book, chapter, Span(*match.span(1)), match[2], image_key(match[2]))
        for match in SIMILE.finditer(text, span.start, span.end)
        if (field := field_of(match[2], "NOUN")) and field.name not in EVERYDAY
    ]
    return similes + [
        _at(book, chapter, Span(*match.span(1)), match[1], match[1])
        for match in EMBLEM.finditer(text, span.start, span.end)
        if match[2] in listed("emblems") and text.endswith((" the", "The", " that", " a"), 0, match.start())
    ]


def _at(book: Book, chapter: int, phrase: Span, words: str, subject: str) -> Moment:
    text = book.text
    sentence = next(s for s in sentences_near(book, chapter, phrase) if s.end >= phrase.end)
    around = [
        clause for clause in clauses(text, sentence) if clause.holds(phrase) and length(text, clause) <= LONGEST_QUOTE
    ]
    quote = between_marks(text, trim(text, [*around, phrase][0]), phrase)
    return Moment("link", chapter, sentence, quote, subject=subject, slots={"WORD": words})
