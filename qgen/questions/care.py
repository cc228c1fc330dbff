"""Tells which passages need care: those with slurs or awkward words, and those on death or cruelty."""

import re
from functools import cache

from qgen.books.book import Book, Span
from qgen.questions.lexicon import listed, table
from qgen.questions.memory import once_a_chapter
from qgen.questions.quoting import LOOSE_EDGE, WORD

GRIM = 0.005  # of a chapter's words


def has_slur(passage: str) -> bool:
    return bool(_patterns("slurs").search(passage.replace("_", "")))


def awkward_words(text: str, span: Span) -> list[Span]:
    """Words on race, sex or self-harm that are no slurs, but that a teacher would not hand out unprepared."""
    return [Span(*found.span()) for found in _patterns("awkward").finditer(text, span.start, span.end)]


def is_sensitive(passage: str) -> bool:
    return _gravity(passage) > 0 and _gravity(_patterns("harmless").sub("", passage)) >= 1


def _gravity(passage: str) -> float:
    words = set(WORD.findall(passage.lower().replace("-", " ")))
    return len(words & listed("death_and_cruelty")) + len(words & listed("pain")) / 2


@once_a_chapter
def is_grim(book: Book, chapter: int) -> bool:
    """Whether death or cruelty so fills a chapter that no passage of it can be taken lightly."""
    words = book.chapters[chapter - 1].span.of(book.text).lower().split()
    grim = listed("death_and_cruelty")
    return sum(word.strip(LOOSE_EDGE) in grim for word in words) > max(5, GRIM * len(words))


@cache
def _patterns(name: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(table('words')[name])})\b", re.IGNORECASE)
