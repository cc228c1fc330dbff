"""Remembers what was worked out about each chapter, since a server is asked about the same books again and again."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TypeVar

from qgen.books.book import Book, Span

BOOKS = 16
Result = TypeVar("Result")


def once_a_chapter(work: Callable[[Book, int], Result]) -> Callable[[Book, int], Result]:
    # The key is the text's hash, which Python keeps with the string: no book is held, hashed twice or compared.
    @lru_cache(maxsize=BOOKS)
    def results(fingerprint: int) -> dict[tuple[int, Span], Result]:
        return {}

    @wraps(work)
    def recall(book: Book, chapter: int) -> Result:
        known, key = results(hash(book.text)), (chapter, book.chapters[chapter - 1].span)
        if key not in known:
            known[key] = work(book, chapter)
        return known[key]

    return recall
