"""Which chapters a request means."""

import re
from collections.abc import Iterable

from qgen.books.book import Book
from qgen.errors import QgenError, UsageError


def choose_chapters(book: Book, chapters: str | None, through: str | None) -> tuple[int, ...]:
    """The positions of the chapters that a user named as the book names them."""
    return choose_positions(book, chapters, int(through) if through else None)


def choose_positions(book: Book, chapters: str | Iterable[int] | None, through: int | None) -> tuple[int, ...]:
    """The positions asked for, such as "3-5,8", in order and checked against the book. Nothing lies past `through`."""
    last = len(book.chapters) if through is None else position(book, through)
    if chapters is None:
        return tuple(range(1, last + 1))
    if not isinstance(chapters, str):
        return tuple(sorted({position(book, n) for n in chapters if n <= last}))
    chosen: set[int] = set()
    for item in chapters.split(","):
        found = re.fullmatch(r"\s*(\d{1,9})(?:\s*-\s*(\d{1,9}))?\s*", item)
        if not found:
            raise UsageError(f"{chapters!r} is not a list of chapters. Write one like 3-5,8.")
        chosen.update(range(position(book, int(found[1])), position(book, int(found[2] or found[1])) + 1))
    return tuple(sorted(n for n in chosen if n <= last))


def position(book: Book, number: int) -> int:
    if not 1 <= number <= len(book.chapters):
        raise QgenError(f"there is no chapter {number}: the book has {len(book.chapters)}.")
    return number
