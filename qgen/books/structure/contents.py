"""The headings that a book's own contents list names."""

import re
from difflib import get_close_matches

from qgen.books.document import PLAIN
from qgen.books.headings import Role, is_prose, is_verse, letters, numbering
from qgen.books.structure.body import Body

PAGE = re.compile(r"[ .]+(?:\d+|[ivxl]+)$")
MOST_MISPRINTS = 5


def listed_headings(body: Body) -> list[int]:
    """Their indices, or none unless most of the list is found."""
    start = next((at for at, role in body.named.items() if role is Role.LISTING and is_contents(body, at)), None)
    if start is None:
        return []
    entries, end = contents_entries(body, start)
    keys = {at: key(body.blocks[at].line) for at in range(start + 1, len(body)) if could_be_listed(body, at)}
    later = {text for at, text in keys.items() if at >= end}
    missing = entries - later
    if len(missing) <= MOST_MISPRINTS:
        likely = {*body.titles, *(at for at in keys if body.rank(at) > PLAIN)}
        others = [text for at, text in keys.items() if at >= end and at in likely and text not in entries]
        entries |= {match for entry in missing for match in get_close_matches(entry, others, 1, 0.85)}
    if len(entries & later) < max(2, 0.6 * (len(missing) + len(entries & later))):
        return []
    return [at for at, text in keys.items() if text in entries and (at >= end or (text not in later and at >= end - 2))]


def is_contents(body: Body, index: int) -> bool:
    return "contents" in body.blocks[index].text.lower() and body.words(0, index) < 0.3 * body.words() + 100


def could_be_listed(body: Body, index: int) -> bool:
    text = body.blocks[index].text
    return len(text) < 150 and (not is_prose(text) or body.rank(index) > PLAIN)


def contents_entries(body: Body, start: int) -> tuple[set[str], int]:
    """The list's entries, and the index at which it ends: where prose begins or its first entries come again."""
    entries: list[str] = []
    for at in range(start + 1, len(body)):
        block = body.blocks[at]
        lines = block.text.split("\n")
        if key(block.line[:150]) in entries[:3] or (block.words > 12 and is_running_text(block.text)):
            return set(entries), at
        entries += filter(None, (key(line) for line in lines if len(line) < 150 and line.lower() != "page"))
    return set(entries), len(body)


def is_running_text(text: str) -> bool:
    lines = text.split("\n")
    is_wrapped = len(lines) < 3 or is_verse(text) or any(line[0].islower() for line in lines)
    return is_wrapped and is_prose(text) and not any(PAGE.search(line[-12:]) for line in lines)


def key(entry: str) -> str:
    """An entry without its number and its page."""
    found = numbering(entry)
    return letters(PAGE.sub("", found.title if found and found.title else entry))
