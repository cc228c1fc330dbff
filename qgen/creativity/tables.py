"""Reads and writes tables: CSV with any common separator, Excel workbooks, JSON and JSON Lines."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

import msgspec

from qgen.books.formats.decoding import decode
from qgen.books.limits import Unreadable
from qgen.cells import as_text
from qgen.creativity.answers import MOST_ANSWERS
from qgen.creativity.columns import RESPONSES, TEXTS
from qgen.creativity.table import Row, Table, column_key, unused
from qgen.errors import QgenError, UsageError

SEPARATORS = "\t,;|"  # a table of one column is read by tabs, so that its commas stay
HEADER_WITHIN = 30  # rows
MOST_CELLS = 20_000_000
JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"|\s*\[\s*[\["]')
FENCED = re.compile(r"```[^\n]*\n(.*)```", re.DOTALL)  # as a chatbot or a Markdown page gives data
HARMLESS = re.compile(r"[-+]*[\d.,]*(?:[eE][-+]?\d+)?%?")  # a number or a dash, which no spreadsheet runs


def read_table(content: bytes, name: str, named: Sequence[str] = ()) -> Table:
    """The rows under the header, less empty ones. `named` are columns to expect besides the usual ones."""
    known = {*RESPONSES, *TEXTS, *map(column_key, named)}

    def likeliest(rows: Iterable[Row]) -> tuple[bool, bool, int]:
        """For the likeliest header: whether it has a known name, whether it has several cells, and minus its index."""
        first = enumerate(islice(rows, HEADER_WITHIN))
        marks = ((not known.isdisjoint(map(column_key, row)), sum(map(filled, row)) > 1, -at) for at, row in first)
        return max(marks, default=(False, False, 0))

    if is_workbook := content.startswith(b"PK\x03\x04"):
        from qgen.creativity.workbooks import read_sheets

        sheets = (within_limits(sheet, name) for sheet in read_sheets(content, name))
        rows = max(sheets, key=lambda sheet: (likeliest(sheet)[0], bool(sheet)), default=[])
    elif JSON.match(text := text_of(content, name)):
        rows = within_limits(json_rows(text, name), name)
    else:
        opening = list(io.StringIO(text[:100_000], newline=""))
        separator = max(SEPARATORS, key=lambda mark: likeliest(map(tuple, csv.reader(opening, delimiter=mark)))[:2])
        rows = within_limits(split(text, separator, name), name)
    return under_header(rows[-likeliest(rows)[2] :], name, spills=not is_workbook)


def text_of(content: bytes, name: str) -> str:
    with suppress(Unreadable):
        if "\0" not in (text := decode(content)):
            return fenced[1] if (fenced := FENCED.fullmatch(text.strip())) else text
    raise QgenError(f"{name} is not a table that qgen reads. Save it as CSV in UTF-8, or as XLSX without a password.")


def split(text: str, separator: str, name: str) -> Iterator[Row]:
    lines = list(io.StringIO(text, newline=""))
    reader, done = csv.reader(lines, delimiter=separator), 0
    try:
        for row in reader:
            if reader.line_num > done + 1:
                # Either a cell holds line breaks, or an unclosed quotation mark has swallowed the next rows.
                next(csv.reader(lines[done : reader.line_num], delimiter=separator, strict=True))
            done = reader.line_num
            yield tuple(row)
    except csv.Error as error:
        raise QgenError(
            f"{name}, line {done + 1}: {error}. Look for a stray quotation mark, or save the table as XLSX."
        ) from None


def json_rows(text: str, name: str) -> Iterator[Row]:
    try:
        if text.lstrip().startswith("["):
            records = msgspec.json.decode(text, type=list[dict[str, Any]])
        else:
            records = msgspec.json.Decoder(dict[str, Any]).decode_lines(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise QgenError(f"{name} is neither a JSON array of objects nor JSON Lines, one to a line: {error}.") from None
    header = tuple(dict.fromkeys(key for record in records for key in record))
    yield header
    yield from (tuple(map(record.get, header)) for record in records)


def filled(cell: object) -> bool:
    return cell is not None and bool(str(cell).strip())


def within_limits(rows: Iterable[Row], name: str) -> list[Row]:
    """The rows that hold anything."""
    kept, widest = [], 0
    for row in rows:
        if any(map(filled, row)):
            kept.append(row)
            widest = max(widest, len(row))
            if len(kept) > MOST_ANSWERS + HEADER_WITHIN or len(kept) * widest > MOST_CELLS:
                raise QgenError(f"{name} has over {MOST_ANSWERS:,} rows or {MOST_CELLS:,} cells. Split it into parts.")
    return kept


def under_header(rows: list[Row], name: str, spills: bool) -> Table:
    """`spills`: a separator typed in a cell can push its text into the next, as in CSV."""
    if len(rows) < 2:
        raise QgenError(f"{name} needs a row of column names, and rows under it.")
    widths = [max(at for at, cell in enumerate(row, 1) if filled(cell)) for row in rows]
    for number, (row, width) in enumerate(zip(rows, widths, strict=True)):
        if spills and width > len(rows[0]):
            raise QgenError(
                f"{name}: row {number} under the header has too many cells, from {row[len(rows[0])][:30]!r} "
                "on. Put quotation marks around a cell that holds the separator."
            )
    margin, width = min(next(at for at, cell in enumerate(row) if filled(cell)) for row in rows), max(widths)
    header, *body = (row[margin:width] + (None,) * (width - len(row)) for row in rows)
    return Table(name, tuple("" if cell is None else str(cell) for cell in header), tuple(body))


def write_table(table: Table, format: str) -> bytes:
    """As csv, json or xlsx. No spreadsheet will run a cell as a formula."""
    if format == "json":
        taken: set[str] = set()
        keys = [unused(name or "column", taken) for name in table.header]
        return (
            msgspec.json.format(msgspec.json.encode([dict(zip(keys, row, strict=True)) for row in table.rows])) + b"\n"
        )
    if format == "xlsx":
        from qgen.creativity.workbooks import write_sheet

        return write_sheet([table.header, *table.rows])
    if format != "csv":
        raise UsageError(f"a table can be written as csv, json or xlsx, not {format}.")
    out = io.StringIO()
    csv.writer(out).writerows(map(inert, row) for row in (table.header, *table.rows))
    return out.getvalue().encode()


def inert(cell: object) -> object:
    return as_text(cell) if isinstance(cell, str) and not HARMLESS.fullmatch(cell.strip(" ")) else cell
