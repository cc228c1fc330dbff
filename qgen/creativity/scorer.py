"""A model for answers that is tuned on a user's ratings, and loading either it or the shipped one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from qgen import settings
from qgen.creativity import neighbours
from qgen.creativity.answers import Answer, Flag
from qgen.creativity.compact import Compact
from qgen.creativity.phrasing import framed, own_words
from qgen.creativity.profile import RATING, Profile, read_profile, sizes
from qgen.figures.encoder import Encoder

if TYPE_CHECKING:
    from qgen.creativity.network import Network

NEW_PROMPT = 0.75  # how far what was learned carries over to another prompt; found by leaving prompts out in turn


@dataclass(frozen=True, slots=True)
class Tuned:
    """A length trend, moved by a fine-tuned network and by the nearest rated answers."""

    profile: Profile
    network: "Network"
    neighbours: neighbours.Neighbours

    def opinions(self, answers: Sequence[Answer]) -> np.ndarray:
        """For each answer its `sizes`, what the network and the neighbours would add to the trend, and its rarity."""
        prompts, own = [answer.prompt for answer in answers], [own_words(answer) for answer in answers]
        outputs, vectors = self.network.read(
            [framed(self.profile.frame, *pair) for pair in zip(prompts, own, strict=True)]
        )
        known, size = self.neighbours.know(prompts), sizes(own)
        added = np.column_stack([outputs[:, RATING], self.neighbours.estimate(prompts, vectors)])
        rarity = np.where(known, 0, self.neighbours.rarity(prompts, vectors, size))
        return np.column_stack([size, np.where(known, 1, NEW_PROMPT)[:, None] * added, rarity])

    def estimate(self, answers: Sequence[Answer]) -> tuple[np.ndarray, list[Flag | None]]:
        weights = (*self.profile.trend, *self.profile.blend, self.profile.rarity)
        return self.opinions(answers) @ weights, [None] * len(answers)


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
