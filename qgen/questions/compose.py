"""Turns a book and its figures into a set of questions. Loads no model."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from qgen.books.book import Book, Span
from qgen.figures.figure import LIVE, LONGEST_QUOTE, Figure
from qgen.questions.cast import cast
from qgen.questions.frame import chapter_ends, closing, line_of, openings, your_turn
from qgen.questions.images import figure_moment
from qgen.questions.links import links, recurring
from qgen.questions.moments import Moment
from qgen.questions.question import MOST_QUESTIONS, BookFacts, Notice, Question, QuestionSet, Request
from qgen.questions.selection import Selection
from qgen.questions.setting import scene_of
from qgen.questions.story import story_moments
from qgen.questions.wordings import message
from qgen.questions.writing import write

SURE = 0.65  # a figure less likely than this to be live gives way to a strong story question
LIKELY = 0.5  # and one less likely than this, to any
STRONG = 1.15  # the least strength of a story moment that is asked about while there are likely figures
STORY_SHARE = {"child": 0.2, "teen": 0.2, "adult": 0.3}
SHORTEST_WITH_CLOSE = 3  # questions
APPEAL = 0.08  # added to the strength of an image that recurs, or is near a main character
LEADS = 4


def compose(book: Book, figures: Sequence[Figure], request: Request) -> QuestionSet:
    """The questions that `request` asks for, in reading order, with a notice of any that could not be given."""
    wanted = min(request.per_chapter * len(request.chapters) if request.per_chapter else request.n, MOST_QUESTIONS)
    images = _images(book, figures, request)
    story = [] if request.about == "figures" else _story(book, images, request)
    selection = Selection(book, request, wanted)
    for chapters, count in _quotas(request, wanted):
        closes = request.about != "figures" and request.chapters[-1] in chapters and wanted >= SHORTEST_WITH_CLOSE
        taken = selection.take(closing(book, request.chapters[-1]), 1) if closes else 0
        within = [[moment for moment in moments if moment.chapter in chapters] for moments in (images, story)]
        _fill(selection, within[0], within[1], count, taken)

    scenes = sorted(
        selection.scenes, key=lambda scene: (scene.moment.kind in ("ending", "pause"), scene.moment.sentence)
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


def _images(book: Book, figures: Sequence[Figure], request: Request) -> list[Moment]:
    chapters = () if request.about == "story" else set(request.chapters)
    live = sorted((f for f in figures if f.live >= LIVE and f.chapter in chapters), key=lambda figure: figure.sentence)
    images = [figure_moment(figure) for figure in live]
    if request.about != "all":
        return images
    again, leads = recurring(images), [name for name, _ in cast(book, request.chapters[-1]).most_common(LEADS)]

    def appeal(image: Moment) -> float:
        sentence = image.sentence.of(book.text)
        return (image.subject in again) + any(name in sentence for name in leads)

    return [replace(m, strength=m.strength + APPEAL * appeal(m)) for m in images]


def _story(book: Book, images: list[Moment], request: Request) -> list[Moment]:
    chapters = request.chapters
    found = (openings(book, chapters), story_moments(book, chapters), chapter_ends(book, chapters))
    return list(chain(*found, links(book, chapters, images)))


def _quotas(request: Request, wanted: int) -> list[tuple[set[int], int]]:
    """Groups of chapters, and how many questions each is to have."""
    if (each := request.per_chapter) is None:
        return [(set(request.chapters), wanted)]
    return [({chapter}, min(each, wanted - each * before)) for before, chapter in enumerate(request.chapters)]


def _fill(selection: Selection, images: list[Moment], story: list[Moment], count: int, taken: int) -> None:
    """Mostly figures and a few strong story questions. Weaker ones come before any figure that is in doubt."""
    if selection.request.about == "all":
        kept = max(round(STORY_SHARE[selection.request.level] * count) - taken, 0)
        sure, likely = ([m for m in images if m.figure and m.figure.live >= least] for least in (SURE, LIKELY))
        taken += selection.take(sure, count - taken - kept)
        taken += selection.take([moment for moment in story if moment.strength >= STRONG], count - taken)
        taken += selection.take(sure, count - taken)
        taken += selection.take(likely, count - taken)
    taken += selection.take(story, count - taken)
    selection.take(images, count - taken)


def _notices(book: Book, request: Request, selection: Selection) -> Iterator[Notice]:
    given = len(selection.scenes)
    wanted = request.per_chapter * len(request.chapters) if request.per_chapter else request.n
    if given < wanted:
        short = [c for c, scenes in selection.by_chapter.items() if len(scenes) < (request.per_chapter or 0)]
        titles = [book.chapters[c - 1].title or book.chapters[c - 1].label for c in short]
        slots = {"given": given, "wanted": wanted, "about": request.about, "titles": titles, "most": MOST_QUESTIONS}
        yield Notice("shortfall", message("shortfall", **slots, asked_before=bool(request.exclude)))
    if selection.held_back:
        yield Notice("held_back", message("held_back", count=len(selection.held_back)))
