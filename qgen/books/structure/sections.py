"""A heading with the blocks beneath it, and the trimming that any section needs."""

import re
from dataclasses import dataclass, replace

from qgen.books.document import PLAIN, Block
from qgen.books.headings import QUOTES, Role, is_finished, is_prose, is_verse
from qgen.books.structure.body import Body, Heading

THE_END = re.compile(r"\W*(?:the\send|finis|fin|ende|end)\W*", re.IGNORECASE)
END_OF_PART = re.compile(
    r"\W*(?:the )?end of (?:the )?(?:\w+ )?(?:book|part|vol|volume|period|act|chapter)\b.{0,20}", re.IGNORECASE
)
PRINTERS_NOTE = re.compile(
    r"\W*(?:(?:original )?transcriber\S{0,2} (?:note|change|correction)|printed (?:by|in|at) |typographical errors)",
    re.IGNORECASE,
)
ATTRIBUTION = re.compile(r"(?:(?:^|\n|[.!?\"'”’] ?)(?:--|—) ?[A-Z][^\n]{2,70}|(?:^|\n)[A-Z][A-Z .'’]{3,40})$")


@dataclass(frozen=True, slots=True)
class Section:
    heading: Heading
    blocks: list[Block]
    part: Heading | None = None

    @property
    def role(self) -> Role:
        return self.heading.role

    @property
    def words(self) -> int:
        return sum(block.words for block in self.blocks)


def cut(body: Body, headings: list[Heading]) -> list[Section]:
    """The body in sections. The first is whatever stands above the first heading."""
    headings = [Heading(0, 0, "", Role.TITLE), *headings]
    ends = [*(heading.start for heading in headings[1:]), len(body)]
    return [Section(heading, body.blocks[heading.end : end]) for heading, end in zip(headings, ends, strict=True)]


def merged(body: Body, owner: Section, others: list[Section]) -> Section:
    """One section, in which the others' headings are lines of the story."""
    lines = [block for each in others for block in body.blocks[each.heading.start : each.heading.end] + each.blocks]
    return replace(owner, blocks=owner.blocks + lines)


def until_the_end(sections: list[Section], last_chapter: int) -> list[Section]:
    """Cut off the advertisements and notes that follow "The End". An epilogue may still come after it."""
    for place in range(last_chapter, len(sections)):
        blocks = sections[place].blocks
        if THE_END.fullmatch(sections[place].heading.text) and place > last_chapter:
            return sections[:place] + [section for section in sections[place:] if is_epilogue(section)]
        for at, block in enumerate(blocks):
            if at and is_end(block, blocks[at + 1 : at + 2]):
                later = [section for section in sections[place + 1 :] if is_epilogue(section)]
                return [*sections[:place], replace(sections[place], blocks=blocks[:at]), *later]
    return sections


def is_epilogue(section: Section) -> bool:
    return section.role is Role.FRAME and "epilog" in section.heading.text.lower()


def is_end(block: Block, following: list[Block]) -> bool:
    if PRINTERS_NOTE.match(block.text):
        return "transcriber" in block.text[:30].lower() or not following or block.rank > PLAIN
    if not THE_END.fullmatch(block.text[:40]) or block.text[0] in QUOTES:
        return False
    return not following or following[0].rank > PLAIN or block.rank > PLAIN or not is_prose(following[0].text)


def without_closing_lines(blocks: list[Block]) -> list[Block]:
    end = len(blocks)
    while end and len(text := blocks[end - 1].text) < 60 and (END_OF_PART.fullmatch(text) or is_closing(text)):
        end -= 1
    return blocks[:end]


def is_closing(text: str) -> bool:
    return bool(THE_END.fullmatch(text)) and text[0] not in QUOTES and (text.isupper() or not is_finished(text))


def without_epigraphs(sections: list[Section]) -> list[Section]:
    """In a book that opens its chapters with other writers' words, leave those out."""
    lengths = [epigraph_length(section) for section in sections]
    if sum(map(bool, lengths)) < max(2, 0.4 * len(sections)):
        return sections
    return [replace(section, blocks=section.blocks[length:]) for section, length in zip(sections, lengths, strict=True)]


def epigraph_length(section: Section) -> int:
    """How many blocks the section's epigraph takes, with the line that names its source."""
    longest = min(150, section.words / 5)
    for at, block in enumerate(section.blocks[:3]):
        if block.words > longest:
            break
        is_quoted = is_verse(section.blocks[0].text) or section.blocks[0].text[0] in QUOTES
        if (
            is_quoted
            and not section.blocks[0].text.isupper()
            and ATTRIBUTION.search(block.text)
            and block.text[-1] not in "\"”’'?!"
        ):
            return at + 1
    return 0
