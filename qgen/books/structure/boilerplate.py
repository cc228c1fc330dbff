"""Project Gutenberg's header, licence and credits, in their forms since 1991."""

import re
from collections.abc import Iterator
from itertools import takewhile

from qgen.books.document import SET_APART, Block, tidy

MARKER = re.compile(
    r"(?P<start>\*{3}\s?start\sof\s(?:the|this)\s(?:copyrighted\s)?project\sgutenberg(?:[^*]{0,300}\*{2,}|.*))"
    r"|(?P<small_print>\*\s?end\W{1,2}the\ssmall\sprint.{0,80}?\*end\*+|\*\s?end\W{1,2}the\ssmall\sprint.{0,60})"
    r"|(?P<end>(?:^\W{0,5}|\*{3}\s?)(?:the\s)?end\s(?:of\s)?(?:the\s|this\s)?(?:copyrighted\s)?(?:e-?text\sof\s)?"
    r"project\sgutenberg|start:\sfull\slicense|^the\sfull\sproject\sgutenberg\slicense)"
    r"|(?P<licence>\*start\*+the\ssmall\sprint)",
    re.IGNORECASE | re.MULTILINE,
)
CREDIT = re.compile(
    r"\W{0,3}(?:(?:this )?(?:e-?text|e-?book|file|html version) (?:was |is )?)?"
    r"(?:produced|prepared|transcribed|scanned|proofread|digiti[sz]ed|typed|created)(?: and \w+)? (?:by|from|for)\b"
    r"|note: project gutenberg|.{0,300}(?:distributed proofread|pgdp\.net|internet archive|\w@\w+\.\w)",
    re.IGNORECASE,
)
MENTION = re.compile(r"project\sgutenberg|gutenberg\.(?:org|net)", re.IGNORECASE)
LONGEST_HEADER = 4000  # words


def split_boilerplate(blocks: list[Block]) -> tuple[list[Block], list[Block]]:
    """The header, and the blocks of the work. Several books joined in one file are all kept."""
    header: list[Block] = []
    work: list[Block] = []
    inside, started, marked, unclosed = True, False, False, False
    words = 0
    for piece in pieces(blocks):
        if isinstance(piece, Block):
            words += piece.words
            # The start marker may wrap on to a line that was read as a paragraph.
            if inside and not (unclosed and piece.text.endswith("***")):
                work.append(piece)
            unclosed = False
            continue
        marked = True
        at_top = not started and words < LONGEST_HEADER
        if piece.lastgroup == "start" or (piece.lastgroup == "small_print" and at_top and inside):
            if not started:
                header, work = work, []
            inside, started, unclosed = True, True, not piece[0].endswith("*")
        elif piece.lastgroup == "end" or not at_top:
            inside, started = False, True
    if marked or any(MENTION.search(block.text) for block in work[:5]):
        header += [block for block in work[:5] if MENTION.search(block.text)]
        work = without_credits([block for block in work if not mentions_gutenberg(block)])
    return header, work


def mentions_gutenberg(block: Block) -> bool:
    return len(block.text) < 5000 and b"gutenberg" in lowered(block) and bool(MENTION.search(block.text))


def lowered(block: Block) -> bytes:
    """For finding ASCII words in any case, several times faster than in a string with curly quotes."""
    return block.text.encode(errors="ignore").lower()


def pieces(blocks: list[Block]) -> Iterator[Block | re.Match[str]]:
    """The blocks, cut apart at each marker."""
    for block in blocks:
        lower, start = lowered(block), 0
        if b"gutenberg" in lower or b"small print" in lower or b"full license" in lower:
            for marker in MARKER.finditer(block.text):
                if before := tidy(block.text[start : marker.start()]):
                    yield Block(before, block.rank)
                yield marker
                start = marker.end()
        if not start:
            yield block
        elif after := tidy(block.text[start:]):
            yield Block(after, SET_APART)


def without_credits(blocks: list[Block]) -> list[Block]:
    opening = list(takewhile(lambda block: block.words < 120, blocks[:8]))
    return [block for block in opening if not CREDIT.match(block.line)] + blocks[len(opening) :]
