"""Books an hour through `qgen add` and `qgen worker`, with one worker and with two, each in a new SQLite database.

    python benchmarks/library.py FOLDER [--books 10]

The rate includes adding the books and starting the workers.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from qgen.store import books
from qgen.store.database import open_database

QGEN = [sys.executable, "-m", "qgen"]


def measure(paths: list[Path], workers: int) -> None:
    with tempfile.TemporaryDirectory() as home:
        url = f"sqlite:///{home}/qgen.db"
        env = os.environ | {"QGEN_HOME": home, "QGEN_DATABASE_URL": url, "QGEN_REDIS_URL": ""}
        start = time.monotonic()
        subprocess.run([*QGEN, "add", *paths], env=env, capture_output=True)
        call = [*QGEN, "worker", "--until-done"]
        for worker in [subprocess.Popen(call, env=env, stderr=subprocess.DEVNULL) for _ in range(workers)]:
            worker.wait()
        hours = (time.monotonic() - start) / 3600
        with open_database(url) as db:
            ready, count = books.search(db, status="ready")
        millions = sum(book.words for book in ready) / 1e6
        megabytes = sum(file.stat().st_size for file in Path(home).glob("qgen.db*")) / 1e6
    figures = f"{count / hours:,.0f} | {millions / hours:,.1f} | {megabytes / millions:.1f}"
    print(f"| {workers} | {count} of {len(paths)} | {figures} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--books", type=int, help="only this many, taken evenly through the folder")
    args = parser.parse_args()
    paths = sorted(args.folder.glob("*.txt"))
    if args.books:
        paths = paths[:: max(1, len(paths) // args.books)][: args.books]
    print(
        "| workers | books ready | books an hour | million words an hour | MB a million words |\n|---|---|---|---|---|"
    )
    for workers in (1, 2):
        measure(paths, workers)


if __name__ == "__main__":
    main()
