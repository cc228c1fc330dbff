"""A user's table, and the same again with more columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

Row = tuple[Any, ...]


@dataclass(frozen=True, slots=True)
class Table:
    """Rows as wide as their header. Cells from a workbook keep their types."""

    name: str
    header: tuple[str, ...]
    rows: tuple[Row, ...]

    def beside(self, header: Sequence[str], rows: Sequence[Row]) -> "Table":
        """With more columns. An old one of the same name, such as a user's own ratings, is renamed and kept."""
        taken = {*self.header, *header}
        old = [unused(f"{name}_input", taken) if column_key(name) in header else name for name in self.header]
        return Table(self.name, (*old, *header), tuple(a + b for a, b in zip(self.rows, rows, strict=True)))


def column_key(name: object) -> str:
    return " ".join(str(name).casefold().split())


def unused(name: str, taken: set[str]) -> str:
    """`name`, numbered if it is taken. The result is then taken too."""
    found, number = name, 1
    while found in taken:
        found = f"{name}_{(number := number + 1)}"
    taken.add(found)
    return found
