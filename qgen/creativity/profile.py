"""All of a scorer that is not its network. It is kept beside the network, as scorer.json."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from qgen.creativity.phrasing import FUNCTION_WORDS, words
from qgen.errors import QgenError
from qgen.files import write_atomically

FILE = "scorer.json"
# What the network gives for each word piece. One trained on a user's ratings gives only the first.
RATING, OFF_TASK, FILLER, UNPADDED = range(4)  # the last is the rating that the answer would have without filler


@dataclass(frozen=True, slots=True)
class Interval:
    """Where 80% of ratings fall around a score. Raters agree less on better answers, so the width follows the score."""

    below: float
    above: float
    growth: float  # of the logarithm of the width, for each point of score

    def around(self, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        width = np.exp(self.growth * scores)
        return scores - self.below * width, scores + self.above * width


@dataclass(frozen=True, slots=True, kw_only=True)
class Profile:
    frame: str  # with {response}, and {prompt} or {keywords}
    lowest: float
    highest: float
    floor: float  # the most that a non-answer can score
    longest: int  # words; a longer answer is flagged as unlike those that the model learned from
    trend: tuple[float, ...] = ()  # the rating expected of an answer's size, as weights on `sizes`
    blend: tuple[float, float] = (1, 0)  # how far the network, and the nearest rated answers, move a score from there
    rarity: float = 0  # how far being unlike the other answers to a new prompt moves it
    interval: Interval = Interval(0, 0, 0)


def lengths(responses: Sequence[str]) -> np.ndarray:
    """For each response a constant, and the logarithms of its length in words and in characters."""
    return np.log1p([(np.e - 1, len(response.split()), len(response)) for response in responses])


def sizes(responses: Sequence[str]) -> np.ndarray:
    """`lengths`, and how much each response says: the root of the letters in its different content words."""
    letters = [sum(map(len, set(words(response)) - FUNCTION_WORDS)) for response in responses]
    return np.column_stack([lengths(responses), np.sqrt(letters)])


def read_profile(folder: Path) -> Profile:
    try:
        return msgspec.json.decode((folder / FILE).read_bytes(), type=Profile)
    except (OSError, msgspec.DecodeError):
        raise QgenError(f"{folder} holds no model for answers. `qgen train ratings` makes one.") from None


def write_profile(profile: Profile, folder: Path) -> None:
    write_atomically(folder / FILE, msgspec.json.format(msgspec.json.encode(profile)) + b"\n")
