"""Questions as plain text, or styled for a terminal."""

from collections.abc import Iterator

from qgen.sheets.runs import Paragraph
from qgen.sheets.sheet import Item, Sheet
from qgen.sheets.terminal import ACCENT, BOLD, DIM, ITALIC, Screen

MARGIN = " " * 5
PLAIN = Screen()


def write(sheet: Sheet, screen: Screen = PLAIN) -> bytes:
    lines = [*screen.wrap([(sheet.title, BOLD)]), *screen.wrap([(sheet.subtitle, DIM)])]
    lines.append(screen.paint("─" * screen.width, DIM))
    if not sheet.items:
        lines += ["", *screen.wrap([(sheet.introduction, "")])]
    for item in sheet.items:
        lines += ["", *_item(item, screen), ""]
    return ("\n".join(lines).rstrip() + "\n").encode()


def quoted(paragraphs: tuple[Paragraph, ...], screen: Screen, margin: str = MARGIN) -> Iterator[str]:
    """A passage, beside a bar."""
    bar = margin + screen.paint("│", DIM)
    for place, paragraph in enumerate(paragraphs):
        if place:
            yield bar
        yield from screen.wrap(screen.pieces(paragraph), f"{bar} ", f"{bar} ")


def _item(item: Item, screen: Screen) -> Iterator[str]:
    number = screen.paint(f"{item.number}. ".rjust(len(MARGIN)), f"{BOLD};{ACCENT}")
    yield from screen.wrap([(item.heading, ACCENT)], number)
    for extract in item.extracts:
        if extract.caption:
            yield from screen.wrap([(f"{extract.caption}:", DIM)], MARGIN)
        yield from quoted(extract.paragraphs, screen)
    for gloss in item.glosses:
        yield from screen.wrap([(gloss.word, f"{DIM};{ITALIC}"), (f": {gloss.meaning}", DIM)], MARGIN + "  ")
    yield ""
    yield from screen.wrap(screen.pieces(item.text, BOLD), MARGIN)
    for follow_up in item.follow_ups:
        yield from screen.wrap(screen.pieces(follow_up), MARGIN + screen.paint("  → ", DIM))
    if item.advice:
        yield ""
    for advice in item.advice:
        yield from screen.wrap([(f"{advice.label}: ", DIM), *screen.pieces(advice.text)], MARGIN, MARGIN + "  ")
