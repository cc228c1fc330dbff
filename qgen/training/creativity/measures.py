"""How well scores follow people's ratings, beside the baselines."""

import random
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from qgen.creativity.answers import Answer
from qgen.creativity.dsi import dsi
from qgen.creativity.phrasing import own_words, topic
from qgen.creativity.profile import lengths
from qgen.creativity.scorer import Scorer
from qgen.creativity.scoring import scores_by
from qgen.training.creativity.practice import phrases
from qgen.training.creativity.ratings import Rated

Measures = dict[str, float | None]
FEWEST = 5  # answers worth a correlation


def measure_parts(scorer: Scorer, parts: dict[str, Rated], with_dsi: bool = False) -> dict[str, Measures]:
    chosen = [part for part in ("test", "heldout") if len(parts[part].answers) >= FEWEST]
    return {part: measure(scorer, parts[part], with_dsi) for part in chosen}


def measure(scorer: Scorer, rated: Rated, with_dsi: bool = False) -> Measures:
    found, ratings = scores_by(scorer, rated.answers), rated.ratings
    scores, low, high = np.array([(s.creativity, s.creativity_low, s.creativity_high) for s in found]).T
    responses = [answer.response for answer in rated.answers]
    words, length = np.array([score.words for score in found]), lengths(responses)

    def less_length(values: np.ndarray) -> np.ndarray:
        return values - length @ np.linalg.lstsq(length, values)[0]

    measures = {
        "answers": len(found),
        "r": correlation(scores, ratings),
        "r_length_held_constant": correlation(less_length(scores), less_length(ratings)),
        "r_words": correlation(words, ratings),
        "r_log_words": correlation(np.log(words), ratings),
        "ceiling": ceiling(rated),
        # Bounds are rounded, and clipped to the scale, on whose ends many ratings lie.
        "coverage": share((low - 0.005 <= ratings) & (ratings <= high + 0.005)),
        "flagged_off_task": share([score.flag == "off_task" for score in found]),
        "flagged_padded": share([score.flag == "padded" for score in found]),
    }
    return measures | ({"r_dsi": correlation(dsi(responses), ratings)} if with_dsi else {})


def correlation(these: Sequence[float | None] | np.ndarray, those: Sequence[float | None] | np.ndarray) -> float | None:
    """Pearson's r over the complete pairs."""
    pairs = np.array([these, those], float)
    pairs = pairs[:, ~np.isnan(pairs).any(0)]
    return round(float(np.corrcoef(pairs)[0, 1]), 4) if pairs.size and pairs.std(1).all() else None


def share(hits: Sequence[bool] | np.ndarray) -> float:
    return round(float(np.mean(hits)), 4)


def ceiling(rated: Rated) -> float | None:
    """The r of a perfect scorer, judged by how far apart the ratings of the same answer fall."""
    groups = defaultdict(list)
    for answer, rating in zip(rated.answers, rated.ratings, strict=True):
        groups[topic(answer.prompt).lower(), own_words(answer).lower()].append(rating)
    repeats = len(rated.answers) - len(groups)
    if repeats < 30 or not rated.ratings.var():
        return None
    noise = sum(np.var(group) * len(group) for group in groups.values()) / repeats
    return round(float(max(0, 1 - noise / rated.ratings.var()) ** 0.5), 4)


def measure_robustness(scorer: Scorer, answers: Sequence[Answer]) -> Measures:
    """What filler does to `answers`, and how many non-answers are caught. Both come from lists kept out of training."""
    chance, measures = random.Random(0), Measures()

    def scores(group: Sequence[Answer]) -> np.ndarray:
        return np.array([score.creativity for score in scores_by(scorer, group)])

    unpadded = scores(answers)
    for place in ("after", "before", "within"):
        changes = scores([with_filler(answer, place, chance) for answer in answers]) - unpadded
        measures[f"filler_{place}_mean_change"] = round(float(changes.mean()), 4)
        measures[f"filler_{place}_raised"] = share(changes > 0)
        measures[f"filler_{place}_raised_by_0.1"] = share(changes > 0.1)
    strays = [Answer(chance.choice(answers).prompt, text) for text in phrases("off-task-test")]
    return measures | {"off_task_caught": share([score.flag == "off_task" for score in scores_by(scorer, strays)])}


def with_filler(answer: Answer, place: str, chance: random.Random) -> Answer:
    """With one or two phrases. An answer of one word has no "within", so there they go before it."""
    said = answer.response.split()
    at = {"after": len(said), "before": 0, "within": chance.choice(range(1, len(said)) or [0])}[place]
    said[at:at] = chance.sample(phrases("filler-test"), chance.randint(1, 2))
    return Answer(answer.prompt, " ".join(said))
