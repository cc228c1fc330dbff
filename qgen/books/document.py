"""What every format is read into: a list of blocks, each with a rank for how much it stands out."""

import re
import unicodedata
from dataclasses import dataclass, field

# Ranks. Space above a block raises it as far as SET_APART, and markup raises it further.
PLAIN = 1
SPACED = 2
SET_APART = 3
STYLED = 4  # bold, centred or the like, with no level

# A lone underscore marks italics; a run of them is a blank, as in "the year 17__".
ITALIC_MARK = re.compile(r"_(?<!__)(?!_)")
UNSEEN = re.compile(
    "\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060\ufeff\ud800-\udfff\ufffe\uffff]"
)


def heading_rank(level: int) -> int:
    """The rank of a heading whose level is 1 for the highest, or 0 for a title."""
    return STYLED + 7 - min(level, 6)


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, stanza or heading. Its lines are parted by newlines, and its words by single spaces."""

    text: str
    rank: int = PLAIN
    words: int = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "words", self.text.count(" ") + self.text.count("\n") + 1)

    @property
    def line(self) -> str:
        return self.text.replace("\n", " ")


@dataclass(frozen=True, slots=True)
class Document:
    blocks: list[Block]
    title: str | None = None
    author: str | None = None


def visible(text: str) -> str:
    """The text without italic underscores, soft hyphens, colour codes and control characters, its accents composed."""
    return unicodedata.normalize("NFC", UNSEEN.sub("", ITALIC_MARK.sub("", text)))


def lines_of(text: str) -> list[str]:
    """A file that was converted for Windows twice has two carriage returns to a line."""
    return text.replace("\r\r\n", "\n").splitlines()


def tidy(text: str) -> str:
    """The text as a block holds it."""
    flat = text.replace("\n", " ")
    if flat.isprintable() and "  " not in f" {flat} ":  # the only white space that is printable is the plain space
        return text
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))
