"""Scores answers, alone or in a table."""

from collections.abc import Sequence
from pathlib import Path

from qgen.creativity.answers import LONGEST_ANSWER, MOST_ANSWERS, Answer, Score
from qgen.creativity.columns import Columns, answers_in
from qgen.creativity.phrasing import plain_fault
from qgen.creativity.scorer import Scorer, load_scorer
from qgen.creativity.table import Table
from qgen.errors import QgenError
from qgen.progress import Progress, silent

ADDED = ("creativity", "creativity_low", "creativity_high", "creativity_flag", "creativity_words")
KEPT_LOW = ("off_task", "repeats_prompt")
BLOCK = 2_500  # answers


def score(prompt: str, response: str, model: Path | str | None = None) -> Score:
    """Score one answer, with the shipped model or the one in the folder `model`."""
    return score_answers([Answer(prompt, response)], model)[0]


def score_answers(
    answers: Sequence[Answer], model: Path | str | None = None, progress: Progress = silent
) -> list[Score]:
    """Score each answer as it would be scored alone, unless the model was trained with --peers."""
    check_limits(answers)
    return scores_by(load_scorer(model), answers, progress)


def score_table(
    table: Table,
    model: Path | str | None = None,
    progress: Progress = silent,
    *,
    prompt: str | None = None,
    columns: Columns | None = None,
) -> Table:
    """`table` with the columns in ADDED. `prompt` is for a table that has no column of prompts."""
    scores = score_answers(answers_in(table, columns or Columns(), prompt), model, progress)
    return table.beside(ADDED, [(s.creativity, s.creativity_low, s.creativity_high, s.flag, s.words) for s in scores])


def check_limits(answers: Sequence[Answer]) -> None:
    if len(answers) > MOST_ANSWERS:
        raise QgenError(f"there are more than {MOST_ANSWERS:,} answers. Score them in several parts.")
    for number, answer in enumerate(answers, 1):
        if max(len(answer.prompt), len(answer.response)) > LONGEST_ANSWER:
            raise QgenError(
                f"answer {number:,} or its prompt is longer than {LONGEST_ANSWER:,} characters. Score it as an essay."
            )


def scores_by(scorer: Scorer, answers: Sequence[Answer], progress: Progress = silent) -> list[Score]:
    # A model that compares answers to the same prompt needs them in the same block.
    distinct = sorted(dict.fromkeys(answers), key=lambda answer: answer.prompt)
    found: dict[Answer, Score] = {}
    for first in range(0, len(distinct), BLOCK):
        progress("Scoring", first, len(distinct))
        block = distinct[first : first + BLOCK]
        found.update(zip(block, score_block(scorer, block), strict=True))
    return [found[answer] for answer in answers]


def score_block(scorer: Scorer, answers: Sequence[Answer]) -> list[Score]:
    profile = scorer.profile
    ratings, found = scorer.estimate(answers)
    flags = [plain_fault(answer) or flag for answer, flag in zip(answers, found, strict=True)]
    ratings = ratings.clip(profile.lowest, [profile.floor if flag in KEPT_LOW else profile.highest for flag in flags])
    bounds = (bound.clip(profile.lowest, profile.highest) for bound in profile.interval.around(ratings))
    # Adding zero turns -0.0 into 0.0.
    numbers = ((column.round(2) + 0).tolist() for column in (ratings, *bounds))
    scores = []
    for answer, flag, rating, low, high in zip(answers, flags, *numbers, strict=True):
        words = len(answer.response.split())
        if flag == "blank":
            scores.append(Score(None, None, None, flag, 0))
        else:
            too_long = words > profile.longest and flag not in KEPT_LOW
            scores.append(Score(rating, low, high, "long" if too_long else flag, words))
    return scores
