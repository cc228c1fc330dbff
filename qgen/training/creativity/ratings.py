"""Rated answers, split as DiStefano et al. split theirs."""

import logging
import math
import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from qgen.creativity import columns as names
from qgen.creativity.answers import Answer
from qgen.creativity.columns import Columns, answers_in, find, require
from qgen.creativity.phrasing import plain_fault, topic
from qgen.creativity.scoring import check_limits
from qgen.creativity.table import Table, column_key
from qgen.errors import QgenError

PARTS = ("train", "val", "test", "heldout")
OTHER_NAMES = {"training": "train", "validation": "val", "dev": "val", "held-out": "heldout", "held out": "heldout"}
MISSING = frozenset({"", "na", "n/a", "nan", "null", "none", ".", "-"})
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Rated:
    answers: list[Answer]
    ratings: np.ndarray

    def only(self, rows: Sequence[int]) -> "Rated":
        return Rated([self.answers[row] for row in rows], self.ratings[list(rows)])


def read_ratings(
    table: Table,
    columns: Columns,
    held_out: Collection[str] = (),
    within: str | None = None,
    seed: int = 0,
    *,
    split: bool = True,
) -> dict[str, Rated]:
    """The parts named in PARTS: by the table's `split` column, or else 70, 10 and 20% at random.

    Answers to the prompts in `held_out` go to "heldout". With `within`, ratings become z-scores by that column.
    Without `split`, a table that has no such column is all "test".
    """
    answers = answers_in(table, columns)
    check_limits(answers)
    ratings = numbers(require(table, names.RATINGS, columns.rating, "--rating-column"), table.name)
    if within:
        ratings = standardised(ratings, np.array(find(table, (), within)))
    usable = [at for at, answer in enumerate(answers) if not math.isnan(ratings[at]) and plain_fault(answer) != "blank"]
    if len(usable) < len(answers):
        log.info("left out %d rows with no answer or no rating", len(answers) - len(usable))
    topics = [topic(answer.prompt).lower() for answer in answers]
    parts = assign(table, topics, random.Random(seed).sample(usable, len(usable)), held_out, split)
    return {part: Rated(answers, ratings).only(sorted(rows)) for part, rows in parts.items()}


def assign(
    table: Table, topics: Sequence[str], rows: Sequence[int], held_out: Collection[str], split: bool
) -> dict[str, list[int]]:
    for prompt in held_out:
        if topic(prompt).lower() not in topics:
            raise QgenError(f"{table.name} has no prompt {prompt!r} to hold out.")
    withheld, given = {topic(prompt).lower() for prompt in held_out}, find(table, ["split"])
    parts: dict[str, list[int]] = {part: [] for part in PARTS}
    for row in rows:
        part = "heldout" if topics[row] in withheld else column_key(given[row]) if given else "train"
        if OTHER_NAMES.get(part, part) not in parts:
            raise QgenError(f"{table.name}, row {row + 1}: the split is {part!r}, not one of {', '.join(PARTS)}.")
        parts[OTHER_NAMES.get(part, part)].append(row)
    for part, share, needed in (("test", 1 / 5 if split else 1, not given), ("val", 1 / 8, not parts["val"])):
        if needed:
            size = round(len(parts["train"]) * share)
            parts[part], parts["train"] = parts["train"][:size], parts["train"][size:]
    return parts


def numbers(cells: Sequence[str], name: str) -> np.ndarray:
    """Ratings, with NaN for the missing. A comma is a decimal mark, as no rating scale runs to thousands."""
    found = np.full(len(cells), np.nan)
    for row, cell in enumerate(cells):
        if column_key(cell) not in MISSING:
            try:
                found[row] = float(cell.replace(",", ".").replace("−", "-"))
            except ValueError:
                found[row] = np.inf
            if not math.isfinite(found[row]):
                raise QgenError(f"{name}, row {row + 1}: the rating {cell[:30]!r} is not a number.")
    return found


def standardised(ratings: np.ndarray, groups: np.ndarray) -> np.ndarray:
    scores = ratings.copy()
    for group in np.unique(groups[~np.isnan(ratings)]):
        members = ratings[groups == group]
        scores[groups == group] = (members - np.nanmean(members)) / (np.nanstd(members) or 1)
    return scores
