"""Which sections of a work are its story."""

from dataclasses import replace
from statistics import median

from qgen.books.headings import Role, is_prose, is_verse, letters
from qgen.books.structure.body import Body, Heading
from qgen.books.structure.numbered import PART_PAGE, numbered_headings
from qgen.books.structure.sections import (
    Section,
    as_text,
    cut,
    until_the_end,
    without_closing_lines,
    without_epigraphs,
    without_title_page,
)
from qgen.books.structure.series import LONG_RUN, chapter_series, lone_chapter
from qgen.books.structure.titled import is_divided, titled_headings

APPARATUS = (Role.LISTING, Role.PREFACE, Role.NOTES)
SHORTEST_STORY = 300  # words, beside numbered chapters
SHORTEST_EXTRA = 1000  # words, for an unnumbered chapter in a novel
COLLECTION_SHARE = 0.15


def story_sections(body: Body, title: str | None) -> list[Section]:
    series = chapter_series(body) or lone_chapter(body)
    sections = numbered_story(body, cut(body, numbered_headings(body, series)), title) if series else []
    if not any(section.blocks for section in sections):
        sections = titled_story(body, cut(body, titled_headings(body)))
    trimmed = [
        replace(section, blocks=without_closing_lines(section.blocks)) for section in without_epigraphs(sections)
    ]
    return [section for section in trimmed if section.blocks] or cut(body, [])


def numbered_story(body: Body, sections: list[Section], title: str | None) -> list[Section]:
    sections = with_minor_runs_folded(body, sections)
    places = [at for at, section in enumerate(sections) if section.role is Role.CHAPTER]
    first, last = places[0], places[-1]
    loose = [
        at
        for at in unnumbered_stories(body, sections, first, last, title)
        if at < len(until_the_end(sections, last)) or at < last
    ]
    is_collection = sum(sections[at].words for at in loose) >= COLLECTION_SHARE * body.words()
    if is_collection:
        first, last = min(first, *loose), max(last, *loose)
    story = front_story(body, sections[:first], sections[first].heading, title)
    start = (
        first - 1
        if first and sections[first - 1].role in (Role.PART, Role.TITLE) and sections[first - 1].words <= PART_PAGE
        else first
    )
    rest = until_the_end(sections, last)[start:]
    if is_collection and len(loose) > 1:
        rest = with_stories_whole(body, rest)
    return story + grouped(body, rest, sections[last].heading, SHORTEST_STORY if is_collection else SHORTEST_EXTRA)


def with_minor_runs_folded(body: Body, sections: list[Section]) -> list[Section]:
    """A preface, a prologue or the notes may have numbered sections of their own."""
    spans = run_spans(sections)
    for start, end in reversed(spans if len(spans) > 1 else []):
        owner, run = sections[start - 1], sections[start:end]
        owns = owner.role in (Role.PREFACE, Role.NOTES) or (owner.role is Role.FRAME and len(spans) <= 3)
        is_minor = sum(section.words for section in run) < 0.3 * body.words()
        if (
            owns
            and is_minor
            and owner.words < 30
            and any(s.role is Role.CHAPTER for s in sections[:start] + sections[end:])
        ):
            sections = [*sections[: start - 1], merged(body, owner, run), *sections[end:]]
    return sections


def run_spans(sections: list[Section]) -> list[tuple[int, int]]:
    """Where each unbroken run of chapters from number 1 starts and ends."""
    spans: list[tuple[int, int]] = []
    for at, section in enumerate(sections):
        if section.role is Role.CHAPTER:
            if spans and section.heading.number != 1:
                spans[-1] = (spans[-1][0], at + 1)
            else:
                spans.append((at, at + 1))
    return spans


def merged(body: Body, owner: Section, others: list[Section]) -> Section:
    return replace(owner, blocks=owner.blocks + [block for section in others for block in as_text(body, section)])


def unnumbered_stories(body: Body, sections: list[Section], first: int, last: int, title: str | None) -> list[int]:
    """The places of titled sections that are long enough to be stories, and do not belong to a preface or to notes."""
    places = []
    owner = None
    for at, section in enumerate(sections):
        if section.role in (Role.PREFACE, Role.NOTES):
            owner = section
        elif section.role is Role.CHAPTER:
            owner = None
        elif at and section.role is Role.TITLE and section.words >= SHORTEST_STORY:
            is_owned = owner and (at > last or body.rank(section.heading.start) < body.rank(owner.heading.start))
            if not is_owned and not (at == first - 1 and is_books_title(section, title)):
                places.append(at)
    return places


def is_books_title(section: Section, title: str | None) -> bool:
    heading, whole = letters(section.heading.text), letters(title or "")
    return not section.heading.text or heading.startswith("by") or (len(heading) > 3 and heading in whole)


def front_story(body: Body, front: list[Section], first: Heading, title: str | None) -> list[Section]:
    """What is story before the first chapter: a prologue, or an opening with no heading."""
    story: list[Section] = []
    in_prologue = in_preface = False
    for section in front:
        if section.role is Role.FRAME and any(is_prose(block.text) or is_verse(block.text) for block in section.blocks):
            story.append(section)
            in_prologue = True
        elif section.role is Role.FRAME:
            story.append(replace(section, blocks=[]))
            in_prologue = True
        elif in_prologue and section.role is Role.TITLE and section.words > 30 and not is_books_title(section, title):
            story[-1] = merged(body, story[-1], [section])
        elif section.words > 30 or section.role is not Role.TITLE:
            in_prologue = False
        if section.role is Role.PREFACE:
            in_preface = True
    filled = [section for section in front if section.words > PART_PAGE] or front[:1]
    opening = filled[-1]
    is_untitled = opening.role is Role.LISTING or (
        opening.role is Role.TITLE
        and (is_books_title(opening, title) or (opening.heading.start == 0 and not in_preface))
    )
    if not is_untitled or story:
        return story
    blocks = without_title_page(after_listing(body, opening))
    is_extract = len(blocks) == len(opening.blocks) and not opening.heading.text and first.number != 1
    enough = sum(block.words for block in blocks if is_prose(block.text)) >= (1 if is_extract else SHORTEST_STORY)
    return [Section(replace(opening.heading, text="", role=Role.FRAME), blocks)] if enough else []


def after_listing(body: Body, section: Section) -> list[Section] | list:
    """The section's blocks after the last entry of any contents list in it."""
    start = section.heading.end
    entries = [at for at in range(len(section.blocks)) if start + at in body.numbered and section.blocks[at].words < 80]
    if section.role is Role.LISTING:
        entries += [
            at for at, block in enumerate(section.blocks) if not is_prose(block.text) or block.text[-1].isdigit()
        ]
    elif len(entries) < 3:
        return section.blocks
    return section.blocks[max(entries, default=-1) + 1 :]


def with_stories_whole(body: Body, sections: list[Section]) -> list[Section]:
    """In a collection, a story in a few numbered sections is one chapter."""
    for start, end in reversed(run_spans(sections)):
        if start and sections[start - 1].role is Role.TITLE and end - start < LONG_RUN:
            sections = [*sections[: start - 1], merged(body, sections[start - 1], sections[start:end]), *sections[end:]]
    return sections


def grouped(body: Body, sections: list[Section], last: Heading, shortest: int) -> list[Section]:
    """The chapters, each with its part, and the unnumbered sections among and after them that are story."""
    story: list[Section] = []
    part: Heading | None = None
    lead: list = []
    in_apparatus = False
    for section, following in zip(sections, [*sections[1:], None], strict=True):
        heads_chapter = following is not None and following.role is Role.CHAPTER
        if section.role is Role.CHAPTER:
            story.append(Section(section.heading, lead + section.blocks, part))
            lead, in_apparatus = [], False
        elif section.role in APPARATUS:
            in_apparatus = True
        elif heads_chapter and section.words < shortest and (section.role is not Role.FRAME or section.words < 30):
            # A part's subtitle does not replace its number.
            if section.role is not Role.TITLE or not (part and 0 <= section.heading.start - part.end < 3):
                part = section.heading
            lead = section.blocks if section.words > PART_PAGE else []
        elif section.role is Role.PART and section.words <= PART_PAGE:
            part = section.heading
        elif in_apparatus and section.role is Role.TITLE and section.heading.start > last.start:
            continue
        elif section.role is not Role.TITLE or section.words >= shortest or not story:
            story.append(section)
            part = section.heading if heads_chapter else None
        elif section.words > PART_PAGE or any(is_prose(block.text) for block in section.blocks):
            story[-1] = merged(body, story[-1], [section])
    return story


def titled_story(body: Body, sections: list[Section]) -> list[Section]:
    sections = [as_story(section, body) for section in sections]
    sizes = [section.words for section in sections if section.role not in APPARATUS and section.words > 10]
    least = min(100, median(sizes) / 4, max(sizes) / 10) if sizes else 0
    sections[0] = replace(sections[0], blocks=without_title_page(sections[0].blocks))
    places = [at for at, section in enumerate(sections) if is_substantial(section, least)]
    if not places:
        return []
    listing = max(
        (
            at
            for at, section in enumerate(sections)
            if section.role is Role.LISTING and body.words(0, section.heading.start) < 0.15 * body.words()
        ),
        default=-1,
    )
    first = next((at for at in places if at > listing), places[0])
    end = next(
        (
            at
            for at, section in enumerate(sections)
            if at > first
            and section.role is Role.NOTES
            and body.words(section.heading.start) < 0.2 * body.words()
            and "note" not in section.heading.text.lower()
        ),
        len(sections),
    )
    last = max(
        at
        for at in places
        if at < end and (at == first or body.words(0, sections[at].heading.start) <= final_end(body))
    )
    story = [section for section in until_the_end(sections[:end], last)[first:] if section.role not in APPARATUS]
    if is_divided(body):
        return story
    whole = merged(body, story[0], story[1:])
    return [Section(replace(whole.heading, text=""), without_title_page(whole.blocks))]


def final_end(body: Body) -> int:
    """How many words come before a closing "The End"."""
    from qgen.books.structure.sections import THE_END

    ends = [at for at in body.titles if THE_END.fullmatch(body.blocks[at].text)]
    return body.words(0, ends[0]) if len(ends) == 1 and body.words(ends[0]) < 0.15 * body.words() else body.words()


def is_substantial(section: Section, least: float) -> bool:
    told = sum(block.words for block in section.blocks if is_prose(block.text) or is_verse(block.text))
    return section.role not in APPARATUS and section.words > least and told > least / 2


def as_story(section: Section, body: Body) -> Section:
    """A poem may be called "Introduction", and a story with no heading may run on from its preface or contents."""
    if section.role not in APPARATUS:
        return section
    is_poem = section.role is Role.PREFACE and section.blocks and all(is_verse(block.text) for block in section.blocks)
    if is_poem and "introduction" in section.heading.text.lower():
        return replace(section, heading=replace(section.heading, role=Role.TITLE))
    if section.words > 0.6 * body.words():
        return replace(section, heading=replace(section.heading, role=Role.TITLE))
    return section
