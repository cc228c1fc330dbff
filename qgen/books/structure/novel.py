"""The story of a book with numbered chapters."""

from qgen.books.headings import APPARATUS, Role, is_prose
from qgen.books.structure.body import Body, Heading
from qgen.books.structure.front import SHORTEST_STORY, front_story, is_books_title
from qgen.books.structure.sections import Section, merged, until_the_end
from qgen.books.structure.series import LONG_RUN
from qgen.books.structure.surroundings import PART_PAGE

SHORTEST_EXTRA = 1000  # words, for an unnumbered chapter in a novel
COLLECTION_SHARE = 0.15  # of a book; unnumbered sections that make up so much are stories in their own right


def numbered_story(body: Body, sections: list[Section], title: str | None) -> list[Section]:
    sections = with_minor_runs_folded(body, sections)
    chapters = [at for at, section in enumerate(sections) if section.role is Role.CHAPTER]
    stories = companion_stories(body, sections, chapters[-1], title)
    first, last = min(chapters + stories), max(chapters + stories)
    front = front_story(body, sections[:first], sections[first].heading, title)
    if sections[first - 1].heading.text and sections[first - 1].role in (Role.PART, Role.TITLE):
        first -= sections[first - 1].words <= PART_PAGE or sections[first - 1].role is Role.PART
    rest = until_the_end(sections, last)[first:]
    if len(stories) > 1:
        rest = with_stories_whole(body, rest)
    return front + grouped(body, rest, sections[last].heading, SHORTEST_STORY if stories else SHORTEST_EXTRA)


def run_spans(sections: list[Section]) -> list[tuple[int, int]]:
    """Where each run of chapters from number 1 starts and ends."""
    spans: list[tuple[int, int]] = []
    for at, section in enumerate(sections):
        if section.role is Role.CHAPTER:
            start = spans.pop()[0] if spans and section.heading.number != 1 else at
            spans.append((start, at + 1))
    return spans


def folded(body: Body, sections: list[Section], spans: list[tuple[int, int]]) -> list[Section]:
    """The sections, with each of these runs made part of the section above it."""
    result: list[Section] = []
    done = 0
    for start, end in spans:
        result += [*sections[done : start - 1], merged(body, sections[start - 1], sections[start:end])]
        done = end
    return result + sections[done:]


def with_minor_runs_folded(body: Body, sections: list[Section]) -> list[Section]:
    """A preface, a prologue or the notes may have numbered sections of their own."""
    spans = run_spans(sections)
    owners = (Role.PREFACE, Role.NOTES, Role.FRAME) if len(spans) <= 3 else (Role.PREFACE, Role.NOTES)
    minor = [
        (start, end)
        for start, end in spans
        if sections[start - 1].role in owners and sections[start - 1].words < 30
        if sum(section.words for section in sections[start:end]) < 0.3 * body.words()
    ]
    return folded(body, sections, minor) if len(minor) < len(spans) else sections


def with_stories_whole(body: Body, sections: list[Section]) -> list[Section]:
    """Among other stories, one in a few numbered sections is one chapter."""
    spans = [(start, end) for start, end in run_spans(sections) if start and end - start < LONG_RUN]
    return folded(body, sections, [(start, end) for start, end in spans if sections[start - 1].role is Role.TITLE])


def companion_stories(body: Body, sections: list[Section], last: int, title: str | None) -> list[int]:
    """The places of the unnumbered stories that are bound with the novel, if there are enough to count."""
    places = []
    owner = None
    for at, section in enumerate(sections):
        if section.role in (Role.PREFACE, Role.NOTES, Role.CHAPTER):
            owner = section.role
        elif section.role is Role.TITLE and section.words >= SHORTEST_STORY and not is_books_title(section, title):
            is_long = section.words > COLLECTION_SHARE * body.words()
            if owner in (None, Role.CHAPTER) or (is_long and at < last):
                places.append(at)
    return places if sum(sections[at].words for at in places) >= COLLECTION_SHARE * body.words() else []


def grouped(body: Body, sections: list[Section], last: Heading, shortest: int) -> list[Section]:
    """The chapters, each with its part, and those unnumbered sections among and after them that are story."""
    story: list[Section] = []
    above: list[Section] = []  # the headings of a part, and what stands on its page
    part: Heading | None = None
    is_over = False
    for section, following in zip(sections, [*sections[1:], None], strict=True):
        opens_part = bool(following and following.role is Role.CHAPTER) and section.role is not Role.CHAPTER
        if section.role in APPARATUS:
            is_over = section.heading.start > last.start
        elif section.role is Role.CHAPTER:
            part = next(
                (each.heading for each in reversed(above) if each.role is Role.PART),
                above[-1].heading if above else part,
            )
            lead = [block for each in above if each.words > PART_PAGE for block in each.blocks]
            story.append(Section(section.heading, lead + section.blocks, part))
            above = []
        elif is_part_page(section, opens_part, shortest):
            above.append(section)
        elif section.role is not Role.TITLE or (section.words >= shortest and not is_over):
            story.append(section)
            above, part = [], section.heading if opens_part else None
        elif story and not is_over and any(is_prose(block.text) for block in section.blocks):
            story[-1] = merged(body, story[-1], [section])
    return story


def is_part_page(section: Section, opens_part: bool, shortest: int) -> bool:
    if section.role is Role.FRAME:
        return opens_part and section.words < 30
    return section.words < shortest if opens_part else section.role is Role.PART and section.words <= PART_PAGE
