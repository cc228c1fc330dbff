"""Writing a set of questions in any format. A format's code is imported only when it is asked for."""

from collections.abc import Mapping
from importlib import import_module

import msgspec

from qgen.errors import UsageError
from qgen.questions.question import QuestionSet
from qgen.sheets.formats import FORMATS


def render(
    questions: QuestionSet,
    format: str,
    *,
    guide: bool = False,
    large_print: bool = False,
    title: str | None = None,
    notes: Mapping[str, str] | None = None,
    terminal: bool = False,
) -> bytes:
    """The handout, or with `guide` the teacher's copy, which also shows the `notes` (by question id).

    With `terminal`, text is styled and fitted to the window.
    """
    if format not in FORMATS:
        raise UsageError(f"there is no format called {format!r}. Choose from {', '.join(FORMATS)}.")
    if format == "json":
        return msgspec.json.format(msgspec.json.encode(questions), indent=2) + b"\n"

    from qgen.sheets.sheet import lay_out
    from qgen.sheets.terminal import terminal_screen

    sheet = lay_out(questions, guide=guide, large_print=large_print, title=title, notes=notes or {})
    writer = import_module(f"qgen.sheets.to_{format}")
    return writer.write(sheet, terminal_screen()) if terminal and format == "text" else writer.write(sheet)
