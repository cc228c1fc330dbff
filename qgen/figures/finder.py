"""Runs the stages over a book, keeping what each finds. Models are imported only when the cache falls short."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby

from qgen import settings
from qgen.books.book import Book
from qgen.cache import Cache
from qgen.figures.figure import Figure
from qgen.figures.shortlist import Candidate
from qgen.progress import Progress, silent


@dataclass(frozen=True, slots=True)
class Finder:
    book: Book
    cache: Cache = Cache()  # noqa: RUF009 (it is frozen)
    progress: Progress = silent

    def candidates(self, chapters: Sequence[int]) -> list[Candidate]:
        """Every sentence of `chapters` that may hold a figure, in reading order."""
        found = {number: self.cache.get(self.key("scan", number), list[Candidate]) for number in chapters}
        if unread := [self.book.chapters[number - 1] for number in chapters if found[number] is None]:
            done, total = 0, sum(chapter.words for chapter in unread)
            self.progress("Reading", done, total)
            with workers() as pool:
                from qgen.figures.scan import scan

                for chapter, candidates in zip(unread, scan(self.book, unread, pool), strict=True):
                    found[chapter.number] = candidates
                    self.cache.put(self.key("scan", chapter.number), candidates)
                    self.progress("Reading", done := done + chapter.words, total)
        return [candidate for number in chapters for candidate in found[number]]

    def figures(self, candidates: Sequence[Candidate]) -> list[Figure]:
        """The figures, weak ones included, of `candidates`, which are in reading order."""
        chapters = {candidate.chapter for candidate in candidates}
        known = {n: self.cache.get(self.key("figures", n), dict[int, Figure | None]) or {} for n in chapters}
        if new := [candidate for candidate in candidates if candidate.sentence.start not in known[candidate.chapter]]:
            done = 0
            self.progress("Weighing figures", done, len(new))
            with workers() as pool:
                from qgen.figures.rank import rank

                ranked = zip(new, rank(self.book, new, pool), strict=True)
                for number, group in groupby(ranked, lambda result: result[0].chapter):
                    for candidate, figure in group:
                        known[number][candidate.sentence.start] = figure
                        self.progress("Weighing figures", done := done + 1, len(new))
                    self.cache.put(self.key("figures", number), known[number])
        return [figure for candidate in candidates if (figure := known[candidate.chapter][candidate.sentence.start])]

    def key(self, stage: str, number: int) -> tuple[object, ...]:
        span = self.book.chapters[number - 1].span
        return stage, number, span.start, span.of(self.book.text)


@contextmanager
def workers() -> Iterator[Executor]:
    """A thread for each core, while one more loads the parser, which takes as long as scanning a novel."""
    from qgen.figures.parsing import preload_parser

    preload_parser()
    pool = ThreadPoolExecutor(settings.cores())
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
