"""Sentences with their model-labelled figures."""

import json
from dataclasses import dataclass
from pathlib import Path

from qgen.books.book import Span


@dataclass(frozen=True, slots=True)
class Label:
    """A figure. Its spans point into its sentence."""

    grade: int  # 1 stock, 2 live, 3 striking
    kind: int  # an index into KIND_NAMES
    vehicle: Span
    topic: Span | None
    quote: Span


@dataclass(frozen=True, slots=True)
class Labelled:
    book: str
    passage: str
    text: str
    figures: tuple[Label, ...]

    @property
    def grade(self) -> int:
        return max((figure.grade for figure in self.figures), default=0)


def read_labels(path: Path) -> list[Labelled]:
    """The sentences of a file of labelled passages."""
    passages = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    return [labelled(p["book"], p["id"], s["text"], s["figures"]) for p in passages for s in p["sentences"]]


def labelled(book: str, passage: str, text: str, figures: list[dict]) -> Labelled:
    labels = (
        Label(f["grade"], "MSP".index(f["kind"]), Span(*f["vehicle"]), f["topic"] and Span(*f["topic"]), Span(*f["quote"]))
        for f in figures
    )
    return Labelled(book, passage, text, tuple(labels))
