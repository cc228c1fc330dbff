"""A second opinion, by kernel ridge regression on the vectors of rated answers: the prompt's own, if it has enough.

Originality is largely rarity, which a network takes many epochs to learn and a comparison shows at once.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from qgen.creativity.phrasing import topic

FILE = "neighbours.npz"
SHARPNESS = 2.0
RIDGE = 0.25
FEWEST, MOST = 20, 6_000  # rated answers to one prompt; the fit takes cubic time
SAMPLE = 3_000


@dataclass(frozen=True, slots=True)
class Neighbours:
    centre: np.ndarray
    spread: np.ndarray
    sample: np.ndarray  # of the vectors of all prompts
    sample_weights: np.ndarray
    topics: np.ndarray  # this and the rest have a row for each answer to a prompt that has enough
    vectors: np.ndarray
    weights: np.ndarray
    means: np.ndarray

    def know(self, prompts: Sequence[str]) -> np.ndarray:
        """Which prompts have enough rated answers of their own."""
        return np.isin(topics_of(prompts), self.topics)

    def estimate(self, prompts: Sequence[str], vectors: np.ndarray) -> np.ndarray:
        topics, points, new = topics_of(prompts), unit(vectors, self.centre, self.spread), ~self.know(prompts)
        found = np.zeros(len(prompts))
        found[new] = likeness(points[new], self.sample) @ self.sample_weights
        for name in np.intersect1d(topics, self.topics):
            asked, rated = topics == name, self.topics == name
            found[asked] = likeness(points[asked], self.vectors[rated]) @ self.weights[rated] + self.means[rated][0]
        return found

    def rarity(self, prompts: Sequence[str], vectors: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """How unlike the other answers to its prompt each is for its size, as a z-score; 0 if there are too few."""
        topics, points, found = topics_of(prompts), unit(vectors, self.centre, self.spread), np.zeros(len(prompts))
        for name in np.unique(topics):
            if (rows := topics == name).sum() >= FEWEST:
                usual = points[rows] @ points[rows].mean(0)
                rare = sizes[rows] @ np.linalg.lstsq(sizes[rows], usual)[0] - usual
                found[rows] = rare / (rare.std() + 1e-4)
        return found


def fit_neighbours(prompts: Sequence[str], vectors: np.ndarray, targets: np.ndarray) -> Neighbours:
    topics, centre, spread = topics_of(prompts), vectors.mean(0), vectors.std(0) + 1e-4
    points = unit(vectors, centre, spread).astype(np.float16)
    kept, weights, means = np.zeros(len(topics), bool), np.zeros(len(topics)), np.zeros(len(topics))
    for name in np.unique(topics):
        rows = np.random.default_rng(0).permutation(np.flatnonzero(topics == name))[:MOST]
        if len(rows) >= FEWEST:
            kept[rows], means[rows] = True, targets[rows].mean()
            weights[rows] = regression(points[rows], targets[rows] - means[rows])
    rows = np.random.default_rng(0).permutation(len(topics))[:SAMPLE]
    sample = points[rows], regression(points[rows], targets[rows])
    return Neighbours(centre, spread, *sample, topics[kept], points[kept], weights[kept], means[kept])


def regression(points: np.ndarray, targets: np.ndarray) -> np.ndarray:
    return np.linalg.solve(likeness(points, points) + RIDGE * np.eye(len(points)), targets)


def topics_of(prompts: Sequence[str]) -> np.ndarray:
    return np.array([topic(prompt).lower()[:200] for prompt in prompts])


def unit(vectors: np.ndarray, centre: np.ndarray, spread: np.ndarray) -> np.ndarray:
    standard = (vectors - centre) / spread
    return standard / np.linalg.norm(standard, axis=1, keepdims=True).clip(1e-6)


def likeness(these: np.ndarray, those: np.ndarray) -> np.ndarray:
    return np.exp(SHARPNESS * (these.astype(float) @ those.astype(float).T - 1))
