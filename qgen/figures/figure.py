"""A figure of speech, with the parse of its sentence. Every span points into the book's text."""

from dataclasses import dataclass
from typing import Literal

from qgen.books.book import Span

Kind = Literal["metaphor", "simile", "personification"]
LONGEST_QUOTE = 25  # words
LIVE = 0.25  # the least `Figure.live` that is worth a question


@dataclass(frozen=True, slots=True)
class Word:
    """A word or mark in Universal Dependencies v2. Hyphenated words stay whole; "n't" and "'s" stand alone."""

    index: int  # in its sentence, from 0
    text: str
    span: Span
    upos: str
    xpos: str  # Penn Treebank
    head: int | None  # None for the root
    relation: str


@dataclass(frozen=True, slots=True)
class Parse:
    """A sentence's dependency tree."""

    words: tuple[Word, ...]

    def head(self, word: Word) -> Word | None:
        return None if word.head is None else self.words[word.head]

    def children(self, word: Word, *relations: str) -> list[Word]:
        """The dependents of `word`; with `relations`, only those that hang by one of them."""
        return [w for w in self.words if w.head == word.index and (not relations or w.relation in relations)]

    def subtree(self, word: Word) -> list[Word]:
        """`word` and all that depends on it, in reading order."""
        found = [word]
        for parent in found:
            found.extend(self.children(parent))
        return sorted(found, key=lambda w: w.index)


@dataclass(frozen=True, slots=True)
class Pair:
    """Two related content words, by their index in the parse."""

    relation: str  # one of the paper's fifteen, by its v2 name, or "obl"
    governor: int
    dependent: int


@dataclass(frozen=True, slots=True)
class Figure:
    """The best figure of one sentence."""

    chapter: int
    sentence: Span
    quote: Span  # whole words around the vehicle, at most LONGEST_QUOTE of them
    parse: Parse
    pair: Pair  # one half is the vehicle
    vehicle: int  # the word that carries the image
    topic: int | None  # the word for what is described
    topic_confidence: float
    kind: Kind
    kind_confidence: float
    novelty: float  # the expected grade: 0 literal, 1 stock, 2 live, 3 striking
    live: float  # the probability that the sentence's figure is live or striking
    scan: float  # the scanner's score for the sentence
