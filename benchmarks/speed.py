"""Times whole `qgen` processes beside one in which spaCy only parses the same book.

    python benchmarks/speed.py frankenstein.txt --spacy path/to/python-with-en_core_web_sm

Each figure is the median of --runs. Runs take turns, so that all meet the same machine. Linux and macOS only.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SPACY = """
import sys, spacy
nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])
paragraphs = open(sys.argv[1], encoding="utf-8").read().split("\\n\\n")
print(sum(len(doc) for doc in nlp.pipe(" ".join(paragraph.split()) for paragraph in paragraphs)))
"""


def measure(call: list[str], home: str) -> tuple[float, float]:
    """Seconds, and peak memory in MB."""
    start = time.perf_counter()
    process = subprocess.Popen(
        call, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=os.environ | {"QGEN_HOME": home}
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {call}")
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("book", help="a UTF-8 text file")
    parser.add_argument("--spacy", help="a Python that has spaCy and en_core_web_sm")
    parser.add_argument("--chapter", default="1", help="the one to time alone")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    qgen = str(Path(sys.executable).with_name("qgen"))
    calls = {
        "cold": [qgen, args.book],
        "cached": [qgen, args.book],
        "cached, another seed": [qgen, args.book, "--seed", "1"],
        "cached, as DOCX": [qgen, args.book, "--format", "docx"],
        "one chapter, cold": [qgen, args.book, "--chapters", args.chapter, "--no-cache"],
        "sample story, cold": [qgen, str(Path(__file__).parents[1] / "corpora/sample.txt")],
        "--help": [qgen, "--help"],
        "bare interpreter": [sys.executable, "-c", "pass"],
    } | ({"spaCy": [args.spacy, "-c", SPACY, args.book]} if args.spacy else {})
    results: dict[str, list[tuple[float, float]]] = {name: [] for name in calls}
    for _ in range(args.runs):
        with tempfile.TemporaryDirectory() as home:
            for name, call in calls.items():
                results[name].append(measure(call, home))
    for name, runs in results.items():
        seconds, memory = (statistics.median(values) for values in zip(*runs, strict=True))
        print(f"{name:<22}{seconds:7.3f} s{memory:7.0f} MB")


if __name__ == "__main__":
    main()
