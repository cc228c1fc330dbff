"""Excel workbooks, through openpyxl, which is slow to import."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell, WriteOnlyCell

from qgen.books.limits import UNPACKED_BYTES
from qgen.creativity.table import Row
from qgen.errors import QgenError

MOST_CELLS = 30_000_000  # empty ones included


def read_sheets(content: bytes, name: str) -> Iterator[Iterator[Row]]:
    """The rows of each visible sheet. A formula gives the value that was saved with it."""
    damaged = QgenError(f"{name} is not a workbook that qgen reads. Save it again as XLSX or CSV.")
    cells = 0

    def rows(sheet: Any) -> Iterator[Row]:
        nonlocal cells
        sheet.reset_dimensions()  # some programs write them wrongly
        try:
            for row in sheet.iter_rows(values_only=True):
                if (cells := cells + len(row) + 1) > MOST_CELLS:
                    break
                yield tuple(row)
        except Exception as error:  # openpyxl passes on whatever its parsers raise
            raise damaged from error
        if cells > MOST_CELLS:
            raise QgenError(f"{name} spans more than {MOST_CELLS:,} cells. Copy the table to a new workbook.")

    try:
        unpacked = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(content)).infolist())
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = (
                openpyxl.load_workbook(io.BytesIO(content), True, data_only=True)
                if unpacked <= UNPACKED_BYTES
                else None
            )
    except Exception as error:
        raise damaged from error
    if book is None:
        raise QgenError(f"{name} unpacks to more than 200 MB. Split it into parts.")
    return (rows(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible")


def write_sheet(rows: Iterable[Row]) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Scores")
    sheet.freeze_panes = "A2"

    def text(value: object) -> Cell:
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", str(value)))
        cell.data_type = "s"  # or a leading = would make a formula
        return cell

    for row in rows:
        sheet.append([text(value) if isinstance(value, str | list | dict) else value for value in row])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
