"""The two kinds of model for answers: the shipped one, and one tuned on a user's ratings."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from qgen import settings
from qgen.creativity import neighbours
from qgen.creativity.answers import Answer
from qgen.creativity.batching import equal_lengths
from qgen.creativity.phrasing import framed, own_words
from qgen.creativity.profile import FILLER, OFF_TASK, RATING, Profile, read_profile, sizes
from qgen.figures.encoder import Encoder

if TYPE_CHECKING:
    from qgen.creativity.network import Network

BATCH = 512  # word pieces
PERHAPS_FILLER = -2.0  # log odds
NEW_PROMPT = 0.75  # how far what was learned carries over to another prompt; found by leaving prompts out in turn
SURELY_OFF_TASK = 1.5  # log odds; a wrong flag costs a writer more than a missed one costs anybody


@dataclass(frozen=True, slots=True)
class Compact:
    """An int8 network whose scales are fixed, so that a batch has no effect on its members."""

    profile: Profile
    encoder: Encoder

    def estimate(self, answers: Sequence[Answer]) -> tuple[np.ndarray, np.ndarray]:
        """Each answer's rating, and whether it is off the task.

        An answer that seems to hold filler is read again without it, and the lower rating stands.
        """
        texts = [framed(self.profile.frame, answer.prompt, own_words(answer)) for answer in answers]
        rows = [encoding.ids for encoding in self.encoder.tokenizer.encode_batch_fast(texts)]
        outputs = self.read(rows)
        means = np.array([pieces.mean(0, float) for pieces in outputs])
        kept = {at: keep for at, pieces in enumerate(outputs) if not (keep := substance(pieces)).all()}
        again = self.read([np.compress(keep, rows[at]).tolist() for at, keep in kept.items()])
        for at, pieces in zip(kept, again, strict=True):
            means[at, RATING] = min(means[at, RATING], pieces[:, RATING].mean(dtype=float))
        return means[:, RATING], means[:, OFF_TASK] > SURELY_OFF_TASK

    def read(self, rows: Sequence[list[int]]) -> list[np.ndarray]:
        """The outputs for each piece of each row."""
        batches = list(equal_lengths(rows, BATCH))
        with ThreadPoolExecutor(settings.cores()) as pool:
            results = pool.map(lambda batch: self.encoder.run([rows[at] for at in batch]), batches)
            found = dict(zip(chain.from_iterable(batches), chain.from_iterable(results), strict=True))
        return [found[at] for at in range(len(rows))]


def substance(pieces: np.ndarray) -> np.ndarray:
    """Which pieces are not filler. The first and the last only mark the text's ends."""
    keep = pieces[:, FILLER] < PERHAPS_FILLER
    keep[0] = keep[-1] = True
    return keep


@dataclass(frozen=True, slots=True)
class Tuned:
    """A length trend, moved by a fine-tuned network and by the nearest rated answers."""

    profile: Profile
    network: "Network"
    neighbours: neighbours.Neighbours

    def opinions(self, answers: Sequence[Answer]) -> np.ndarray:
        """For each answer its `sizes`, then what the network and the neighbours would add to the trend."""
        prompts, own = [answer.prompt for answer in answers], [own_words(answer) for answer in answers]
        outputs, vectors = self.network.read(
            [framed(self.profile.frame, *pair) for pair in zip(prompts, own, strict=True)]
        )
        trust = np.where(self.neighbours.know(prompts), 1, NEW_PROMPT)
        added = np.column_stack([outputs[:, RATING], self.neighbours.estimate(prompts, vectors)])
        return np.hstack([sizes(own), trust[:, None] * added])

    def estimate(self, answers: Sequence[Answer]) -> tuple[np.ndarray, np.ndarray]:
        return self.opinions(answers) @ (*self.profile.trend, *self.profile.blend), np.zeros(len(answers), bool)


Scorer = Compact | Tuned


def load_scorer(model: Path | str | None = None) -> Scorer:
    """The model in a folder, or the shipped one. It is kept until the folder's model changes."""
    folder = Path(model).expanduser() if model else settings.WEIGHTS / "creativity"
    return scorer_in(folder.resolve(), read_profile(folder))


@lru_cache(2)
def scorer_in(folder: Path, profile: Profile) -> Scorer:
    if (folder / "model.onnx").exists():
        return Compact(profile, Encoder(folder))
    from qgen.creativity.network import load_network

    with np.load(folder / neighbours.FILE) as arrays:
        return Tuned(profile, load_network(folder), neighbours.Neighbours(**arrays))
