"""Remembers what was worked out about a book, since a server is asked about the same ones again and again."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from qgen.books.book import Book

BOOKS = 16
Work = TypeVar("Work", bound=Callable[..., Any])


def remembered(most: int) -> Callable[[Work], Work]:
    """Caches a function of a book and hashable arguments. A book that passes `most` results starts afresh."""

    def decorate(work: Work) -> Work:
        @lru_cache(maxsize=BOOKS)
        def results(fingerprint: int) -> dict[Hashable, Any]:
            return {}

        @wraps(work)
        def recall(book: Book, *arguments: Hashable) -> Any:
            # Python keeps a string's hash with it, so no book is held, hashed twice or compared.
            known = results(hash((book.text, book.title, book.author, len(book.chapters))))
            try:
                return known[arguments]
            except KeyError:
                if len(known) >= most:
                    known.clear()
            result = known[arguments] = work(book, *arguments)
            return result

        return cast(Work, recall)

    return decorate


once_a_chapter = remembered(5_000)
