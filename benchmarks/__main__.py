"""Times qgen on every interface, and prints Markdown tables. Linux and macOS only."""

import argparse
import compileall
import multiprocessing
import os
import platform
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.plan import ROOT, Plan
from qgen import settings

SECTIONS = {
    "command": "each feature from the command line",
    "python": "each feature from Python",
    "service": "each feature over HTTP",
    "formats": "each input and output format, on all three",
    "load": "many readers at once",
    "reading": "the steps from a file to its sentences",
    "scoring": "10,000 answers",
    "scanner": "its share of the processor's int8 peak",
    "library": "books an hour",
    "targets": "qgen beside spaCy, the paper's recipe and a bare interpreter",
}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description=__doc__,
        epilog="sections:\n" + "\n".join(f"  {name:<10}{subject}" for name, subject in SECTIONS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("data", type=Path, metavar="DATA", help="the data folder (see docs/training.md)")
    parser.add_argument("sections", nargs="*", metavar="SECTION", help="(default: all)")
    parser.add_argument("--spacy", metavar="PYTHON", help="a Python that has spaCy and en_core_web_sm")
    parser.add_argument("--novel", type=Path, help="in UTF-8 text (default: DATA/books/frankenstein.txt)")
    parser.add_argument("--epic", type=Path, help="in UTF-8 text (default: DATA/books/war-and-peace.txt)")
    parser.add_argument("--library", type=Path, metavar="FOLDER", help="of text files (default: DATA/novels)")
    parser.add_argument("--library-mb", type=float, default=1, help="how much of it to sample (default: 1)")
    parser.add_argument("--seed", type=int, default=0, help="of that sample")
    parser.add_argument("--runs", type=int, default=3, help="for each median (default: 3)")
    parser.add_argument("--seconds", type=float, default=8, help="for each load over HTTP (default: 8)")
    args = parser.parse_intermixed_args()
    if unknown := set(args.sections) - set(SECTIONS):
        parser.error(f"no section is called {min(unknown)}")
    return args


def main() -> None:
    args, start = arguments(), time.monotonic()
    print(f"{settings.cores()} cores, {platform.platform()}, Python {platform.python_version()}", flush=True)
    # pip compiles what it installs, spaCy included. A clone may never have been, under PYTHONDONTWRITEBYTECODE.
    compileall.compile_dir(ROOT / "qgen", quiet=1)
    # The user's own database and key must play no part.
    for setting in ("QGEN_DATABASE_URL", "QGEN_REDIS_URL", "QGEN_API_KEY"):
        os.environ.pop(setting, None)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["QGEN_HOME"] = scratch
        plan = Plan(
            data=args.data,
            story=ROOT / "corpora/sample.txt",
            novel=args.novel or args.data / "books/frankenstein.txt",
            epic=args.epic or args.data / "books/war-and-peace.txt",
            library=args.library or args.data / "novels",
            library_mb=args.library_mb,
            seed=args.seed,
            spacy=args.spacy,
            runs=args.runs,
            seconds=args.seconds,
            scratch=Path(scratch),
        )
        failed = []
        for name in [name for name in SECTIONS if name in args.sections or not args.sections]:
            print(f"\n## {name.capitalize()}: {SECTIONS[name]}", flush=True)
            # A child's peak memory starts from its parent's, so models loaded by one section must not stay.
            section = multiprocessing.get_context("spawn").Process(target=plan.report, args=(name,))
            section.start()
            section.join()
            failed += [name] if section.exitcode else []
    print(f"\nThis took {time.monotonic() - start:.0f} s.")
    sys.exit(f"failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
