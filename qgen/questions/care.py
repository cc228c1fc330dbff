"""Tells which passages need care: those with slurs, and those on death or cruelty."""

import re
from functools import cache

from qgen.books.book import Book
from qgen.questions.lexicon import listed, table
from qgen.questions.memory import once_a_chapter
from qgen.questions.quoting import LOOSE_EDGE, WORD

GRIM = 0.006  # of a chapter's words


def has_slur(passage: str) -> bool:
    return bool(_slurs().search(passage.replace("_", "")))


def is_sensitive(passage: str) -> bool:
    return not listed("death_and_cruelty").isdisjoint(WORD.findall(passage.lower().replace("-", " ")))


@once_a_chapter
def is_grim(book: Book, chapter: int) -> bool:
    """Whether death or cruelty so fills a chapter that no passage of it can be taken lightly."""
    words = book.chapters[chapter - 1].span.of(book.text).lower().split()
    grim = listed("death_and_cruelty")
    return sum(word.strip(LOOSE_EDGE) in grim for word in words) > max(5, GRIM * len(words))


@cache
def _slurs() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(table('words')['slurs'])})\b", re.IGNORECASE)
