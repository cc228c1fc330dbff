"""Questions as plain text, or styled for a terminal."""

import os
import re
from collections.abc import Iterable, Iterator

from qgen.sheets.runs import Paragraph, Run
from qgen.sheets.sheet import Item, Sheet

WIDTH = 88
NARROWEST = 30
MARGIN = " " * 5
BOLD, DIM, ITALIC, FIGURE, ACCENT = "1", "2", "3", "1;4", "36"  # select graphic rendition codes

Piece = tuple[str, str]  # text and its style


def write(sheet: Sheet) -> bytes:
    return _Page(WIDTH, styled=False).write(sheet)


def write_for_terminal(sheet: Sheet) -> bytes:
    import shutil

    width = max(NARROWEST, min(WIDTH, shutil.get_terminal_size().columns - 1))
    # The old Windows console prints the codes instead of obeying them.
    understood = "WT_SESSION" in os.environ if os.name == "nt" else os.environ.get("TERM") != "dumb"
    return _Page(width, styled=understood and not os.environ.get("NO_COLOR")).write(sheet)


class _Page:
    def __init__(self, width: int, styled: bool) -> None:
        self.width = width
        self.styled = styled

    def write(self, sheet: Sheet) -> bytes:
        lines = [*self.wrap([(sheet.title, BOLD)])]
        lines += self.wrap([(sheet.subtitle, DIM)])
        lines.append(self.paint("─" * self.width, DIM))
        if not sheet.items:
            lines += ["", *self.wrap([(sheet.introduction, "")])]
        for item in sheet.items:
            lines += ["", *self.item(item), ""]
        return ("\n".join(lines).rstrip() + "\n").encode()

    def item(self, item: Item) -> Iterator[str]:
        bar = MARGIN + self.paint("│", DIM)
        yield from self.wrap(
            [(item.heading, ACCENT)], self.paint(f"{item.number}.".rjust(len(MARGIN) - 1), ACCENT) + " "
        )
        for extract in item.extracts:
            if extract.caption:
                yield from self.wrap([(f"{extract.caption}:", DIM)], MARGIN)
            for place, paragraph in enumerate(extract.paragraphs):
                if place:
                    yield bar
                yield from self.wrap(self.pieces(paragraph), f"{bar} ", f"{bar} ")
        for gloss in item.glosses:
            yield from self.wrap([(gloss.word, f"{DIM};{ITALIC}"), (f": {gloss.meaning}", DIM)], MARGIN + "  ")
        yield ""
        yield from self.wrap(self.pieces(item.text, BOLD), MARGIN)
        for follow_up in item.follow_ups:
            yield from self.wrap(self.pieces(follow_up), MARGIN + self.paint("  → ", DIM))
        if item.advice:
            yield ""
        for advice in item.advice:
            yield from self.wrap([(f"{advice.label}: ", DIM), *self.pieces(advice.text)], MARGIN, MARGIN + "  ")

    def pieces(self, paragraph: Paragraph, style: str = "") -> Iterator[Piece]:
        for before, run, after in zip((Run(""), *paragraph), paragraph, (*paragraph[1:], Run("")), strict=False):
            if self.styled:
                yield run.text, ";".join(filter(None, [FIGURE if run.marked else style, ITALIC * run.italic]))
            else:
                text = f"_{run.text}_" if run.italic else run.text
                yield "*" * (run.marked > before.marked) + text + "*" * (run.marked > after.marked), ""

    def wrap(self, pieces: Iterable[Piece], first: str = "", rest: str | None = None) -> Iterator[str]:
        """Fill lines. Each word is styled by itself, so that no style leaks into a margin."""
        words = [""]
        for text, style in pieces:
            start, *others = text.split(" ")
            words[-1] += self.paint(start, style)
            words += [self.paint(word, style) for word in others]
        line, used = first + words[0], _length(first + words[0])
        rest = " " * _length(first) if rest is None else rest
        for word in words[1:]:
            if used + 1 + _length(word) > self.width:
                yield line
                line, used = rest + word, _length(rest + word)
            else:
                line, used = f"{line} {word}", used + 1 + _length(word)
        yield line.rstrip()

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.styled and style and text else text


def _length(text: str) -> int:
    return len(re.sub("\x1b.*?m", "", text))
