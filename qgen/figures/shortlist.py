"""Chooses which of the scanner's candidates deserve the slower models."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from heapq import nlargest

from qgen.books.book import Book, Span
from qgen.figures.figure import Figure

PER_QUESTION = 3  # candidates for each question wanted, from its own stretch of the book and again from anywhere
SPARE = 6  # so that a small request still has a choice


@dataclass(frozen=True, slots=True)
class Candidate:
    """A sentence that may hold a figure."""

    chapter: int
    sentence: Span
    scan: float


@dataclass(frozen=True, slots=True)
class Analysis:
    """All of a book's candidates and their figures, from which any request can be answered with no model."""

    candidates: tuple[Candidate, ...]
    figures: tuple[Figure, ...]


def shortlist(
    book: Book, candidates: Sequence[Candidate], chapters: Sequence[int], wanted: int, each_chapter: bool
) -> list[Candidate]:
    """Enough of `candidates`, in reading order, to find `wanted` figures in each chapter, or spread over them all."""
    if each_chapter:
        chosen = best_of_each(candidates, lambda candidate: candidate.chapter, wanted * PER_QUESTION + SPARE)
    else:
        shifts, length = {}, 0
        for number in chapters:
            span = book.chapters[number - 1].span
            shifts[number] = length - span.start
            length += span.end - span.start
        chosen = best_of_each(
            candidates, lambda c: (c.sentence.start + shifts[c.chapter]) * wanted // length, PER_QUESTION
        )
        rest = [candidate for candidate in candidates if candidate not in chosen]
        chosen.update(best(rest, 2 * wanted * PER_QUESTION + SPARE - len(chosen)))
    return sorted(chosen, key=lambda candidate: candidate.sentence)


def best_of_each(candidates: Iterable[Candidate], group: Callable[[Candidate], int], count: int) -> set[Candidate]:
    groups = defaultdict(list)
    for candidate in candidates:
        groups[group(candidate)].append(candidate)
    return {candidate for members in groups.values() for candidate in best(members, count)}


def best(candidates: Iterable[Candidate], count: int) -> list[Candidate]:
    return nlargest(count, candidates, key=lambda candidate: (candidate.scan, -candidate.sentence.start))
