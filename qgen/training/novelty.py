"""Trains the novelty network on sentences that neither the scanner nor the judge has seen."""

import random
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from qgen.books.book import Span
from qgen.figures.features import FAMILIES, MEMORY, Evidence, Reading, features, matrix, readings
from qgen.figures.finder import workers
from qgen.figures.novelty import NoveltyNetwork
from qgen.figures.quotes import span_of
from qgen.figures.rank import examine
from qgen.training.labels import Labelled
from qgen.training.novels import flat_text

STEPS = 500
Loss = Callable[..., torch.Tensor]


@dataclass(frozen=True, slots=True)
class Row:
    """One reading of a labelled sentence."""

    sentence: Labelled
    families: dict[str, list[float]]
    grade: int
    weight: float


def train_network(rows: list[Row], families: Collection[str] = FAMILIES) -> NoveltyNetwork:
    reached = np.array([[row.grade > grade for grade in range(3)] for row in rows])
    inputs = matrix([row.families for row in rows], families)
    return fit_network(inputs, reached, np.array([row.weight for row in rows]), binary_cross_entropy_with_logits)


def fit_network(inputs: np.ndarray, targets: np.ndarray, weights: np.ndarray, loss: Loss) -> NoveltyNetwork:
    """The data is small and noisy, so the weights are held near zero."""
    torch.manual_seed(0)
    x, y, w = (torch.tensor(values, dtype=torch.float32) for values in (inputs, targets, weights / weights.mean()))
    network = NoveltyNetwork(x.shape[1], y.shape[1])
    network.mean, network.spread = x.mean(0), x.std(0).clamp(min=0.3)
    optimiser = torch.optim.Adam(network.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.02, total_steps=STEPS)
    hidden = [layer.weight for layer in network.layers if isinstance(layer, torch.nn.Linear)]
    for _ in range(STEPS):
        batch = torch.randint(len(x), (512,))
        error = (loss(network(x[batch]), y[batch], reduction="none").mean(1) * w[batch]).mean()
        penalty = 3e-3 * network.shortcut.weight.abs().sum() + 2e-3 * sum(weight.square().sum() for weight in hidden)
        (error + penalty).backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    return network.eval()


def labelled_rows(examined: list[tuple[Labelled, Span, Evidence]]) -> list[Row]:
    rows = []
    for sentence, span, evidence in examined:
        options = list(readings(evidence))
        pairs = Counter(reading.vehicle for reading in options)
        for reading in options:
            grade = grade_of(reading, reading.vehicle == options[0].vehicle, evidence, sentence, span.start)
            rows.append(Row(sentence, features(evidence, reading), grade, 1 / pairs[reading.vehicle]))
    return rows


def grade_of(reading: Reading, likeliest: bool, evidence: Evidence, sentence: Labelled, start: int) -> int:
    """A pair takes the grade of its vehicle's figure. The likeliest vehicle may be another word of the same image."""
    own = span_of(evidence.parse, reading.quote) if likeliest else evidence.parse.words[reading.vehicle].span
    return max((f.grade for f in sentence.figures if own.start <= start + f.vehicle.start < own.end), default=0)


def examine_in_novels(sentences: list[Labelled], data: Path) -> Iterator[tuple[Labelled, Span, Evidence]]:
    """The evidence on each sentence that would be ranked, with as much before it as a chapter might have."""
    chance = random.Random(0)
    with workers() as pool:
        for book, group in groupby(sentences, lambda sentence: sentence.book):
            text, own = flat_text(data / "novels" / book), list(group)
            spans = [Span(sentence.start, sentence.start + len(sentence.text)) for sentence in own]
            openings = [max(0, span.start - chance.randrange(2 * MEMORY)) for span in spans]
            for sentence, span, evidence in zip(own, spans, examine(text, spans, openings, pool), strict=True):
                if evidence:
                    yield sentence, span, evidence
