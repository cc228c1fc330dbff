"""A work's blocks, with what is known of each on its own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from qgen.books.document import PLAIN, SET_APART, SPACED, STYLED, Block
from qgen.books.headings import (
    LONGEST_HEADING,
    Numbering,
    Role,
    is_date,
    is_finished,
    is_title,
    is_titled,
    named_role,
    numbering,
)

SPACED_WORD = re.compile(r"C H A P(?: T E R)?|P A R T|B O O K")


@dataclass(frozen=True, slots=True)
class Heading:
    """A place where the work divides."""

    start: int  # the index of its first block
    end: int  # and of the first block after it
    text: str
    role: Role
    number: int | None = None
    word: str = ""  # "Letter", for a series other than the book's main one


class Body:
    def __init__(self, blocks: list[Block]) -> None:
        self.blocks = [piece for block in with_headings_whole(blocks) for piece in with_headings_apart(block)]
        self.counts = [0, *accumulate(block.words for block in self.blocks)]
        long = [block.text for block in self.blocks if len(block.text) > 200]
        self.is_in_capitals = bool(long) and all(map(str.isupper, long))
        short = [(at, block) for at, block in enumerate(self.blocks) if len(block.text) <= LONGEST_HEADING]
        self.numbered: dict[int, Numbering] = {at: found for at, block in short if (found := numbered(block))}
        self.named: dict[int, Role] = {at: role for at, block in short if (role := named_role(block.text))}
        self.titles = [at for at, _ in short if self.could_be_title(at)]

    def __len__(self) -> int:
        return len(self.blocks)

    def words(self, start: int = 0, end: int | None = None) -> int:
        return self.counts[-1 if end is None else end] - self.counts[start]

    def sizes(self, starts: list[int]) -> list[int]:
        """The number of words under each of these headings."""
        return [self.words(start + 1, end) for start, end in zip(starts, [*starts[1:], len(self)], strict=False)]

    def rank(self, index: int) -> int:
        return self.blocks[index].rank

    def heading(self, index: int, role: Role, number: int | None = None) -> Heading:
        return Heading(index, index + 1, self.blocks[index].line, role, number)

    def could_be_title(self, index: int) -> bool:
        text, rank = self.blocks[index].text, self.rank(index)
        found = self.numbered.get(index)
        if found and (found.kind or not (found.title or found.word or found.number > 999)):
            return False
        if rank > STYLED:
            return True
        return self.reads_as_title(index) and not is_date(text.title() if self.is_in_capitals else text)

    def reads_as_title(self, index: int) -> bool:
        """The less a block stands out, the more it must look like a title."""
        text, rank = self.blocks[index].text, self.rank(index)
        if rank >= SET_APART:
            is_phrase = len(text) < 60 and not is_finished(text) and text[-1] not in ",;" and "\n" not in text
            return is_title(text) or (is_phrase and not text[0].islower())
        is_signature = index > 0 and self.blocks[index - 1].text.endswith((",", ":", "—", "--"))
        is_shouted = text.isupper() and not self.is_in_capitals
        is_sentence = is_finished(text) and not (is_shouted and (rank == SPACED or re.fullmatch(r"\w.*\.", text)))
        return not is_signature and not is_sentence and is_title(text)


def numbered(block: Block) -> Numbering | None:
    """Markup vouches for a heading whose words alone would not: "Chapter 3 in the wood", "Three The Wood"."""
    found = numbering(block.text)
    if found or block.rank <= STYLED or block.text.startswith("I "):
        return found
    return numbering(block.line.title()) or numbering(block.line.title().replace(" ", ". ", 1))


def with_headings_whole(blocks: list[Block]) -> Iterator[Block]:
    """Mend "C H A P T E R", and join it to a number that is set beneath it."""
    held = None
    for block in blocks:
        if spaced := SPACED_WORD.match(block.text):
            block = Block(spaced[0].replace(" ", "") + block.text[spaced.end() :], block.rank)
        if held and numbering(block.text):
            block = Block(f"{held.text} {block.text}", max(held.rank, block.rank))
        elif held:
            yield held
        held = block if block.text in ("CHAPTER", "Chapter") else None
        if not held:
            yield block
    if held:
        yield held


def with_headings_apart(block: Block) -> Iterator[Block]:
    """Split off a heading that has no blank line beneath it, and part the entries of a contents list."""
    first, newline, rest = block.text.partition("\n")
    found = numbering(first) if newline and len(first) < 80 else None
    if not found or (found.title and not found.kind and not numbering(rest[:80].partition("\n")[0])):
        yield block
        return
    lines = block.text.split("\n")
    entries = [at for at, line in enumerate(lines) if (other := numbering(line)) and (other.kind or not found.kind)]
    if len(entries) > 1 and len(entries) * 4 > len(lines):
        cuts = entries
    elif is_titled(rest) or block.rank > STYLED or (found.title and (len(first) > 55 or rest[0].islower())):
        cuts = [0]
    else:
        cuts = [0, 2 if is_title(lines[1]) and lines[2:] and not lines[2][0].islower() else 1]
    for start, end in zip(cuts, [*cuts[1:], len(lines)], strict=True):
        yield Block("\n".join(lines[start:end]), block.rank if start == 0 or block.rank > STYLED else PLAIN)
