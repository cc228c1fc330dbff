"""Filling and styling lines of text. It does this without rich, whose import would be much of a cached run."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from qgen.sheets.runs import Paragraph, Run

WIDTH = 88
NARROWEST = 30
BOLD, DIM, ITALIC, FIGURE, ACCENT = "1", "2", "3", "1;4", "36"  # select graphic rendition codes

Piece = tuple[str, str]  # text and its style


class Screen(NamedTuple):
    """Where text is going. The default is a file or a pipe."""

    width: int = WIDTH
    styled: bool = False

    def pieces(self, paragraph: Paragraph, style: str = "") -> Iterator[Piece]:
        """Unstyled, the figure stands between asterisks."""
        for before, run, after in zip((Run(""), *paragraph), paragraph, (*paragraph[1:], Run("")), strict=False):
            if self.styled:
                yield run.text, ";".join(filter(None, [FIGURE if run.marked else style, ITALIC * run.italic]))
            else:
                text = f"_{run.text}_" if run.italic else run.text
                yield "*" * (run.marked > before.marked) + text + "*" * (run.marked > after.marked), ""

    def wrap(self, pieces: Iterable[Piece], first: str = "", rest: str | None = None) -> Iterator[str]:
        """Lines that begin with the margin `first`, and then with `rest` or as many spaces."""
        rest = " " * _length(first) if rest is None else rest
        line, room = first, self.width - _length(first)
        for place, (gap, word) in enumerate(self._words(pieces)):
            if place and _length(gap + word) > room:
                yield line
                line, room, gap = rest, self.width - _length(rest), ""
            line, room = line + gap + word, room - _length(gap + word)
        yield line.rstrip()

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.styled and style and text else text

    def _words(self, pieces: Iterable[Piece]) -> Iterator[tuple[str, str]]:
        """Each word with the space before it, styled apart so that no style leaks into a margin."""
        gap = word = ""
        for text, style in pieces:
            start, *others = text.split(" ")
            word += self.paint(start, style)
            for other in others:
                yield gap, word
                gap, word = self.paint(" ", style), self.paint(other, style)
        yield gap, word


def terminal_screen() -> Screen:
    import shutil

    width = max(NARROWEST, min(WIDTH, shutil.get_terminal_size().columns - 1))
    # The old Windows console prints the codes instead of obeying them.
    understood = "WT_SESSION" in os.environ if os.name == "nt" else os.environ.get("TERM") != "dumb"
    return Screen(width, styled=understood and not os.environ.get("NO_COLOR"))


def _length(text: str) -> int:
    return len(re.sub("\x1b.*?m", "", text))
