"""Which chapters a request means."""

import re
from collections.abc import Iterable

from qgen.books import numerals
from qgen.books.book import Book, Chapter
from qgen.errors import QgenError, UsageError

RANGE_MARK = re.compile(r"\s*(?:-+|[–—]|\.\.+|\bto\b|\bthrough\b)\s*", re.IGNORECASE)
POSITIONS = re.compile(r"\s*([0-9]{1,9})\s*(?:[-–—]\s*([0-9]{1,9})\s*)?")
TERM = re.compile(rf"({numerals.NUMERAL})|[^\W\d_]+|\d+", re.IGNORECASE)
SYNONYMS = {"ch": "chapter", "chap": "chapter", "chapters": "chapter", "letters": "letter", "vol": "volume"}
CHAPTER_WORDS = ("chapter", "stave", "act", "canto")
PART_WORDS = ("part", "book", "volume")
CHOICES_SHOWN = 6
LONGEST_REQUEST = 2000

Terms = tuple[str | int, ...]


def choose_chapters(book: Book, chapters: str | None, through: str | None) -> tuple[int, ...]:
    """The positions of chapters named as the book names them: "3-5", "Letter 2", "2.4", "Book 2", "Araby"."""
    if len(chapters or "") + len(through or "") > LONGEST_REQUEST:
        raise UsageError("the list of chapters is too long. Use ranges, such as 3-5.")
    names = Names(book)
    last = None if through is None else names.require(through)[-1]
    return choose_positions(book, None if chapters is None else names.listed(chapters), last)


def choose_positions(book: Book, chapters: str | Iterable[int] | None, through: int | None) -> tuple[int, ...]:
    """The positions asked for, such as "3-5,8", in order and checked against the book. None lies past `through`."""
    last = len(book.chapters) if through is None else checked(book, through)
    if chapters is None:
        return tuple(range(1, last + 1))
    asked = listed_positions(book, chapters) if isinstance(chapters, str) else {checked(book, n) for n in chapters}
    if not asked:
        raise UsageError("no chapter is named. Write a list such as 3-5,8.")
    if min(asked) > last:
        raise UsageError("every chapter asked for lies past the last one read.")
    return tuple(sorted(position for position in asked if position <= last))


def listed_positions(book: Book, chapters: str) -> set[int]:
    positions: set[int] = set()
    for item in set(filter(str.strip, chapters.split(","))):
        found = POSITIONS.fullmatch(item)
        if not found:
            raise UsageError(f"{item.strip()[:40]!r} is not a chapter's position. Write a list such as 3-5,8.")
        positions.update(between(checked(book, int(found[1])), checked(book, int(found[2] or found[1])), item))
    return positions


def checked(book: Book, position: int) -> int:
    if not 1 <= position <= len(book.chapters):
        raise QgenError(f"there is no chapter {position}: the book has {len(book.chapters)}.")
    return position


def between(first: int, last: int, item: str) -> range:
    if first > last:
        raise UsageError(f"the range {item.strip()!r} runs backwards. Put the earlier chapter first.")
    return range(first, last + 1)


def terms(name: str) -> Terms:
    """A name's words and numbers, so that "Book the Second" equals "book 2"."""
    found = (numerals.value(term[1]) if term[1] else term[0].lower() for term in TERM.finditer(name))
    return tuple(SYNONYMS.get(term, term) if isinstance(term, str) else term for term in found if term != "the")


class Names:
    """The ways in which a book's chapters may be named."""

    def __init__(self, book: Book) -> None:
        self.chapters = book.chapters
        self.labels = {chapter: terms(chapter.label) for chapter in book.chapters}

    def listed(self, text: str) -> list[int]:
        """A comma parts the items of a list, unless the whole is one name such as "Book 2, Chapter 3"."""
        is_list = all(isinstance(term, int) or term in CHAPTER_WORDS for term in terms(text))
        if not is_list and not RANGE_MARK.search(text) and (found := self.find(text)):
            return found
        items = re.split(r"[,;]", re.sub(r"(?i)\b((?:part|book|volume) [\w ]+), ?(?=ch)", r"\1 ", text))
        return [position for item in items if item.strip() for position in self.item(item)]

    def item(self, text: str) -> list[int]:
        is_numeric = all(isinstance(term, int) for term in terms(text)[-2:]) and len(terms(text)) > 1
        if (
            not (is_numeric and RANGE_MARK.search(text))
            and not text.rstrip().endswith("-")
            and (found := self.find(text))
        ):
            return found
        for mark in RANGE_MARK.finditer(text):
            start, end = text[: mark.start()], text[mark.end() :]
            if first := self.find(start):
                # The end of "2.3-5" or "Letter 1-3" takes the rest of its name from the start.
                is_short = [type(term) for term in terms(start)[-1:] + terms(end)] == [int, int]
                end = re.sub(r"\w+\W*$", "", start) + end if is_short else end
                last = self.require(end)[-1] if end else len(self.chapters)
                return list(between(first[0], last, text))
        return self.require(RANGE_MARK.split(text)[0] if is_numeric else text)

    def require(self, name: str) -> list[int]:
        if found := self.find(name):
            return found
        first, last = self.chapters[0].label, self.chapters[-1].label
        extent = "the book is all one chapter" if first == last else f"they run from {first} to {last}"
        raise QgenError(f"there is no chapter {name.strip()[:40]!r}: {extent}. `qgen chapters BOOK` lists them.")

    def find(self, name: str) -> list[int]:
        """The chapter of this name, or all the chapters of this part, or none."""
        asked = terms(name)
        if not asked or name.strip().startswith("-"):
            return []
        numbers = tuple(term for term in asked if term not in CHAPTER_WORDS + PART_WORDS)
        if asked[0] in PART_WORDS and len(asked) == 2:
            return self.part(asked)
        for matches in (
            [chapter for chapter, label in self.labels.items() if label == asked],
            [chapter for chapter, label in self.labels.items() if label == numbers and not name.isalpha()],
            [chapter for chapter in self.chapters if self.is_numbered(chapter, asked, numbers)],
            [chapter for chapter in self.chapters if terms(chapter.title) == asked],
        ):
            if matches:
                return only(matches, name)
        if all(isinstance(term, int) for term in numbers):
            return []
        return self.part(asked) or only([c for c in self.chapters if holds(terms(c.title), asked)], name)

    def is_numbered(self, chapter: Chapter, asked: Terms, numbers: Terms) -> bool:
        """Whether the chapter has this number within its part, in any part or in the one named."""
        number = self.labels[chapter][-1:]
        if not re.fullmatch(r"[\d.]+", chapter.label) or numbers[-1:] != number:
            return False
        return len(numbers) == 1 or (asked[0] in PART_WORDS and terms(chapter.part)[1:] + number == numbers)

    def part(self, asked: Terms) -> list[int]:
        """The chapters of a part. A part that is a chapter itself goes by its title."""
        for matches in (
            [chapter for chapter in self.chapters if terms(chapter.part) == asked],
            [chapter for chapter in self.chapters if asked[0] in PART_WORDS and terms(chapter.title)[:2] == asked],
            [c for c in self.chapters if asked[0] in PART_WORDS and c.label.startswith(f"{asked[-1]}.")],
        ):
            if matches:
                return [chapter.number for chapter in matches]
        return []


def holds(title: Terms, asked: Terms) -> bool:
    return any(title[start : start + len(asked)] == asked for start in range(len(title)))


def only(matches: list[Chapter], name: str) -> list[int]:
    if len(matches) > 1:
        choices = "; ".join(f"{chapter.label} ({chapter.title[:50]})" for chapter in matches[:CHOICES_SHOWN])
        more = f"; and {len(matches) - CHOICES_SHOWN} more" if len(matches) > CHOICES_SHOWN else ""
        raise QgenError(f"{name.strip()!r} could mean {len(matches)} chapters. Type one of: {choices}{more}.")
    return [chapter.number for chapter in matches]
