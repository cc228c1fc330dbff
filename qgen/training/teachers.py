"""Large models learn the labels, and then mark millions of words for the shipped models to learn from."""

import random
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import torch

from qgen.figures.encoder import batches
from qgen.training.finder import SKETCH_SIZE, Finder, details, grades_of
from qgen.training.fitting import mixed_precision
from qgen.training.lessons import FIGURES, KIND, SKETCH, TARGETS, WEIGHT, Lessons, Pieces, joined

BATCH = 32_768  # pieces
DEPTH = 0.75  # of the layer that is sketched
SAMPLE = 2000  # texts, from which the sketch's axes are found
PROMISING = 0.2  # the least chance of a figure for which a text has variants
VARIANTS = 2
SWAPPED = 0.25  # the share of a variant's longer words that are new
GRAMMAR = frozenset(
    "like than that with from into upon were been have which would could should their there they them this these "
    "those when what though seemed some such".split()
)


def lessons_from(teachers: Sequence[Finder], texts: list[str]) -> Lessons:
    """The teachers' opinion of `texts`, and of variants of those that may hold a figure."""
    axes = Axes(teachers[0], texts[:: len(texts) // SAMPLE + 1])
    plain = teach(teachers, texts, axes)
    promising = [text for text, chance in zip(texts, plain.grades[:, 0].tolist(), strict=True) if chance > PROMISING]
    return joined(plain, teach(teachers, variants(texts, promising * VARIANTS), axes))


class Axes:
    """The directions in which a teacher's hidden states vary most, over some texts."""

    @torch.no_grad()
    def __init__(self, teacher: Finder, texts: list[str]) -> None:
        pieces = Pieces(teacher.tokenizer, texts, teacher.device)
        read = (pieces.batch(rows) for rows in batches(pieces.lengths, BATCH))
        states = torch.cat([sketched(teacher(pieces.ids[at], mask)[1])[mask] for at, mask in read])
        self.mean, self.spread = states.mean(0), states.std(0)
        self.directions = torch.pca_lowrank((states - self.mean) / self.spread, SKETCH_SIZE, niter=6)[2]

    def sketch(self, states: torch.Tensor) -> torch.Tensor:
        return (states - self.mean) / self.spread @ self.directions


def sketched(layers: Sequence[torch.Tensor]) -> torch.Tensor:
    """The states that students imitate. The layers above keep little but the answer."""
    return layers[round(DEPTH * (len(layers) - 1))].float()


@torch.no_grad()
def teach(teachers: Sequence[Finder], texts: list[str], axes: Axes) -> Lessons:
    """The teachers' mean opinion of each text. They share a vocabulary."""
    device = teachers[0].device
    pieces = Pieces(teachers[0].tokenizer, texts, device)
    marks = torch.zeros(len(pieces.ids), SKETCH.start + SKETCH_SIZE, dtype=torch.float16, device=device)
    grades = torch.zeros(len(texts), 3, device=device)
    for rows in batches(pieces.lengths, BATCH):
        at, mask = pieces.batch(rows)
        with mixed_precision(device):
            first, layers = teachers[0](pieces.ids[at], mask)
            opinions = [first, *(teacher(pieces.ids[at], mask)[0] for teacher in teachers[1:])]
        grades[rows] = torch.stack([grades_of(scores, mask).logsumexp(1) for scores in opinions]).sigmoid().mean(0)
        marks[at[mask]] = torch.cat([agreed(opinions, mask), axes.sketch(sketched(layers))], -1)[mask].half()
    return Lessons(texts, grades.cpu(), pieces.starts.cpu(), marks.cpu())


def agreed(opinions: list[torch.Tensor], mask: torch.Tensor) -> torch.Tensor:
    """The marks of a batch: its grades, and the figures of each row's likeliest vehicles."""
    marks = opinions[0].new_zeros(*mask.shape, SKETCH.start)
    marks[..., :3] = torch.stack([grades_of(scores, mask) for scores in opinions]).sigmoid().mean(0)
    weights, vehicles = marks[..., :2].mean(-1).topk(len(FIGURES))
    rows = torch.arange(len(mask), device=mask.device)
    for columns, weight, vehicle in zip(FIGURES, weights.T, vehicles.T, strict=True):
        each = zip(*(details(scores, mask, vehicle) for scores in opinions), strict=True)
        kinds, targets = (torch.stack(logs).exp().mean(0) for logs in each)
        figure = marks[..., columns]
        figure[rows, vehicle, WEIGHT], figure[rows, vehicle, KIND], figure[..., TARGETS] = weight, kinds, targets
    return marks


def variants(texts: list[str], models: list[str]) -> list[str]:
    """Each of `models` with a few words swapped for others that follow the same word in `texts`.

    A swap may make a figure or undo one, which shows a student what the image depends on.
    """
    chance, followers = random.Random(0), defaultdict(list)
    for text in texts:
        for before, word in pairwise(text.split()):
            if is_content(word):
                followers[before, word[-1].isalpha() or word[-1]].append(word)

    def swapped(before: str, word: str) -> str:
        swap = is_content(word) and chance.random() < SWAPPED
        return chance.choice(followers[before, word[-1].isalpha() or word[-1]] or [word]) if swap else word

    return [" ".join(swapped(*pair) for pair in pairwise(["", *model.split()])) for model in models]


def is_content(word: str) -> bool:
    return len(word) > 3 and word.islower() and word not in GRAMMAR
