"""A passage as runs of one style each, so that no format has to find the figure or the italics for itself."""

import re
from itertools import groupby
from typing import NamedTuple

# XML cannot hold these, and a terminal would obey them.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_ITALIC = re.compile(r"(?<![^\W_])(?<!_)_(?=[^\s_])([^_\n]+)(?<=\S)_(?!_)")


class Run(NamedTuple):
    text: str
    marked: bool = False
    italic: bool = False


Paragraph = tuple[Run, ...]


def printable(text: str) -> str:
    """`text`, at the same length, with a space for each control character."""
    return _CONTROL.sub(" ", text)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def sentence(text: str) -> Paragraph:
    return tuple(run for paragraph in paragraphs(one_line(text)) for run in paragraph)


def paragraphs(text: str, start: int = 0, end: int = 0) -> tuple[Paragraph, ...]:
    """Split `text`, marking `start` to `end` and reading Gutenberg's _underscores_ as italics."""
    text = printable(text)
    italic: set[int] = set()
    underscores: set[int] = set()
    for match in _ITALIC.finditer(text):
        italic.update(range(*match.span(1)))
        underscores.update((match.start(), match.end() - 1))

    def runs(line: re.Match[str]) -> Paragraph:
        shown = (at for at in range(*line.span()) if at not in underscores)
        styled = groupby(shown, lambda at: (start <= at < end, at in italic))
        return tuple(Run("".join(text[at] for at in places), *style) for style, places in styled)

    return tuple(map(runs, re.finditer(r"\S(?:.*\S)?", text)))
