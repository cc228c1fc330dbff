"""What a finder is taught about some sentences, by their labels or by teachers, whatever its own word pieces are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
import torch
from tokenizers import Tokenizer

from qgen.figures.encoder import PLAIN_QUOTES
from qgen.training.labels import Labelled

# The columns of a mark: the three grades; then two figures; then, from teachers only, a sketch of their hidden state.
WEIGHT, KIND, TARGETS = 0, slice(1, 4), slice(4, 7)  # of a figure: at its vehicle, anywhere, and where it points
FIGURES = (slice(3, 10), slice(10, 17))
SKETCH = slice(17, None)


@dataclass(frozen=True, slots=True)
class Lessons:
    """Marks at places, which count through all the texts. Each has a spare place at both ends; the first is "none"."""

    texts: list[str]
    grades: torch.Tensor  # the probability of each grade for a whole text
    places: torch.Tensor
    marks: torch.Tensor


class Pieces:
    """The word pieces of many texts, end to end."""

    def __init__(self, tokenizer: Tokenizer, texts: Sequence[str], device: str) -> None:
        ids, spans = [], []
        for first in range(0, len(texts), 10_000):
            for encoding in tokenizer.encode_batch([t.translate(PLAIN_QUOTES) for t in texts[first : first + 10_000]]):
                ids.append(np.array(encoding.ids))
                spans.append(np.array(encoding.offsets))
        for span, text, opening in zip(spans, texts, openings(texts), strict=False):
            span[0], span[-1] = (-1, 0), (len(text), len(text) + 1)
            span += opening
        self.lengths = [len(row) for row in ids]
        self.ids = torch.from_numpy(np.concatenate(ids)).to(device)
        self.starts, self.ends = torch.from_numpy(np.concatenate(spans).T.copy()).to(device)
        self.bounds = torch.tensor([0, *accumulate(self.lengths)], device=device)

    def batch(self, rows: list[int]) -> tuple[torch.Tensor, torch.Tensor]:
        """Where the pieces of some texts lie, a text a row, and the mask of those that are not padding."""
        chosen = torch.tensor(rows, device=self.ids.device)[:, None]
        at = self.bounds[chosen] + torch.arange(max(self.lengths[row] for row in rows), device=self.ids.device)
        return at.clamp(max=len(self.ids) - 1), at < self.bounds[chosen + 1]

    def marked(self, lessons: Lessons) -> torch.Tensor:
        """The sum of the marks that fall in each piece."""
        owners = torch.searchsorted(self.ends, lessons.places.to(self.ids.device), right=True)
        marks = lessons.marks.to(self.ids.device)
        return marks.new_zeros(len(self.ids), marks.shape[1]).index_add_(0, owners, marks)


def openings(texts: Sequence[str]) -> Iterator[int]:
    """The place of each text's first character."""
    return accumulate((len(text) + 2 for text in texts), initial=1)


def from_labels(sentences: Sequence[Labelled]) -> Lessons:
    texts = [sentence.text for sentence in sentences]
    ones: list[tuple[int, int, float]] = []  # place, column and value
    for sentence, opening in zip(sentences, openings(texts), strict=False):
        figures = sorted(sentence.figures, key=lambda figure: -figure.grade)
        ones += [(opening + f.vehicle.start, grade, 1) for f in figures for grade in range(f.grade)]
        for figure, columns in zip(figures, FIGURES, strict=False):
            vehicle = opening + figure.vehicle.start
            ones.append((vehicle, columns.start + WEIGHT, 1 if figure.grade > 1 else 0.5))
            ones.append((vehicle, columns.start + KIND.start + figure.kind, 1))
            targets = (figure.topic.start if figure.topic else -1, figure.quote.start, figure.quote.end - 1)
            ones += [(opening + at, column, 1) for column, at in enumerate(targets, columns.start + TARGETS.start)]
    places, columns, values = map(torch.tensor, zip(*ones, strict=True))
    grades = torch.tensor([sentence.grade for sentence in sentences])[:, None] > torch.arange(3)
    return Lessons(texts, grades.float(), places, torch.eye(SKETCH.start)[columns] * values[:, None])


def joined(first: Lessons, second: Lessons) -> Lessons:
    shift = sum(len(text) + 2 for text in first.texts)
    return Lessons(
        first.texts + second.texts,
        torch.cat([first.grades, second.grades]),
        torch.cat([first.places, second.places + shift]),
        torch.cat([first.marks, second.marks]),
    )
