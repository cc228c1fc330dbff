"""Which sections of a work are its story."""

from bisect import bisect
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median_low

from qgen.books.headings import Role
from qgen.books.structure.body import Body
from qgen.books.structure.collection import titled_story
from qgen.books.structure.contents import listed_headings
from qgen.books.structure.counting import Mark, runs
from qgen.books.structure.front import told
from qgen.books.structure.novel import COLLECTION_SHARE, numbered_story
from qgen.books.structure.numbered import numbered_headings
from qgen.books.structure.sections import Section, cut, without_closing_lines, without_epigraphs
from qgen.books.structure.series import LONG_RUN, chapter_series, opening_chapters
from qgen.books.structure.titled import division, titled_headings

WORTH_NAMING = 200  # words left out


@dataclass(frozen=True, slots=True)
class Outline:
    story: list[Section]
    left_out: list[Section]


def outline(body: Body, title: str | None) -> Outline:
    listed = listed_headings(body)
    titles = division(body, listed)
    series = chapter_series(body) or ([] if titles else opening_chapters(body))
    if series and not is_better_by_title(body, series, titles):
        sections = cut(body, numbered_headings(body, series, listed))
        story = without_epigraphs(numbered_story(body, sections, title))
    else:
        sections = cut(body, titled_headings(body, titles))
        story = titled_story(body, sections, bool(titles))
    story = [replace(section, blocks=blocks) for section in story if (blocks := without_closing_lines(section.blocks))]
    story = story or cut(body, [])
    kept = {id(block) for section in story for block in section.blocks}
    others = [section for section in sections if not any(id(block) in kept for block in section.blocks)]
    left_out = [each for each in others if told(each.blocks) >= WORTH_NAMING and each.role is not Role.LISTING]
    return Outline(story, left_out)


def is_better_by_title(body: Body, series: list[Mark], titles: list[int]) -> bool:
    """Whether the numbers only group titled chapters, or only divide a few of many stories or poems."""
    places = [mark.index for mark in series]
    if body.numbered[places[0]].kind == "part":
        return sum(size > 15 for size in body.sizes(titles)) >= 2 * len(series) + 2
    usual = median_low(map(body.rank, places))
    numbers = set(places)
    peers = [at for at in titles if body.rank(at) >= usual and at not in numbers and at - 1 not in numbers]
    sizes = unnumbered_sizes(body, series, peers)
    if len(sizes) < 2 or peers[0] > places[0]:
        return False
    stretches = runs(series)
    # One run of numbers is a novella with a few pieces beside it, unless those make up most of the book.
    share = COLLECTION_SHARE if len(stretches) > 1 else 0.5
    is_minor = max(map(len, stretches)) < LONG_RUN or 2 * len(sizes) > len(series)
    return is_minor and sum(sizes) >= share * body.words()


def unnumbered_sizes(body: Body, series: list[Mark], titles: list[int]) -> list[int]:
    """The sizes of the titled sections that hold no number and do not interrupt the counting."""
    places = [mark.index for mark in series]
    sizes = []
    for start, end in pairwise([*titles, len(body)]):
        after = bisect(places, start)
        is_apart = after == bisect(places, end) and (after == len(series) or series[after].number == 1)
        if is_apart and start not in body.named and body.words(start + 1, end) > 30:
            sizes.append(body.words(start + 1, end))
    return sizes
