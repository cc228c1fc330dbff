"""Plain text, however its paragraphs are set out."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from statistics import median_low

from qgen.books.document import PLAIN, SET_APART, Block, lines_of, tidy, visible
from qgen.books.headings import is_finished, is_title, numbering

SAMPLE_LINES = 4000

Break = Callable[[str, str], bool]  # whether a paragraph ends between two lines


def text_blocks(text: str) -> list[Block]:
    lines = [line.rstrip() for line in lines_of(visible(without_folios(text)) + " ")]
    spaced = list(paragraphs(lines, paragraph_break(lines)))
    if not spaced:
        return []
    # Weighted by length, so that a long contents list does not set the standard.
    usual = median_low(
        [gap for gap, text in spaced if len(text) > 200] or [min(gap for gap, _ in spaced[1:] or spaced)]
    )
    ranks = [SET_APART, *(min(max(PLAIN + gap - usual, PLAIN), SET_APART) for gap, _ in spaced[1:])]
    blocks = [Block(text, rank) for (_, text), rank in zip(spaced, ranks, strict=True)]
    if is_double_spaced([gap for gap, _ in spaced[1:]], blocks):
        return text_blocks(re.sub(r"\n(\n+)", r"\1", "\n".join(lines)))
    return blocks


def without_folios(text: str) -> str:
    """Text that was taken from a PDF has a page number above each form feed."""
    if "\f" not in text:
        return text
    parts = (page.rstrip().rpartition("\n") for page in text.split("\f"))
    return "".join(f"{page}\n\n" if foot.strip().isdigit() else f"{page}{end}{foot}\n" for page, end, foot in parts)


def is_double_spaced(gaps: list[int], blocks: list[Block]) -> bool:
    if not gaps or min(gaps) == 0:
        return False
    is_narrow = all(len(block.text) < 100 and "\n" not in block.text for block in blocks)
    return (is_narrow and 2 not in gaps and gaps.count(1) > gaps.count(3) > 0.1 * len(gaps)) or is_cut_into_lines(
        blocks
    )


def is_cut_into_lines(blocks: list[Block]) -> bool:
    """Whether each wrapped line stands as a paragraph, as in double-spaced text."""
    cuts = sum(
        block.text[0].islower() and 30 < len(before.text) < 130 and not is_finished(before.text)
        for before, block in pairwise(blocks)
    )
    return cuts > max(2, len(blocks) * 0.3)


def paragraphs(lines: list[str], breaks: Break | None) -> Iterator[tuple[int, str]]:
    """Each paragraph, with the number of blank lines above it."""
    gap = 0
    held: list[str] = []
    for line in [*lines, ""]:
        if held and (not line or (breaks and breaks(held[-1], line))):
            yield gap, tidy("\n".join(held))
            gap, held = 0, []
        if line:
            held.append(line)
        else:
            gap += 1


def paragraph_break(lines: list[str]) -> Break | None:
    """What parts this text's paragraphs, if blank lines alone do not."""
    middle = max(0, len(lines) - SAMPLE_LINES) // 2
    sample = lines[middle : middle + SAMPLE_LINES]
    joined = [(line, after) for line, after in pairwise(sample) if line and after]
    blank_breaks = sum(bool(line) and not after for line, after in pairwise(sample[:-1]))
    length = sum(len(line) for line, _ in joined)
    if not length or length < 0.3 * sum(map(len, sample[:-1])):
        return None
    if sum(len(line) for line, _ in joined if is_finished(line)) > 0.7 * length:
        return lambda line, after: True
    margin = min(indent(line) for line, _ in joined)
    width = sorted(len(line) for line, _ in joined)[len(joined) * 9 // 10]

    def indented(line: str, after: str) -> bool:
        return indent(after) > margin or beside_heading(line, after, width)

    def stops_short(line: str, after: str) -> bool:
        room = width - len(line) - len(after.split(maxsplit=1)[0])
        return (room > 4 and is_finished(line) and not after.lstrip()[0].islower()) or beside_heading(
            line, after, width
        )

    if sum(indent(after) > margin == indent(line) and is_finished(line) for line, after in joined) > blank_breaks:
        return indented
    wrapped = sum(after.lstrip()[0].islower() for _, after in joined) > 0.3 * len(joined)
    return stops_short if wrapped and sum(stops_short(*pair) for pair in joined) > 2 * blank_breaks else None


def indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def beside_heading(line: str, after: str, width: int) -> bool:
    """Whether either of two lines is a heading with no blank line to set it off."""
    line, after = line.strip(), after.strip()
    if len(line) < 0.7 * width and (numbering(line) or (is_title(line) and not after[0].islower())):
        return True
    if len(after) > 0.8 * width:
        return False
    if (found := numbering(after)) and found.kind:
        return is_finished(line) or len(line) < 0.7 * width
    return is_finished(line) and is_title(after) and not is_finished(after)
