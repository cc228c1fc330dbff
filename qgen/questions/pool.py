"""Gathers and weighs all that a set could be drawn from. None of it depends on the seed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from qgen.books.book import Book
from qgen.figures.figure import LIVE, Figure
from qgen.questions.care import is_sensitive
from qgen.questions.cast import cast
from qgen.questions.frame import chapter_ends, closing, openings
from qgen.questions.glossary import hard_words
from qgen.questions.images import figure_moment
from qgen.questions.links import links, recurring
from qgen.questions.memory import remembered
from qgen.questions.moments import Moment
from qgen.questions.question import About, Level, Request
from qgen.questions.quoting import length
from qgen.questions.story import plain_moments, story_moments

APPEAL = 0.08  # added to the merit of an image that recurs, or is near a main character
LEADS = 4
CONTEXT = 200  # characters before a sentence that are likely to be shown with it
EASY_SENTENCE = {"child": 20, "teen": 40, "adult": 70}  # words
# The search for story moments is bounded, for each question wanted. Of a very long book it reads every nth chapter.
SEARCHED = 100_000  # characters
PARAGRAPHS = {"all": 6, "story": 12}
SPARE = 10  # paragraphs


@dataclass(frozen=True, slots=True)
class Choice:
    moment: Moment
    merit: float
    place: float  # how far through the chapters asked for, from 0 to 1


@dataclass(frozen=True, slots=True)
class Pool:
    images: list[Choice]
    story: list[Choice]
    closes: list[Choice]
    spare: Callable[[], list[Choice]]  # seldom needed


class Figures(tuple[Figure, ...]):
    """Hashed by identity, since hashing the parses would cost more than is saved."""

    def __hash__(self) -> int:
        return hash(tuple(map(id, self)))


class Scope(NamedTuple):
    """The parts of a request that a pool depends on."""

    chapters: tuple[int, ...]
    about: About
    level: Level
    size: int  # questions, with those already asked
    each: bool  # whether that is for each chapter


def pool_for(book: Book, figures: Sequence[Figure], request: Request) -> Pool:
    size = (request.per_chapter or max(request.n, 10)) + len(request.exclude)
    scope = Scope(request.chapters, request.about, request.level, size, request.per_chapter is not None)
    return _pool(book, Figures(figures), scope)


@remembered(16)
def _pool(book: Book, figures: Figures, scope: Scope) -> Pool:
    chapters, about, level = scope.chapters, scope.about, scope.level
    spans = [book.chapters[chapter - 1].span for chapter in chapters]
    read = [0, *accumulate(span.end - span.start for span in spans)]
    skipped = {chapter: span.start - before for chapter, span, before in zip(chapters, spans, read, strict=False)}

    def choice(moment: Moment, appeal: float = 0) -> Choice:
        merit = moment.strength + appeal - _difficulty(book, moment, level)
        return Choice(moment, merit, (moment.sentence.start - skipped[moment.chapter]) / max(read[-1], 1))

    live = [f for f in figures if f.live >= LIVE and f.chapter in skipped and about != "story"]
    live.sort(key=lambda figure: figure.sentence)
    if about == "figures":
        # Freshness alone counts here, not how readily a question can be worded.
        return Pool([choice(replace(figure_moment(f), strength=f.novelty)) for f in live], [], [], list)
    images = [figure_moment(figure) for figure in live]
    stride = 1 if scope.each else 1 + read[-1] // (SEARCHED * scope.size)
    searched = chapters[(len(chapters) - 1) % stride :: stride]
    most = PARAGRAPHS[about] * scope.size + SPARE
    moments = story_moments(book, searched, most, scope.each)
    story = [*openings(book, chapters), *moments, *chapter_ends(book, searched)]
    return Pool(
        list(map(choice, images, _appeals(book, images, chapters[-1]))),
        [choice(moment) for moment in (*story, *links(book, chapters, images))],
        [Choice(moment, moment.strength, 0.999) for moment in closing(book, chapters[-1])],
        cache(lambda: list(map(choice, plain_moments(book, searched, most, scope.each)))),
    )


def _appeals(book: Book, images: list[Moment], through: int) -> Iterable[float]:
    again, leads = recurring(images), [name for name, _ in cast(book, through).most_common(LEADS)]
    for image in images:
        sentence = image.sentence.of(book.text)
        yield APPEAL * ((image.subject in again) + any(name in sentence for name in leads))


def _difficulty(book: Book, moment: Moment, level: Level) -> float:
    long = 0.01 * max(length(book.text, moment.sentence) - EASY_SENTENCE[level], 0)
    if level != "child":
        return long
    start = max(moment.sentence.start - CONTEXT, book.chapters[moment.chapter - 1].span.start)
    shown = book.text[start : moment.sentence.end]
    return long + 0.08 * len(hard_words(shown, level)) + 0.5 * is_sensitive(shown)
