"""The calls that Python users, the command line and the server share.

Each imports what it needs when it needs it, so that a cached request starts in a moment.
"""

import hashlib
import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any, get_args

from qgen import settings
from qgen.books.book import Book, Pronoun
from qgen.books.load import fetch
from qgen.cache import Cache, open_cache
from qgen.creativity.answers import Score
from qgen.errors import QgenError, UsageError
from qgen.figures.figure import LIVE, Figure
from qgen.figures.finder import Finder
from qgen.figures.shortlist import Analysis, shortlist
from qgen.progress import Progress, silent
from qgen.questions.question import MOST_QUESTIONS, About, Level, QuestionSet, Request

Source = str | os.PathLike[str]  # a path, "-" for standard input, or "pg:84"
Chapters = str | Iterable[int] | None
PACKAGE = Path(__file__).parent


def ask(
    source: Source,
    n: int = 10,
    *,
    per_chapter: int | None = None,
    chapters: Chapters = None,
    through: int | str | None = None,
    by_name: bool = False,
    about: About = "all",
    seed: int = 0,
    level: Level = "adult",
    pronoun: Pronoun | None = None,
    include_slurs: bool = False,
    your_turn: bool = False,
    templates: Source | None = None,
    cache: bool = True,
    progress: Progress = silent,
) -> QuestionSet:
    """Questions about a book. Chapters are positions from 1 or, with `by_name`, what the book calls them."""
    wanted = Request(
        chapters=(),
        n=n,
        per_chapter=per_chapter,
        about=about,
        seed=seed,
        level=level,
        pronoun=pronoun,
        include_slurs=include_slurs,
        your_turn=your_turn,
        templates=os.path.abspath(templates) if templates else None,
    )
    check(wanted)
    content, name = fetch(os.fspath(source))
    chapters = chapters if chapters is None or isinstance(chapters, str) else tuple(chapters)

    def work() -> QuestionSet:
        book = english_book(content, name, cache)
        request = replace(wanted, chapters=choose(book, chapters, through, by_name))
        return ask_book(book, request, cache=cache, progress=progress)

    wording = [
        Path(str(files("qgen.templates"))),
        Path(str(files("qgen.corpora"))),
        *map(Path, filter(None, [templates])),
    ]
    results = open_cache(cache, PACKAGE, settings.stanza_folder(), *wording)
    key = hashlib.sha256(content).digest(), ascii((wanted, chapters, through, by_name))
    return results.fetch(key, QuestionSet, work)


def figures(
    source: Source,
    n: int | None = None,
    *,
    chapters: Chapters = None,
    through: int | str | None = None,
    by_name: bool = False,
    cache: bool = True,
    progress: Progress = silent,
) -> list[dict[str, Any]]:
    """A book's live figures, freshest first: the best `n`, or all of them."""
    if n is not None and n < 1:
        raise UsageError(f"ask for at least 1 figure, not {n}.")
    book = load_book(source, cache=cache)
    positions = choose(book, chapters, through, by_name)
    finder = Finder(book, model_cache(cache), progress)
    candidates = finder.candidates(positions)
    found = finder.figures(shortlist(book, candidates, positions, n, each_chapter=False) if n else candidates)
    live = sorted((figure for figure in found if figure.live >= LIVE), key=lambda figure: -figure.novelty)
    return [figure_record(book, figure) for figure in live[:n]]


def load_book(source: Source, *, cache: bool = True) -> Book:
    """A book in English, with its chapters."""
    return english_book(*fetch(os.fspath(source)), cache)


def ask_book(book: Book, request: Request, *, cache: bool = True, progress: Progress = silent) -> QuestionSet:
    """Questions about a loaded book. The models read only as much as `request` needs."""
    check(request)
    if request.templates:
        from qgen.questions.own_wordings import read_folder

        read_folder(Path(request.templates))  # so that a slip in them shows before the models run
    finder = Finder(book, model_cache(cache), progress)
    candidates = [] if request.about == "story" else finder.candidates(request.chapters)
    return composed(book, finder.figures(shortlist(book, candidates, *demand(request))), request)


def analyse(book: Book, progress: Progress = silent) -> Analysis:
    """Run the models over every candidate of a book, for `asker`."""
    finder = Finder(book, progress=progress)
    candidates = finder.candidates([chapter.number for chapter in book.chapters])
    return Analysis(tuple(candidates), tuple(finder.figures(candidates)))


def asker(book: Book, analysis: Analysis) -> Callable[[Request], QuestionSet]:
    """A function that gives what `ask_book` does, with no model loaded."""

    @lru_cache(maxsize=64)
    def shortlisted(chapters: tuple[int, ...], wanted: int, each_chapter: bool) -> list[Figure]:
        asked = set(chapters)
        candidates = [candidate for candidate in analysis.candidates if candidate.chapter in asked]
        starts = {candidate.sentence.start for candidate in shortlist(book, candidates, chapters, wanted, each_chapter)}
        return [figure for figure in analysis.figures if figure.sentence.start in starts]

    def answer(request: Request) -> QuestionSet:
        check(request)
        return composed(book, shortlisted(*demand(request)), request)

    return answer


def figure_record(book: Book, figure: Figure) -> dict[str, Any]:
    """A figure in words."""
    words = figure.parse.words
    return {
        "chapter": figure.chapter,
        "chapter_title": book.chapters[figure.chapter - 1].title,
        "quote": figure.quote.of(book.text),
        "sentence": figure.sentence.of(book.text),
        "kind": figure.kind,
        "vehicle": words[figure.vehicle].text,
        "topic": None if figure.topic is None else words[figure.topic].text,
        "relation": figure.pair.relation,
        "governor": words[figure.pair.governor].text,
        "dependent": words[figure.pair.dependent].text,
        "novelty": figure.novelty,
        "live": figure.live,
    }


def score(prompt: str, response: str, model: Path | str | None = None) -> Score:
    """The creativity of a reader's own metaphor, by the shipped model or the one in the folder `model`."""
    from qgen.creativity import scoring

    return scoring.score(prompt, response, model)


def english_book(content: bytes, name: str, cache: bool) -> Book:
    def work() -> Book:
        from qgen.books.read import read_english

        return read_english(content, name)

    return open_cache(cache, PACKAGE / "books").fetch(hashlib.sha256(content).digest(), Book, work)


def choose(book: Book, chapters: Chapters, through: int | str | None, by_name: bool) -> tuple[int, ...]:
    from qgen.books.choose import choose_chapters, choose_positions

    if not by_name:
        if isinstance(through, str):
            raise UsageError("`through` is a position, unless `by_name` is set.")
        return choose_positions(book, chapters, through)
    names = chapters if chapters is None or isinstance(chapters, str) else ",".join(map(str, chapters))
    return choose_chapters(book, names, None if through is None else str(through))


def check(request: Request) -> None:
    for value, kind in ((request.about, About), (request.level, Level), (request.pronoun or "they", Pronoun)):
        if value not in get_args(kind):
            raise UsageError(f"{value!r} is not one of {', '.join(get_args(kind))}.")
    count = request.n if request.per_chapter is None else request.per_chapter
    if not 1 <= count <= MOST_QUESTIONS:
        raise UsageError(f"ask for 1 to {MOST_QUESTIONS:,} questions, not {count:,}.")
    if request.per_chapter and count * len(request.chapters) > MOST_QUESTIONS:
        raise QgenError(
            f"{count} for each of {len(request.chapters)} chapters is more than {MOST_QUESTIONS:,} questions. "
            "Choose fewer chapters, or fewer questions."
        )


def demand(request: Request) -> tuple[tuple[int, ...], int, bool]:
    """What decides a request's shortlist: its chapters, how many figures, and whether that is for each chapter."""
    return request.chapters, (request.per_chapter or request.n) + len(request.exclude), request.per_chapter is not None


def composed(book: Book, found: list[Figure], request: Request) -> QuestionSet:
    from qgen.questions.compose import compose

    return compose(book, found, request)


def model_cache(enabled: bool) -> Cache:
    models = (settings.WEIGHTS / name for name in ("scanner", "judge", "novelty"))
    return open_cache(enabled, PACKAGE / "books", PACKAGE / "figures", settings.stanza_folder(), *models)
