"""A book as the rest of qgen sees it: one text, and spans that point into it."""

from dataclasses import dataclass
from typing import Literal

Pronoun = Literal["he", "she", "they"]  # an author's


@dataclass(frozen=True, slots=True, order=True)
class Span:
    """A run of characters in a book's text."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def holds(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end


@dataclass(frozen=True, slots=True)
class Chapter:
    """A chapter, letter, story, act or poem."""

    number: int  # its position in reading order, from 1
    title: str  # as the book names it, with its part where the numbering restarts; empty in a book without headings
    label: str  # what to type after --chapters
    span: Span  # its paragraphs, without the heading
    words: int
    part: str = ""  # the book, part or volume that holds it, such as "Book the First"


@dataclass(frozen=True, slots=True)
class Book:
    """The story alone. In `text` a paragraph is one line with single spaces, parted from the next by a blank line."""

    title: str | None
    author: str | None
    text: str
    chapters: tuple[Chapter, ...]
    left_out: tuple[str, ...] = ()  # the headings of prefaces, notes and the like, which are not in `text`

    @property
    def words(self) -> int:
        return sum(chapter.words for chapter in self.chapters)
