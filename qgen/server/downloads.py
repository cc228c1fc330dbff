"""Replies that are files."""

import io
import re
from collections.abc import Mapping
from functools import partial
from typing import Literal

from flask import Response, send_file

from qgen.questions.question import QuestionSet
from qgen.server.safety import SHEET_POLICY
from qgen.server.state import service
from qgen.sheets.formats import FORMATS
from qgen.sheets.render import render

Format = Literal["text", "markdown", "json", "csv", "html", "docx", "qti"]
SHEET_TYPES = [format.media_type for format in FORMATS.values()]


def sheet_file(
    questions: QuestionSet,
    format: Format,
    *,
    guide: bool,
    large_print: bool,
    title: str | None = None,
    notes: Mapping[str, str] | None = None,
) -> Response:
    write = partial(render, questions, format, guide=guide, large_print=large_print, title=title, notes=notes)
    content = service().errands.run(write) if FORMATS[format].binary else write()
    stem = f"{(title or questions.book.title or 'questions')[:60]} {'guide' if guide else 'handout'}"
    response = download(content, stem, *FORMATS[format], attach=format not in ("html", "json", "text"))
    response.headers["Content-Security-Policy"] = SHEET_POLICY
    return response


def download(content: bytes, stem: str, suffix: str, media_type: str, *, attach: bool = True) -> Response:
    name = "-".join(re.findall(r"\w+", stem.lower())) + suffix
    response = send_file(io.BytesIO(content), as_attachment=attach, download_name=name, conditional=False)
    response.content_type = media_type
    del response.headers["Cache-Control"]
    return response
