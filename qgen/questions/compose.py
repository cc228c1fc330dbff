"""Turns a book and its figures into a set of questions. Loads no model."""

from collections.abc import Iterator, Sequence
from math import inf

from qgen.books.book import Book, Span
from qgen.figures.figure import LIVE, LONGEST_QUOTE, Figure
from qgen.questions.frame import your_turn
from qgen.questions.images import figure_moment
from qgen.questions.lines import line_of
from qgen.questions.moments import Moment
from qgen.questions.pool import Choice, Pool, pool_for
from qgen.questions.question import MOST_QUESTIONS, BookFacts, Notice, Question, QuestionSet, Request
from qgen.questions.selection import Selection
from qgen.questions.setting import scene_of
from qgen.questions.story import story_moments
from qgen.questions.wordings import message
from qgen.questions.writing import write

SURE = 0.82  # a figure less likely than this to be live gives way to a strong story question
LIKELY = 0.65  # and one less likely than this, to any
WORN = 0.2  # taken from that likelihood for a figure that is worn or shapeless, so that it is never sure
# The least merit of a story moment that is asked about while there are likely figures. Hard words lower a child's.
STRONG = {"child": 0.2, "teen": 0.35, "adult": 0.35}
FOR_SHARE = 0.25  # how much less will do for a set that would otherwise lack its share of them
STORY_SHARE = {"child": 0.3, "teen": 0.3, "adult": 0.4}  # with the closing question
SHORTEST_WITH_CLOSE = 3  # questions


def compose(book: Book, figures: Sequence[Figure], request: Request) -> QuestionSet:
    """The questions that `request` asks for, in reading order, with a notice of any that could not be given."""
    wanted = min(request.per_chapter * len(request.chapters) if request.per_chapter else request.n, MOST_QUESTIONS)
    pool = pool_for(book, figures, request)
    selection = Selection(book, request, wanted)
    for chapters, count in _quotas(request, wanted):
        closes = request.chapters[-1] in chapters and wanted >= SHORTEST_WITH_CLOSE and count > 0
        taken = selection.take(pool.closes, closes)
        _fill(selection, pool, chapters, count, taken)

    scenes = sorted(
        selection.scenes, key=lambda scene: (scene.moment.kind in ("ending", "pause"), scene.moment.sentence.start)
    )
    notices = tuple(_notices(book, request, selection))
    if request.your_turn and scenes:
        scenes.append(your_turn(book, scenes))
    facts = BookFacts(book.title, book.author, book.words, len(book.chapters))
    return QuestionSet(facts, write(book, scenes, request), notices)


def question_on(book: Book, chapter: int, sentence: Span, figure: Figure | None, request: Request) -> Question:
    """A question on a sentence that a teacher has pointed at, whatever it holds."""
    if figure and figure.live >= LIVE:
        moment = figure_moment(figure)
    else:
        known = [moment for moment in story_moments(book, (chapter,)) if moment.sentence == sentence]
        moment = (
            known[0] if known else Moment("passage", chapter, sentence, line_of(book.text, sentence, LONGEST_QUOTE))
        )
    return write(book, [scene_of(book, moment)], request)[0]


def _quotas(request: Request, wanted: int) -> list[tuple[set[int], int]]:
    """Groups of chapters, and how many questions each is to have."""
    if (each := request.per_chapter) is None:
        return [(set(request.chapters), wanted)]
    return [({chapter}, min(each, wanted - each * before)) for before, chapter in enumerate(request.chapters)]


def _fill(selection: Selection, pool: Pool, chapters: set[int], count: int, taken: int) -> None:
    """Mostly figures and a few strong story questions. Weaker ones come before any figure that is in doubt."""

    def within(choices: list[Choice]) -> list[Choice]:
        return [choice for choice in choices if choice.moment.chapter in chapters]

    def take(choices: list[Choice], most: int = count, least: float = -inf, choosy: bool = False) -> int:
        nonlocal taken
        taken += (added := selection.take(choices, min(most, count - taken), least, choosy))
        return added

    images, story = within(pool.images), within(pool.story)
    if selection.request.about == "all":
        strong = STRONG[selection.request.level]
        kept = max(round(STORY_SHARE[selection.request.level] * count) - taken, 0)
        sure, likely = ([image for image in images if _trust(image) >= least] for least in (SURE, LIKELY))
        take(sure, count - taken - kept, choosy=True)
        kept -= take(story, least=strong, choosy=True)
        take(story, kept, strong - FOR_SHARE, choosy=True)
        for choices in (sure, likely, story):
            take(choices, choosy=True)
        take(sure)
    take(story)
    if taken < count:
        take(within(pool.spare()), choosy=True)
    take(images)
    if taken < count:
        selection.most_on_a_theme += count - taken  # a repeat is better than a short set
        take(story)
        take(within(pool.spare()))


def _trust(image: Choice) -> float:
    moment = image.moment
    return (moment.figure.live if moment.figure else 0) - WORN * ("weak" in moment.facts)


def _notices(book: Book, request: Request, selection: Selection) -> Iterator[Notice]:
    given = len(selection.scenes)
    wanted = request.per_chapter * len(request.chapters) if request.per_chapter else request.n
    if given < wanted:
        short = [c for c in request.chapters if len(selection.by_chapter[c]) < (request.per_chapter or 0)]
        titles = [book.chapters[c - 1].title or book.chapters[c - 1].label for c in short]
        slots = {"given": given, "wanted": wanted, "about": request.about, "titles": titles, "most": MOST_QUESTIONS}
        yield Notice("shortfall", message("shortfall", **slots, asked_before=bool(request.exclude)))
    if selection.held_back:
        yield Notice("held_back", message("held_back", count=len(selection.held_back)))
