"""The headings of a book with numbered chapters: the chapters with their titles, and what stands around them."""

import re
from dataclasses import replace
from enum import Enum, auto

from qgen.books.document import STYLED
from qgen.books.headings import QUOTES, Role, is_date, is_finished, is_titled, is_verse
from qgen.books.structure.body import Body, Heading
from qgen.books.structure.counting import Mark
from qgen.books.structure.series import candidates
from qgen.books.structure.surroundings import Surroundings

LONGEST_SUMMARY = 450  # characters, for a title of the "In which..." kind
# A stage direction, a speech, a salutation or a scene's label.
OPENS_STORY = re.compile(r"^[\[—]|[,:]$|^scene\.?$", re.IGNORECASE)


class Likeness(Enum):
    """What the block under a chapter's number looks like."""

    STORY = auto()
    EITHER = auto()
    TITLE = auto()


def numbered_headings(body: Body, series: list[Mark], listed: list[int]) -> list[Heading]:
    chapters = opening_letters(body, series) + with_titles(body, series)
    return sorted(chapters + Surroundings(body, chapters).headings(listed), key=lambda heading: heading.start)


def opening_letters(body: Body, series: list[Mark]) -> list[Heading]:
    """Numbered letters that frame the story, before its first chapter."""
    letters = [mark for found in candidates(body, "letter") for mark in found if mark.index < series[0].index]
    return [replace(heading, word="Letter") for heading in with_titles(body, letters)] if len(letters) > 1 else []


def with_titles(body: Body, series: list[Mark]) -> list[Heading]:
    """The block under a number is its title only in a book where other chapters have one."""
    under = {mark.index: likeness(body, mark.index + 1) for mark in series if not body.numbered[mark.index].title}
    share = 1 - sum(looks is not Likeness.TITLE for looks in under.values()) / len(series)

    def has_title(index: int) -> bool:
        looks = under.get(index, Likeness.STORY)
        if looks is not Likeness.TITLE:
            return looks is Likeness.EITHER and share > 0.6
        return share > 0.6 or body.rank(index + 1) > STYLED or (share > 0.25 and body.blocks[index + 1].text.isupper())

    headings = [body.heading(mark.index, Role.CHAPTER, mark.number) for mark in series]
    return [joined(body, heading) if has_title(heading.start) else heading for heading in headings]


def likeness(body: Body, index: int) -> Likeness:
    if index + 1 >= len(body) or len(text := body.blocks[index].text) > LONGEST_SUMMARY:
        return Likeness.STORY
    if (found := body.numbered.get(index)) and (found.kind or (not found.title and found.number == 1)):
        return Likeness.STORY
    if body.rank(index) >= STYLED:
        return Likeness.TITLE
    if is_verse(text) or is_date(text) or OPENS_STORY.search(text) or (body.is_in_capitals and len(text) > 60):
        return Likeness.STORY
    if text[0] in QUOTES and is_finished(text) and not text.isupper():
        return Likeness.EITHER if is_titled(text) else Likeness.STORY
    is_set_off = body.rank(index + 1) > body.rank(index) and "--" not in text[-40:]
    if is_titled(text) or is_set_off or (len(text) < 70 and not is_finished(text)):
        return Likeness.TITLE
    return Likeness.EITHER if len(text) < 50 else Likeness.STORY


def joined(body: Body, heading: Heading) -> Heading:
    mark = " " if heading.text.endswith((".", ":", "-", "—")) else ". "
    return replace(heading, end=heading.end + 1, text=heading.text + mark + body.blocks[heading.end].line)
