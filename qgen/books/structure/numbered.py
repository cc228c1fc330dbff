"""The headings of a book with numbered chapters: the chapters with their titles, and what stands around them."""

from bisect import bisect
from collections import Counter
from dataclasses import replace
from statistics import median_low

from qgen.books.document import PLAIN, SPACED, STYLED
from qgen.books.headings import QUOTES, Role, is_finished, is_prose, is_titled, is_verse
from qgen.books.structure.body import Body, Heading
from qgen.books.structure.contents import listed_headings
from qgen.books.structure.series import Mark, candidates

PART_PAGE = 150  # words; no more than this stands between a part's heading and its first chapter


def numbered_headings(body: Body, series: list[Mark]) -> list[Heading]:
    chapters = opening_letters(body, series) + with_titles(body, series)
    return sorted(chapters + surrounding(body, chapters), key=lambda heading: heading.start)


def opening_letters(body: Body, series: list[Mark]) -> list[Heading]:
    """Numbered letters that frame the story, before its first chapter."""
    letters = [mark for found in candidates(body, "letter") for mark in found if mark.index < series[0].index]
    return [replace(heading, word="Letter") for heading in with_titles(body, letters)] if len(letters) > 1 else []


def with_titles(body: Body, series: list[Mark]) -> list[Heading]:
    """The block under a number is its title only in a book where most chapters have one."""
    headings = [body.heading(mark.index, Role.CHAPTER, mark.number) for mark in series]
    untitled = [heading for heading in headings if not body.numbered[heading.start].title]
    marked = {heading.start for heading in untitled if title_likeness(body, heading.end) == 2}
    possible = {heading.start for heading in untitled if title_likeness(body, heading.end)}
    inline = len(headings) - len(untitled)
    titled = possible if len(marked) + inline > 0.6 * len(headings) else set()
    return [
        joined(body, h) if h.start in titled or (h.start in marked and body.rank(h.end) > STYLED) else h
        for h in headings
    ]


def title_likeness(body: Body, index: int) -> int:
    """2 for a block that looks like a title, 1 for one that could be, and 0 for any other."""
    if index + 1 >= len(body) or len(text := body.blocks[index].text) > 450:
        return 0
    if (found := body.numbered.get(index)) and (found.kind or (not found.title and found.number == 1)):
        return 0
    if body.rank(index) > STYLED:
        return 2
    if is_verse(text) or text[0] in "[—" or text.endswith((",", ":")) or text.lower().rstrip(".") == "scene":
        return 0
    is_speech = text[0] in QUOTES and is_finished(text)
    if is_titled(text):
        return 1 if is_speech and not text.isupper() else 2
    is_set_off = body.rank(index + 1) > body.rank(index) and not is_speech and "--" not in text[-40:]
    return 2 if is_set_off or (len(text) < 70 and not is_finished(text)) else int(len(text) < 50 and not is_speech)


def joined(body: Body, heading: Heading) -> Heading:
    mark = " " if heading.text.endswith((".", ":", "-", "—")) else ". "
    return replace(heading, end=heading.end + 1, text=heading.text + mark + body.blocks[heading.end].line)


def surrounding(body: Body, chapters: list[Heading]) -> list[Heading]:
    """Parts, prefaces, epilogues, notes and other stories.

    Between two chapters that follow each other, a line that looks like one of these is nearly always part of the story.
    """
    starts = [chapter.start for chapter in chapters]
    taken = {at for chapter in chapters for at in range(chapter.start, chapter.end)}
    usual = median_low(map(body.rank, starts))

    def is_at_seam(index: int) -> bool:
        after = bisect(starts, index)
        return after in (0, len(starts)) or chapters[after].number == 1

    inner = Counter(
        body.rank(at) for at in body.titles if at not in taken and not is_at_seam(at) and at + 1 not in taken
    )
    least = max(SPACED, usual, *(rank + 1 for rank, count in inner.items() if count > 2))
    titles = {at for at in body.titles if body.rank(at) >= least or (at < starts[0] and body.rank(at) > PLAIN)}
    titles.update(at for at in listed_headings(body) if at not in body.numbered and body.rank(at) >= min(usual, SPACED))
    headings = []
    for at in sorted((titles | body.named.keys() | body.numbered.keys()) - taken):
        stands_out = body.rank(at) >= min(usual, SPACED)
        after = bisect(starts, at)
        gap = body.words(at + 1, starts[after]) if after < len(starts) else body.words()
        found, role = body.numbered.get(at), body.named.get(at)
        if found and found.kind == "part":
            leads = (
                gap <= PART_PAGE
                and after < len(starts)
                and (body.rank(at) > PLAIN or has_no_prose(body, at, starts[after]))
            )
            if leads or (after and is_at_seam(at) and body.rank(at) > PLAIN):
                headings.append(body.heading(at, Role.PART, found.number))
        elif role:
            is_interval = body.rank(at) > PLAIN and "interlude" in body.blocks[at].text.lower()
            is_notes = body.rank(at) > PLAIN and body.blocks[at].text.lower().rstrip(".:").endswith("notes")
            if not after or (stands_out and is_at_seam(at)) or is_interval or is_notes:
                headings.append(body.heading(at, role))
        elif gap == 0 and body.rank(at) >= max(usual, SPACED) and (found or at in titles):
            headings.append(body.heading(at, Role.PART if found else Role.TITLE, found.number if found else None))
        elif at in titles and is_at_seam(at):
            headings.append(body.heading(at, Role.TITLE))
    return headings


def has_no_prose(body: Body, start: int, end: int) -> bool:
    return not any(is_prose(block.text) for block in body.blocks[start + 1 : end])
