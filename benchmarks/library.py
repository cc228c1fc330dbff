"""Books an hour through `qgen add` and `qgen worker`, each time in a new SQLite database, start-up included."""

import random
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from benchmarks.plan import Plan
from benchmarks.tables import show
from benchmarks.timing import qgen
from qgen.store import books
from qgen.store.database import open_database

GUTENBERG_BOOKS, GUTENBERG_WORDS = 60_000, 60_000  # English books, and the words in each: round assumptions


class Haul(NamedTuple):
    words: int
    hours: float
    stored: int  # bytes


def report(plan: Plan) -> None:
    sizes = {path: path.stat().st_size for path in sorted(plan.library.glob("*.txt"))}
    chosen = sample(sizes, plan.library_mb * 1e6, plan.seed)
    if not chosen:
        raise SystemExit(f"{plan.library} has no text file of at most {plan.library_mb:g} MB.")
    hauls = {workers: measure(chosen, workers, plan.new_home()) for workers in (1, 2)}
    # A small sample leans to short books, so its own count of books would flatter.
    mean = statistics.mean(sizes.values()) * hauls[1].words / sum(sizes[path] for path in chosen)
    print(f"\n{len(chosen)} of the folder's {len(sizes)} books, with {hauls[1].words:,} words.")
    heads = ["workers", "million words an hour", f"books an hour, at the folder's mean of {mean:,.0f} words"]
    rates = {workers: haul.words / haul.hours for workers, haul in hauls.items()}
    show(heads, ((workers, f"{rate / 1e6:.1f}", f"{rate / mean:,.0f}") for workers, rate in rates.items()))
    words = GUTENBERG_BOOKS * GUTENBERG_WORDS
    hours, gigabytes = words / max(rates.values()), words * hauls[1].stored / hauls[1].words / 1e9
    print(
        f"\nAll of Gutenberg, taken as {GUTENBERG_BOOKS:,} English books of {GUTENBERG_WORDS:,} words, would take "
        f"{hours:,.0f} hours on this machine, and {gigabytes:.0f} GB."
    )


def sample(sizes: dict[Path, int], room: float, seed: int) -> list[Path]:
    """Files in a random order, each taken if it still fits."""
    chosen = []
    for path in random.Random(seed).sample(list(sizes), len(sizes)):
        if sizes[path] <= room:
            chosen.append(path)
            room -= sizes[path]
    return chosen


def measure(paths: list[Path], workers: int, home: Path) -> Haul:
    start = time.monotonic()
    qgen(home, "add", *paths)
    with ThreadPoolExecutor(workers) as pool:
        list(pool.map(lambda _: qgen(home, "worker", "--until-done"), range(workers)))
    hours = (time.monotonic() - start) / 3600
    with open_database(f"sqlite:///{home}/qgen.db") as db:
        records, _ = books.search(db)
    if failed := [record.name for record in records if record.status != "ready"]:
        raise SystemExit(f"not read: {', '.join(failed)}")
    return Haul(sum(record.words for record in records), hours, sum(f.stat().st_size for f in home.glob("qgen.db*")))
