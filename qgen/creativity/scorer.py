"""The two kinds of model for answers: the shipped one, and one tuned on a user's ratings."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from qgen import settings
from qgen.creativity import neighbours
from qgen.creativity.answers import Answer
from qgen.creativity.batching import equal_lengths
from qgen.creativity.phrasing import framed, own_words
from qgen.creativity.profile import OFF_TASK, RATING, Profile, lengths, read_profile
from qgen.figures.encoder import Encoder

if TYPE_CHECKING:
    from qgen.creativity.network import Network

BATCH = 512  # word pieces
SURELY_OFF_TASK = 1.5  # log odds; a wrong flag costs a writer more than a missed one costs anybody


@dataclass(frozen=True, slots=True)
class Compact:
    """An int8 network whose scales are fixed, so that a batch has no effect on its members."""

    profile: Profile
    encoder: Encoder

    def estimate(self, answers: Sequence[Answer]) -> tuple[np.ndarray, np.ndarray]:
        """Each answer's rating, and whether it is off the task."""
        texts = [framed(self.profile.frame, answer.prompt, own_words(answer)) for answer in answers]
        rows = [encoding.ids for encoding in self.encoder.tokenizer.encode_batch_fast(texts)]
        outputs = np.empty((len(rows), 2))

        def run(batch: list[int]) -> None:
            outputs[batch] = np.mean(self.encoder.run([rows[at] for at in batch]), 1, float)[:, [RATING, OFF_TASK]]

        with ThreadPoolExecutor(settings.cores()) as pool:
            list(pool.map(run, equal_lengths(rows, BATCH)))
        return outputs[:, 0], outputs[:, 1] > SURELY_OFF_TASK


@dataclass(frozen=True, slots=True)
class Tuned:
    """A length trend, moved by a fine-tuned network and by the nearest rated answers."""

    profile: Profile
    network: "Network"
    neighbours: neighbours.Neighbours

    def opinions(self, answers: Sequence[Answer]) -> np.ndarray:
        """For each answer its `lengths`, then what the network and the neighbours would add to the trend."""
        prompts, own = [answer.prompt for answer in answers], [own_words(answer) for answer in answers]
        outputs, vectors = self.network.read(
            [framed(self.profile.frame, *pair) for pair in zip(prompts, own, strict=True)]
        )
        ratings = outputs[:, RATING]
        return np.column_stack([lengths(own), ratings, self.neighbours.estimate(prompts, vectors, ratings)])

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
