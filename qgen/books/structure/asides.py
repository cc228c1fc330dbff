"""Removing what interrupts a story: captions, notes, ornaments and page numbers.

A paragraph is parted where something is taken out of it, so that no quotation can join words that the file does not.
"""

import re
from collections.abc import Iterator

from qgen.books.document import PLAIN, SET_APART, Block, tidy
from qgen.books.headings import is_finished, numbering

BRACKETED = re.compile(
    r"\[ ?(?:illustrations?|picture|image|frontispiece|decoration|plate|map(?=[:\]])|footnote|sidenote|note(?=:)"
    r"|(?:transcriber|editor|translator|redactor)\S{0,2} notes?|p(?:g|age)\.? ?\d+(?=\])|blank page)\b",
    re.IGNORECASE,
)
BRACKET = re.compile(r"[\[\]]")
LONGEST_ASIDE = 25  # blocks
NOTE = re.compile(
    r"(?:\[(?:\d{1,4}|[A-Z]|\*+)\]|\{\d{1,4}[a-z]?\}|\(\*+\d*\)|[†‡])\s?\S|\[\*|footnotes?:?$", re.IGNORECASE
)
STARRED_NOTE = re.compile(r"\*{1,3} ?[^*\s][^*]*")
STAR = re.compile(r"[^\s*] ?\*")
LETTER_OR_DIGIT = re.compile(r"[^\W_]")
PAGE_NUMBER = re.compile(r"\W{0,2}(?:page )?\d{1,4}\W{0,2}", re.IGNORECASE)


def without_asides(blocks: list[Block]) -> list[Block]:
    # Some editions number the paragraphs of the story itself in this way.
    noted = sum(len(block.text) for block in blocks if NOTE.match(block.text))
    has_notes = noted < 0.5 * sum(len(block.text) for block in blocks)
    kept: list[Block] = []
    rank = PLAIN
    for block in without_brackets(blocks):
        # The space above a picture or an ornament belongs to the heading beneath it.
        rank = max(rank, block.rank)
        if LETTER_OR_DIGIT.search(block.text) and not (has_notes and is_note(block.text, kept)):
            kept.append(block if rank == block.rank else Block(block.text, rank))
            rank = PLAIN
        elif block.rank > SET_APART:
            rank = PLAIN
    return without_page_numbers(kept)


def is_note(text: str, earlier: list[Block]) -> bool:
    if text[0] == "*" and STARRED_NOTE.fullmatch(text):
        return any("*" in block.text and STAR.search(block.text[-5000:]) for block in earlier[-12:])
    return bool(NOTE.match(text))


def without_brackets(blocks: list[Block]) -> Iterator[Block]:
    """The blocks without bracketed captions and notes, each of which leaves an empty block."""
    index = offset = 0
    while index < len(blocks):
        block = blocks[index]
        opening = BRACKETED.search(block.text, offset)
        if not opening:
            yield Block(tidy(block.text[offset:])) if offset else block
            index, offset = index + 1, 0
            continue
        yield Block(tidy(block.text[offset : opening.start()]), block.rank)
        last, offset = closing(blocks, index, opening.start())
        # A chapter's heading is sometimes part of the picture above it.
        if last > index and (found := numbering(heading := tidy(blocks[last].text[: offset - 1]))) and found.word:
            yield Block(heading, blocks[last].rank)
        index = last


def closing(blocks: list[Block], index: int, offset: int) -> tuple[int, int]:
    """The block and the offset just past the bracket that closes this one, or past its block if none does."""
    depth = 0
    for last in range(index, min(index + LONGEST_ASIDE, len(blocks))):
        for bracket in BRACKET.finditer(blocks[last].text, offset if last == index else 0):
            depth += 1 if bracket[0] == "[" else -1
            if not depth:
                return last, bracket.end()
    return index, len(blocks[index].text)


def without_page_numbers(blocks: list[Block]) -> list[Block]:
    """Numbers on their own are pages, not chapters, if many of them fall in the middle of a sentence."""
    numbers = {at for at, block in enumerate(blocks[:-1]) if at and PAGE_NUMBER.fullmatch(block.text)}
    inside = sum(not is_finished(blocks[at - 1].text) and blocks[at + 1].text[0].islower() for at in numbers)
    if inside <= 0.25 * len(numbers):
        return blocks
    return [block for at, block in enumerate(blocks) if at not in numbers]
