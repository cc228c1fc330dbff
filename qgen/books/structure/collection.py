"""The story of a book without numbered chapters: titled stories or poems, or one unbroken tale."""

from dataclasses import replace
from statistics import median

from qgen.books.headings import APPARATUS, Role, is_verse
from qgen.books.structure.body import Body, Heading
from qgen.books.structure.front import told, without_title_page
from qgen.books.structure.sections import THE_END, Section, merged, until_the_end
from qgen.books.structure.surroundings import PART_PAGE

USUAL_POEM = 150  # words
LONGEST_ADVERTISEMENT = 2000  # words


def titled_story(body: Body, sections: list[Section], is_divided: bool) -> list[Section]:
    usual = median(section.words for section in sections)
    sections = [with_true_role(body, section, usual) for section in sections]
    sections[0] = replace(sections[0], blocks=without_title_page(sections[0].blocks))
    sizes = [section.words for section in sections if section.role not in APPARATUS and section.words > 10] or [0]
    least = min(100, median(sizes) / 4, max(sizes) / 10)
    places = [
        at
        for at, each in enumerate(sections)
        if each.role not in APPARATUS and each.words > least and told(each.blocks)
    ]
    if not places:
        return []
    first = first_story(body, sections, places)
    end = first_appendix(body, sections, first)
    last = last_story(body, sections, [at for at in places if first <= at < end])
    story = [section for section in until_the_end(sections[:end], last)[first:] if section.role not in APPARATUS]
    if is_divided:
        return with_parts(body, story, least)
    whole = merged(body, Section(Heading(0, 0, "", Role.TITLE), []), story)
    return [replace(whole, blocks=without_title_page(whole.blocks))]


def with_true_role(body: Body, section: Section, usual: float) -> Section:
    """A poem may be called "Introduction", and a story with no heading may run on from its preface or contents."""
    is_poem = section.words < 2 * usual < 2 * USUAL_POEM or all(is_verse(block.text) for block in section.blocks)
    is_story = (is_poem and "introduction" in section.heading.text.lower()) or section.words > 0.6 * body.words()
    if section.role in APPARATUS and is_story:
        return replace(section, heading=replace(section.heading, role=Role.TITLE))
    return section


def first_story(body: Body, sections: list[Section], places: list[int]) -> int:
    """The first that follows the contents list."""
    early = [at for at, section in enumerate(sections) if body.words(0, section.heading.start) < 0.15 * body.words()]
    listing = max((at for at in early if sections[at].role is Role.LISTING), default=-1)
    return next((at for at in places if at > listing), places[0])


def first_appendix(body: Body, sections: list[Section], first: int) -> int:
    """Where the back matter begins. Notes may follow any story, so they do not begin it."""
    for at, section in enumerate(sections):
        is_late = at > first and body.words(section.heading.start) < 0.2 * body.words()
        if is_late and section.role is Role.NOTES and "note" not in section.heading.text.lower():
            return at
    return len(sections)


def last_story(body: Body, sections: list[Section], places: list[int]) -> int:
    """After a book's only "The End", a short section is an advertisement."""
    ends = [at for at in body.titles if THE_END.fullmatch(body.blocks[at].text)]
    end = ends[0] if len(ends) == 1 and body.words(ends[0]) < 0.15 * body.words() else len(body)
    stories = [at for at in places if sections[at].heading.start < end or sections[at].words > LONGEST_ADVERTISEMENT]
    return (stories or places)[-1]


def with_parts(body: Body, sections: list[Section], least: float) -> list[Section]:
    """The stories, each with its part. A heading over next to nothing is a part, or a line in the story before."""
    story: list[Section] = []
    part = None
    for section in sections:
        if section.role is Role.PART and section.words <= PART_PAGE:
            part = section.heading
        elif section.words > least / 2 or not story or any(is_verse(block.text) for block in section.blocks):
            story.append(replace(section, part=part))
        elif told(section.blocks):
            story[-1] = merged(body, story[-1], [section])
    return story
