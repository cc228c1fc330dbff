"""`qgen score` on one answer and on 10,000 different ones, beside a cold run of `qgen` on a novel."""

import csv
import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks.plan import Plan
from benchmarks.tables import duration, show
from benchmarks.timing import qgen

ANSWERS = 10_000


def report(plan: Plan) -> None:
    show(["whole process", "time"], rows(plan))


def rows(plan: Plan) -> Iterator[tuple[str, str]]:
    table = plan.scratch / "answers.csv"
    for count, joined in ((1, 1), (ANSWERS, 1), (ANSWERS, 4)):
        words = write_answers(plan.data / "creativity/metaphors.csv", table, count, joined)
        yield f"{count:,} × {words:.0f} words", duration(qgen(plan.scratch, "score", table))
    yield f"questions on {plan.novel.name}, cold", duration(qgen(plan.new_home(), plan.novel))


def write_answers(source: Path, target: Path, count: int, joined: int) -> float:
    """Pair the prompts and responses of `source` anew, since repeats are scored only once. Gives the mean words."""
    with source.open(encoding="utf-8", newline="") as file:
        rated = list(csv.DictReader(file))
    chance, answers = random.Random(0), set()
    while len(answers) < count:
        response = " and ".join(row["response"] for row in chance.sample(rated, joined))
        answers.add((chance.choice(rated)["prompt"], response))
    with target.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("prompt", "response"), *sorted(answers)])
    return sum(len(response.split()) for _, response in answers) / count
