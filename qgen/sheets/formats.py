"""The formats that questions can be written in."""

import os
from typing import NamedTuple


class Format(NamedTuple):
    suffix: str
    media_type: str

    @property
    def binary(self) -> bool:
        """Whether it would be noise in a terminal."""
        return self.suffix in (".docx", ".zip")


FORMATS = {
    "text": Format(".txt", "text/plain; charset=utf-8"),
    "markdown": Format(".md", "text/markdown; charset=utf-8"),
    "json": Format(".json", "application/json"),
    "csv": Format(".csv", "text/csv; charset=utf-8"),
    "html": Format(".html", "text/html; charset=utf-8"),
    "docx": Format(".docx", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"),
    "qti": Format(".zip", "application/zip"),
}
_BY_SUFFIX = {format.suffix: name for name, format in FORMATS.items()} | {
    ".htm": "html",
    ".markdown": "markdown",
    ".qti": "qti",
}


def format_of(file: str | os.PathLike[str]) -> str | None:
    """The format that a file's name asks for."""
    return _BY_SUFFIX.get(os.path.splitext(file)[1].lower())
