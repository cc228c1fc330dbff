"""A progress bar on standard error, shown only to a person at a terminal."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TYPE_CHECKING

from qgen.progress import Progress, silent

if TYPE_CHECKING:
    import rich.progress


@contextmanager
def progress_bar() -> Iterator[Progress]:
    with ExitStack() as stack:

        @cache  # rich is imported at the first report, so that a cached run never pays for it
        def bar() -> "rich.progress.Progress":
            from rich.console import Console
            from rich.progress import Progress as Bar

            shown = stack.enter_context(Bar(console=Console(stderr=True), transient=True, redirect_stdout=False))
            shown.add_task("")
            return shown

        def report(stage: str, done: int, total: int) -> None:
            bar().update(bar().task_ids[0], description=stage, completed=done, total=total)

        yield report if sys.stderr.isatty() else silent
