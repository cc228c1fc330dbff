"""Finds images that come back."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from qgen.books.book import Book, Span
from qgen.figures.figure import LONGEST_QUOTE
from qgen.questions.lexicon import field_of, image_key, is_listed
from qgen.questions.moments import Moment
from qgen.questions.passages import sentences_near
from qgen.questions.quoting import between_marks, clauses, length, trim

APART = 3_000  # characters; nearer than this, it is one image going on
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
    first: dict[str | None, Moment] = {}
    for moment in images:
        figure = moment.figure
        vehicle = figure and figure.parse.words[figure.vehicle]
        if (
            not figure
            or not vehicle
            or figure.live < BOTH_LIVE
            or vehicle.upos != "NOUN"
            or is_listed(vehicle.text, "vague")
        ):
            continue
        earlier = first.setdefault(moment.subject, moment)
        if moment.sentence.start - earlier.sentence.end > APART:
            strength = min(moment.strength, earlier.strength)
            yield replace(
                moment, kind="link", strength=strength, figure=None, earlier=earlier, slots={"WORD": vehicle.text}
            )


@lru_cache(maxsize=16)
def _in_text(book: Book, through: int) -> list[Moment]:
    """Similes with one vehicle, and things named again and again with one colour, as in "the green light"."""
    found: defaultdict[tuple[bool, str], list[tuple[int, re.Match[str]]]] = defaultdict(list)
    for chapter in book.chapters[:through]:
        for match in SIMILE.finditer(book.text, chapter.span.start, chapter.span.end):
            if field_of(match[2], "NOUN") and not is_listed(match[2], "people"):
                found[True, image_key(match[2])].append((chapter.number, match))
        for match in EMBLEM.finditer(book.text, chapter.span.start, chapter.span.end):
            if is_listed(match[2], "emblems") and book.text.endswith((" the", "The", " that", " a"), 0, match.start()):
                found[False, match[1]].append((chapter.number, match))
    moments = []
    for (simile, subject), places in found.items():
        (start, first), (end, last) = places[0], places[-1]
        if last.start() - first.end() > APART and (simile or len(places) >= EMBLEM_TIMES):
            strength = 1.2 if simile else 1.2 + 0.15 * min(len(places), 6)
            link = replace(_at(book, end, last), strength=strength, subject=subject, earlier=_at(book, start, first))
            moments.append(replace(link, slots={"WORD": last[2 if simile else 1]}))
    return moments


def _at(book: Book, chapter: int, match: re.Match[str]) -> Moment:
    text, phrase = book.text, Span(*match.span(1))
    sentence = next(s for s in sentences_near(book, chapter, phrase) if s.end >= phrase.end)
    around = [
        clause for clause in clauses(text, sentence) if clause.holds(phrase) and length(text, clause) <= LONGEST_QUOTE
    ]
    return Moment("link", chapter, sentence, between_marks(text, trim(text, [*around, phrase][0]), phrase))
