"""What is story before the first chapter: a prologue, or an opening with no heading."""

import re
from dataclasses import replace

from qgen.books.document import STYLED, Block
from qgen.books.headings import Role, is_finished, is_prose, is_title, is_titled, is_verse, letters
from qgen.books.structure.body import Body, Heading
from qgen.books.structure.sections import PRINTERS_NOTE, Section, merged
from qgen.books.structure.surroundings import PART_PAGE

SHORTEST_STORY = 300  # words, beside numbered chapters
TITLE_PAGE = 200  # words
OPENS = re.compile("prolog|prelude|proem|induction|introductory", re.IGNORECASE)
IMPRINT = re.compile(
    r"\W?(?:copyright|©|all rights reserved|first published|(?:translated|illustrated) (?:by|from))", re.IGNORECASE
)


def front_story(body: Body, front: list[Section], first: Heading, title: str | None) -> list[Section]:
    return prologues(body, front, title) or untitled_opening(body, front, first, title)


def prologues(body: Body, front: list[Section], title: str | None) -> list[Section]:
    """A contents list names the prologue too, so the last section of each name counts."""
    found: dict[str, list[Section]] = {}
    name = None
    for section in front:
        if section.role is Role.FRAME and (opens := OPENS.search(section.heading.text)):
            name = opens[0].lower()
            found[name] = [section]
        elif name and section.role is Role.TITLE and section.words > 30 and not is_books_title(section, title):
            found[name].append(section)
        else:
            name = None
    whole = [merged(body, first, rest) for first, *rest in found.values()]
    return [section for section in whole if told(section.blocks) > 0.5 * section.words]


def untitled_opening(body: Body, front: list[Section], first: Heading, title: str | None) -> list[Section]:
    section = ([section for section in front if section.words > PART_PAGE] or front[:1])[-1]
    if section.role is not Role.LISTING and not (section.role is Role.TITLE and is_books_title(section, title)):
        return []
    blocks = without_title_page(after_listing(body, section))
    # A pasted extract may begin part of the way through a chapter.
    is_extract = first.number != 1 and not section.heading.text and blocks == section.blocks
    if told(blocks) < (1 if is_extract else SHORTEST_STORY):
        return []
    role, number = (Role.CHAPTER, 1) if first.number == 2 else (Role.FRAME, None)
    return [Section(replace(section.heading, text="Opening", role=role, number=number), blocks)]


def told(blocks: list[Block]) -> int:
    """How many of the words are in prose or verse."""
    return sum(block.words for block in blocks if is_prose(block.text) or is_verse(block.text))


def is_books_title(section: Section, title: str | None) -> bool:
    """Whether the section is headed only by the book's title or by-line, or by nothing."""
    text = section.heading.text
    is_named = len(letters(text)) > 3 and letters(text) in letters(title or "")
    return section.heading.start == 0 or is_named or text.lower().startswith("by ")


def after_listing(body: Body, section: Section) -> list[Block]:
    """The section's blocks after the last entry of any list in it."""
    blocks = section.blocks
    entries = [at for at in range(len(blocks)) if section.heading.end + at in body.numbered]
    if section.role is Role.LISTING:
        entries += [at for at, block in enumerate(blocks) if not is_prose(block.text) or block.text[-1].isdigit()]
    elif len(entries) < 3:
        return blocks
    return blocks[max(entries, default=-1) + 1 :]


def without_title_page(blocks: list[Block]) -> list[Block]:
    """The blocks from where the story begins."""
    start = words = 0
    for at, block in enumerate(blocks):
        if block.words > 50 or (words := words + block.words) > TITLE_PAGE:
            break
        is_line = block.rank >= STYLED or (
            is_title(block.text) and (block.text.isupper() or not is_finished(block.text))
        )
        if is_credit(block.text) or (at == start and (is_line or block.text.isdigit())):
            start = at + 1
    return blocks[start:]


def is_credit(text: str) -> bool:
    byline = re.search(r"(?im)^by\b\s*(.{0,60})\Z", text)
    is_name = byline and (is_titled(byline[1].rstrip(",")) or (len(byline[1]) < 30 and not is_finished(text)))
    is_byline = is_name and text[-1] not in "!?:"
    return bool(is_byline or IMPRINT.match(text) or PRINTERS_NOTE.match(text))
