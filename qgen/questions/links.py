"""Finds images that come back."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from qgen.books.book import Book, Span
from qgen.questions.glossary import sort_of
from qgen.questions.lexicon import field_of, is_listed, listed
from qgen.questions.lines import statements
from qgen.questions.memory import once_a_chapter
from qgen.questions.moments import Moment
from qgen.questions.passages import sentences_near
from qgen.questions.quoting import length

APART = 3_000  # characters; nearer than this, it is one image going on
SEEN = ("animal", "artifact", "object", "plant")
BOTH_LIVE = 0.7
LONGEST_SENTENCE = 45  # words; two passages have to be read
EMBLEM = re.compile(r"he ((?:green|golden|scarlet|crimson|yellow|red|white|black|silver|blue|purple|iron) ([a-z]+))\b")
EMBLEM_TIMES = 3


def recurring(images: Sequence[Moment]) -> set[str | None]:
    return {subject for subject, times in Counter(moment.subject for moment in images).items() if times > 1}


def links(book: Book, chapters: Sequence[int], images: Sequence[Moment]) -> Iterator[Moment]:
    """Each joins a passage to an earlier one that has the same image for the same thing, or the same emblem."""
    yield from _between_figures(book, images)
    yield from (moment for moment in _emblems(book, chapters[-1]) if moment.chapter in chapters)


def _between_figures(book: Book, images: Sequence[Moment]) -> Iterator[Moment]:
    """One image for two different things is more often chance than design, and so is a well-worn one."""
    first: dict[tuple[str, str], Moment] = {}
    for moment, figure in ((moment, moment.figure) for moment in images if moment.figure):
        vehicle = figure.parse.words[figure.vehicle]
        topic = None if figure.topic is None else figure.parse.words[figure.topic]
        seen = vehicle.upos == "NOUN" and (field_of(vehicle.text, "NOUN") or sort_of(vehicle.text) in SEEN)
        if figure.live < BOTH_LIVE or not seen or is_listed(vehicle.text, "worn"):
            continue
        if topic and topic.upos in ("NOUN", "PROPN") and length(book.text, moment.sentence) <= LONGEST_SENTENCE:
            earlier = first.setdefault((vehicle.text.lower(), topic.text.lower()), moment)
            if moment.sentence.start - earlier.sentence.end > APART:
                slots = {"WORD": vehicle.text}
                yield replace(moment, kind="link", strength=1.3, figure=None, earlier=earlier, slots=slots)


def _emblems(book: Book, through: int) -> Iterator[Moment]:
    """Things named again and again with one colour, as in "the green light"."""
    found = defaultdict(list)
    for chapter in range(1, through + 1):
        for phrase in _coloured(book, chapter):
            found[phrase.of(book.text)].append((chapter, phrase))
    for places in (places for places in found.values() if len(places) >= EMBLEM_TIMES):
        first, last = (next(filter(None, (_at(book, *at) for at in each)), None) for each in (places, places[::-1]))
        if first and last and last.sentence.start - first.sentence.end > APART:
            yield replace(last, strength=0.7 + 0.1 * min(len(places), 7), earlier=first)


@once_a_chapter
def _coloured(book: Book, chapter: int) -> list[Span]:
    span = book.chapters[chapter - 1].span
    matches = EMBLEM.finditer(book.text, span.start, span.end)
    return [Span(*match.span(1)) for match in matches if match[2] in listed("emblems")]


def _at(book: Book, chapter: int, phrase: Span) -> Moment | None:
    text, words = book.text, phrase.of(book.text)
    sentence = next(s for s in sentences_near(book, chapter, phrase) if s.end >= phrase.end)
    quote = next((line for line in statements(text, sentence) if line.holds(phrase)), None)
    if quote is None or length(text, sentence) > LONGEST_SENTENCE:
        return None
    return Moment("link", chapter, sentence, quote, subject=words, slots={"WORD": words}, facts=frozenset(["concrete"]))
