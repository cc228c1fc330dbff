"""Time `qgen score` on 10,000 different answers, beside a cold run of `qgen` on a novel.

python benchmarks/scoring.py metaphors.csv frankenstein.txt
"""

import argparse
import csv
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ANSWERS = 10_000


def write_answers(source: Path, target: Path, joined: int) -> float:
    """Pair the prompts and responses of `source` anew, since repeats are scored only once. Gives the mean words."""
    with source.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    chance, answers = random.Random(0), set()
    while len(answers) < ANSWERS:
        response = " and ".join(row["response"] for row in chance.sample(rows, joined))
        answers.add((chance.choice(rows)["prompt"], response))
    with target.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("prompt", "response"), *sorted(answers)])
    return sum(len(response.split()) for _, response in answers) / ANSWERS


def seconds(repeats: int, *arguments: object) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "qgen", *map(str, arguments)], check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("answers", type=Path, help="a CSV file with prompt and response columns")
    parser.add_argument("novel", type=Path)
    parser.add_argument("--repeats", type=int, default=3, help="the best of this many runs counts")
    args = parser.parse_args()
    print("| run | seconds |\n|---|--:|")
    print(f"| {args.novel.name}, cold | {seconds(args.repeats, args.novel, '--no-cache'):.2f} |")
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "answers.csv")
        for joined in (1, 4):
            words = write_answers(args.answers, table, joined)
            print(f"| {ANSWERS:,} answers of {words:.0f} words | {seconds(args.repeats, 'score', table):.2f} |")


if __name__ == "__main__":
    main()
