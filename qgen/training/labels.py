"""Sentences with their model-labelled figures."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

from qgen.books.book import Span
from qgen.training.novels import flat_text

OWN_LABELS = Path(__file__).parents[2] / "corpora/labels/figures.jsonl"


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
    start: int = 0  # in the novel's flat text, for the project's own labels

    @property
    def grade(self) -> int:
        return max((figure.grade for figure in self.figures), default=0)


def read_labels(path: Path) -> list[Labelled]:
    """The sentences of a file of labelled passages."""
    passages = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    return [labelled(p["book"], p["id"], s["text"], s["figures"]) for p in passages for s in p["sentences"]]


def read_own_labels(data: Path, *, held_out: bool) -> list[Labelled]:
    """The project's further labels. A third are held out from the transformers, for the novelty network."""
    lines = OWN_LABELS.read_text("utf-8").splitlines()
    rows = [json.loads(line) for number, line in enumerate(lines) if (number % 3 == 0) == held_out]

    def sentence(book: str, span: Span, figures: list[dict]) -> Labelled:
        return replace(labelled(book, "", span.of(flat_text(data / "novels" / book)), figures), start=span.start)

    return [sentence(row["book"], Span(*row["sentence"]), row["figures"]) for row in rows]


def labelled(book: str, passage: str, text: str, figures: list[dict]) -> Labelled:
    """Italic underscores are dropped, as they are from a book."""

    def span(offsets: list[int]) -> Span:
        return Span(*(at - text.count("_", 0, at) for at in offsets))

    labels = (
        Label(f["grade"], "MSP".index(f["kind"]), span(f["vehicle"]), f["topic"] and span(f["topic"]), span(f["quote"]))
        for f in figures
    )
    return Labelled(book, passage, text.replace("_", ""), tuple(labels))
