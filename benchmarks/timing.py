"""Timing a call, or a whole process."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.plan import ROOT

QGEN = Path(sys.executable).with_name("qgen")


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # at the peak


def seconds(work: Callable[[], object], runs: int = 1) -> float:
    """The median of `runs`."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def environment(home: Path) -> dict[str, str]:
    return os.environ | {"QGEN_HOME": str(home), "PYTHONPATH": str(ROOT)}


def process(call: Sequence[object], home: Path, typed: str = "") -> Cost:
    """Run `call` to its end, with `typed` as its input. A failure ends the section."""
    with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as errors:
        given.write(typed)
        given.seek(0)
        streams = {"stdin": given, "stdout": subprocess.DEVNULL, "stderr": errors}
        start = time.perf_counter()
        child = subprocess.Popen([str(part) for part in call], env=environment(home), **streams)
        _, child.returncode, usage = os.wait4(child.pid, 0)
        elapsed = time.perf_counter() - start
        if child.returncode:
            errors.seek(0)
            raise SystemExit(f"{' '.join(map(str, call))} failed:\n{errors.read()}")
    return Cost(elapsed, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)


def qgen(home: Path, *arguments: object, typed: str = "", runs: int = 1) -> float:
    """The median seconds of a `qgen` process."""
    return statistics.median(process([QGEN, *arguments], home, typed).seconds for _ in range(runs))
