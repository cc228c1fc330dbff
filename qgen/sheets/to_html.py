"""Questions as one printable page, with no script and nothing to fetch."""

from qgen.sheets.markup import fill
from qgen.sheets.sheet import Sheet


def write(sheet: Sheet) -> bytes:
    return fill("sheet.html", sheet=sheet)
