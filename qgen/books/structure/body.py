"""A work's blocks, with what is known of each on its own."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from qgen.books.document import PLAIN, SET_APART, SPACED, STYLED, Block
from qgen.books.headings import (
    LONGEST_HEADING,
    Numbering,
    Role,
    is_finished,
    is_title,
    is_titled,
    named_role,
    numbering,
)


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
        self.blocks = [piece for block in blocks for piece in with_headings_apart(block)]
        self.counts = [0, *accumulate(block.words for block in self.blocks)]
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
        """The less a block stands out, the more it must look like a title."""
        text, rank = self.blocks[index].text, self.rank(index)
        if (found := self.numbered.get(index)) and (
            found.kind or not (found.title or found.word or found.number > 999)
        ):
            return False
        if rank > STYLED:
            return True
        if not text.isupper() and any(map(str.isdigit, text)):  # a date in a diary
            return False
        if rank >= SET_APART and len(text) < 60 and not is_finished(text) and text[-1] not in ",;" and "\n" not in text:
            return not text[0].islower()
        if not is_title(text):
            return False
        if rank >= SET_APART:
            return True
        is_signature = index > 0 and self.blocks[index - 1].text.endswith((",", ":", "—", "--"))
        return not is_signature and (
            not is_finished(text) or (text.isupper() and rank == SPACED) or is_plain_capitals(text)
        )


def is_plain_capitals(text: str) -> bool:
    return text.isupper() and text[0].isalpha() and text.endswith(".")


def numbered(block: Block) -> Numbering | None:
    """Markup vouches for a heading whose words alone would not."""
    found = numbering(block.text)
    if found is None and block.rank > STYLED and (words := block.line.split(" ", 2))[1:]:
        found = numbering(block.line.title()) if words[0].lower() != "i" else None
    if found is None and block.rank > STYLED and is_titled(block.text):
        found = numbering(block.line.replace(" ", ". ", 1))
    return found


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
