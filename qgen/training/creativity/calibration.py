"""Fits a scorer's range and its intervals to ratings."""

import numpy as np

from qgen.creativity.profile import Interval, Profile
from qgen.training.creativity.ratings import Rated

COVERAGE = 0.8


def profile_for(frame: str, train: Rated) -> Profile:
    ratings = train.ratings
    return Profile(
        frame=frame,
        lowest=float(ratings.min()),
        highest=float(ratings.max()),
        floor=float(np.quantile(ratings, 0.1)),
        longest=2 * max(len(answer.response.split()) for answer in train.answers),
    )


def fit_interval(scores: np.ndarray, ratings: np.ndarray) -> Interval:
    """A split-conformal interval, from answers that the model did not learn from."""
    errors = ratings - scores
    sizes = np.log(abs(errors) + abs(errors).mean() / 2 + 1e-9)
    growth = float(np.cov(scores, sizes)[0, 1] / (scores.var() + ratings.var() / 100 + 1e-9))
    tail = (1 - COVERAGE) / 2
    below, above = np.quantile(errors / np.exp(growth * scores), [tail, 1 - tail], method="weibull")
    return Interval(max(0.0, -float(below)), max(0.0, float(above)), growth)
