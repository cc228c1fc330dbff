"""A place in the book that could be asked about."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from qgen.books.book import Book, Span
from qgen.figures.figure import Figure

KINDS: tuple[str, ...] = ("metaphor", "simile", "personification", "opening", "introduction", "turn")
KINDS += ("decision", "verdict", "remark", "claim", "link", "chapter_end", "pause", "ending", "passage")


@dataclass(frozen=True, slots=True, eq=False)
class Moment:
    kind: str
    chapter: int
    sentence: Span
    quote: Span
    strength: float = 0  # comparable among figures, and among the others
    subject: str | None = None  # no two questions of a set share one
    figure: Figure | None = None
    earlier: "Moment | None" = None  # a link's first passage
    slots: Mapping[str, str] = field(default_factory=dict)
    facts: frozenset[str] = frozenset()
    named_at: Span | None = None  # where its "he" or "she" is named, which the passage must show

    def plus(self, strength: float, *facts: str, **slots: str) -> "Moment":
        more = self.facts.union(facts)
        return replace(self, strength=self.strength + strength, facts=more, slots={**self.slots, **slots})

    def about(self, name: str, named_at: Span | None) -> "Moment":
        return replace(self, named_at=named_at).plus(0, TOPIC=name, SUBJECT=name, NAME=name)

    def id(self, book: Book, kind: str | None = None) -> str:
        """The same whatever the request, and whatever follows in the book."""
        place = f"{book.title}|{kind or self.kind}|{self.sentence.start}|{self.sentence.of(book.text)}"
        return hashlib.sha256(place.encode(errors="replace")).hexdigest()[:12]

    def ids_here(self, book: Book) -> list[str]:
        """The ids of questions of every kind on this sentence. A reader who has had one has had the sentence."""
        return [self.id(book, kind) for kind in KINDS]
