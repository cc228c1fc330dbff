"""Printing results as Markdown."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

Timings = dict[str, float]  # seconds, by what was done


def show(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print each row as soon as it is measured."""
    print(f"\n| {' | '.join(heads)} |\n|---|{'--:|' * (len(heads) - 1)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def show_by_book(books: Sequence[Path], measure: Callable[[Path], Timings]) -> None:
    columns = [measure(book) for book in books]
    rows = ([name, *(duration(column[name]) for column in columns)] for name in columns[0])
    show(["", *(book.name for book in books)], rows)


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s" if seconds >= 10 else f"{seconds:.2f} s"
    return f"{1000 * seconds:.0f} ms" if seconds >= 0.01 else f"{1000 * seconds:.1f} ms"
