"""Text that a spreadsheet will show as text."""

FORMULA_SIGNS = ("=", "+", "-", "@")


def as_text(cell: str) -> str:
    """Put an apostrophe before a CSV cell that Excel, Calc or Sheets would run as a formula."""
    return f"'{cell}" if cell.startswith(("\t", "\r")) or cell.lstrip().startswith(FORMULA_SIGNS) else cell
