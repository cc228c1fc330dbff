"""Parde and Nielsen's recipe with qgen's models, as a process to time: `python -m benchmarks.recipe BOOK`.

It parses every sentence and scores every pair of content words, with each half as the vehicle. qgen's network takes
the scanner's and the judge's views among its features, so both read every sentence too. With `--parse-only` it stops
at the pairs, which is the least that the recipe could cost with any network.
"""

import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

from qgen import api, settings
from qgen.books.book import Book, Span
from qgen.books.sentences import sentences
from qgen.figures.features import Reading, features, matrix
from qgen.figures.novelty import network
from qgen.figures.pairs import content_pairs
from qgen.figures.parsing import parse_all
from qgen.figures.quotes import quote_words
from qgen.figures.rank import examine

BATCH = 500  # sentences


def every_sentence(book: Book) -> list[tuple[Span, int]]:
    """Each with the start of its chapter."""
    return [(span, chapter.span.start) for chapter in book.chapters for span in sentences(book, chapter)]


def count_pairs(book: Book) -> int:
    spans, count = (span for span, _ in every_sentence(book)), 0
    while batch := list(islice(spans, BATCH)):
        count += sum(1 for parse in parse_all(book.text, batch) for _ in content_pairs(parse))
    return count


def novelties(book: Book) -> Iterator[float]:
    spans, openings = zip(*every_sentence(book), strict=True)
    with ThreadPoolExecutor(settings.cores()) as pool:
        for evidence in filter(None, examine(book.text, spans, openings, pool, least=0)):
            halves = [
                (pair, half) for pair in content_pairs(evidence.parse) for half in (pair.governor, pair.dependent)
            ]
            quotes = {word: quote_words(evidence.parse, evidence.judge, word) for word in {half for _, half in halves}}
            if rows := [features(evidence, Reading(pair, half, quotes[half])) for pair, half in halves]:
                yield from network().grades(matrix(rows)).sum(1)


if __name__ == "__main__":
    given = api.load_book(sys.argv[1], cache=False)
    print(count_pairs(given) if "--parse-only" in sys.argv else max(novelties(given)))
