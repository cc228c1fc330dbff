"""What `qgen train` and `qgen evaluate` do for answers. Each returns its measurements."""

import json
from collections.abc import Collection
from pathlib import Path
from typing import Any

from qgen.books.load import fetch
from qgen.creativity.columns import RESPONSES, TEXTS, Columns, find, require
from qgen.creativity.dsi import dsi
from qgen.creativity.scorer import load_scorer
from qgen.creativity.tables import read_table
from qgen.errors import QgenError
from qgen.training.creativity.measures import FEWEST, correlation, measure_parts, measure_robustness
from qgen.training.creativity.ratings import numbers, read_ratings
from qgen.training.creativity.tuning import Search, save_scorer, tune


def train_on_ratings(
    source: str, columns: Columns, held_out: Collection[str], within: str | None, search: Search, folder: Path
) -> dict[str, Any]:
    parts = read_ratings(read_table(*fetch(source), columns.names), columns, held_out, within, search.seed)
    scorer, trials = tune(parts, search)
    save_scorer(scorer, folder)
    sizes = {part: len(rated.answers) for part, rated in parts.items()}
    results = {"base": search.base, "answers": sizes, "trials": trials, **measure_parts(scorer, parts)}
    (folder / "results.json").write_text(json.dumps(results, indent=2) + "\n", "utf-8")
    return results


def evaluate_ratings(source: str, columns: Columns, model: Path | None, with_dsi: bool) -> dict[str, Any]:
    """On the test and held-out rows of a table with a `split` column, and on every row of any other."""
    table, scorer = read_table(*fetch(source), columns.names), load_scorer(model)
    parts = read_ratings(table, columns, split=False)
    if len(parts["test"].answers) < FEWEST:
        raise QgenError(f"{table.name} has fewer than {FEWEST} rated answers to test on.")
    results = measure_parts(scorer, parts, with_dsi)
    return results if model else results | {"robustness": measure_robustness(scorer, parts["test"].answers)}


def evaluate_dsi(source: str, columns: Columns) -> dict[str, Any]:
    """Against the table's `dsi` column, and its ratings if it has any."""
    table = read_table(*fetch(source), columns.names)
    reference = numbers(find(table, (), "dsi") or [], table.name)
    found = dsi(require(table, TEXTS + RESPONSES, columns.response, "--response-column"))
    ratings = find(table, ["rating"], columns.rating)
    gaps = [abs(ours - theirs) for ours, theirs in zip(found, reference, strict=True) if ours and theirs > 0]
    return {
        "texts": len(found),
        "r_reference": correlation(found, reference),
        "largest_difference": max(gaps, default=None),
        "r_rating": correlation(found, numbers(ratings, table.name)) if ratings else None,
    }
