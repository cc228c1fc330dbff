"""From typeset lines back to paragraphs and headings."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median, mode

from qgen.books.document import PLAIN, SET_APART, SPACED, Block, heading_rank
from qgen.books.headings import is_finished, is_title, is_titled, numbering

# Ratios to the size of the body text.
LARGER = 1.12
SMALLER = 0.88
PREFIXES = frozenset("be dis for in mis out over pre re to un under up with".split())
BROKEN_WORD = re.compile(r"\b([^\W\d_]+)-\n(?=([^\W\d_]+))")


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    page: int
    left: float
    right: float
    bottom: float
    size: float


@dataclass(frozen=True, slots=True)
class Measure:
    """How the body text is set. Margins are given for even pages, then for odd."""

    size: float
    leading: float
    lefts: tuple[float, ...]
    rights: tuple[float, ...]
    top: float


def typeset_blocks(lines: list[Line]) -> list[Block]:
    lines = with_initials_joined(lines)
    measure = measured(lines)
    groups = [[lines[0]]]
    for before, line in pairwise(lines):
        if starts_block(before, line, measure):
            groups.append([])
        groups[-1].append(line)
    befores = [None, *(group[-1] for group in groups[:-1])]
    spaces = [space_above(before, group[0], measure) for before, group in zip(befores, groups, strict=True)]
    usual = median(spaces)
    sizes = sorted({round(group[0].size) for group in groups if is_large(group[0], measure)}, reverse=True)
    texts = unhyphenated("\n\n".join("\n".join(line.text for line in group) for group in groups)).split("\n\n")
    return [
        Block(text, rank(group[0], space - usual, sizes, measure))
        for text, group, space in zip(texts, groups, spaces, strict=True)
    ]


def body_size(lines: list[Line]) -> float:
    lengths: Counter[float] = Counter()
    for line in lines:
        lengths[round(line.size, 1)] += len(line.text)
    return max(lengths.most_common(1)[0][0], 0.1) if lengths else 1.0


def measured(lines: list[Line]) -> Measure:
    size = body_size(lines)
    steps = [round(a.bottom - b.bottom, 1) for a, b in pairwise(lines) if a.bottom - b.bottom > size / 2]
    sides = [[line for line in lines if line.page % 2 == side] or lines for side in (0, 1)]
    return Measure(
        size,
        sorted(steps)[len(steps) // 5] if steps else size,
        tuple(sorted(line.left for line in side)[len(side) // 10] for side in sides),
        tuple(sorted(line.right for line in side)[len(side) * 9 // 10] for side in sides),
        mode(round(line.bottom) for line in {line.page: line for line in reversed(lines)}.values()),
    )


def with_initials_joined(lines: list[Line]) -> list[Line]:
    """A dropped capital is a line of its own, level with the line that it begins."""
    joined: list[Line] = []
    for line in lines:
        last = joined[-1] if joined else line
        beside = (
            last.page == line.page and last.right <= line.left + line.size and last.bottom < line.bottom + line.size
        )
        if beside and last.size > 1.5 * line.size and re.fullmatch(r"\W?[A-Z]", last.text):
            joined[-1] = Line(last.text + line.text, line.page, last.left, line.right, line.bottom, line.size)
        else:
            joined.append(line)
    return joined


def is_large(line: Line, measure: Measure) -> bool:
    """Whether the line is set as a heading. In a scan's text layer, size alone varies from line to line."""
    if line.size <= measure.size * LARGER:
        return False
    return (
        line.size > 1.3 * measure.size
        or is_titled(line.text)
        or bool(numbering(line.text))
        or not (is_finished(line.text) or len(line.text) > 40)
    )


def starts_block(before: Line, line: Line, measure: Measure) -> bool:
    large = [is_large(each, measure) for each in (before, line)]
    step = before.bottom - line.bottom if before.page == line.page else 0
    if any(large) and not line.text[0].islower():
        return not all(large) or abs(before.size - line.size) > 1 or not 0 < step < 1.6 * line.size
    if line.text[0].islower() and not is_finished(before.text):
        return False
    if step > 1.25 * measure.leading:
        return True
    first_word = (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text)
    short = before.right + first_word + measure.size < measure.rights[before.page % 2]
    indents = [each.left - measure.lefts[each.page % 2] for each in (before, line)]
    if is_finished(before.text) and not line.text[0].islower():
        heading = numbering(line.text)
        return short or indents[1] > max(indents[0], 0) + measure.size / 2 or bool(heading and heading.kind)
    return short and bool(is_title(before.text) or numbering(before.text) or numbering(line.text))


def space_above(before: Line | None, line: Line, measure: Measure) -> float:
    """In lines. A page that was left part empty, or that starts low, counts for it."""
    if before is None:
        return SET_APART
    if before.page == line.page:
        return (before.bottom - line.bottom) / measure.leading
    return (
        1
        + max(measure.top - line.bottom, 0) / measure.leading
        + (3 if is_title(line.text) and not is_finished(line.text) else 0)
    )


def rank(line: Line, extra_space: float, sizes: list[int], measure: Measure) -> int:
    if is_large(line, measure):
        return heading_rank(sizes.index(round(line.size)) + 1)
    return SET_APART if extra_space > 1.5 else SPACED if extra_space > 0.6 else PLAIN


def unhyphenated(text: str) -> str:
    """Join words broken at a line's end. The rest of the book shows which of them have a hyphen of their own."""
    whole = re.sub(r"\b\w+-\n\w+", " ", text).lower()
    words = Counter(re.findall(r"[^\W\d_]+", whole))
    compounds = Counter(re.findall(r"\b([^\W\d_]+)-(?=([^\W\d_]+))", whole))
    leaders = {first for first, _ in compounds} - PREFIXES
    breaks = [(first.lower(), second.lower()) for first, second in BROKEN_WORD.findall(text)]
    # Word processors break lines only at hyphens that are already there.
    hyphenates = sum(first + second in words or not (words[first] or words[second]) for first, second in breaks)

    def mended(found: re.Match[str]) -> str:
        first, second = found[1].lower(), found[2].lower()
        if words[first + second] or compounds[first, second]:
            own = compounds[first, second] > words[first + second]
        else:
            capital = found[2][0].isupper() and not found[1].isupper()
            own = capital or hyphenates * 3 < len(breaks) or (first in leaders and len(second) > 3 and second in words)
        return found[1] + ("-" if own else "")

    return re.sub(r"(?<=\w—)\n(?=\w)", "", BROKEN_WORD.sub(mended, text))
