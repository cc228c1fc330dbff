"""What a teacher can do to a sheet. A passage or a quote is never among the things that can be changed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from qgen.books.book import Book
from qgen.books.sentences import sentences
from qgen.errors import UsageError
from qgen.questions.compose import question_on
from qgen.questions.question import MOST_QUESTIONS, BookFacts, Notice, QuestionSet
from qgen.store.errors import Conflict
from qgen.store.sheets import Item, Sheet
from qgen.store.shelf import ReadyBook

NONE_LEFT = Notice("none_left", "These chapters have no other question to offer.")


@dataclass(frozen=True, slots=True)
class Edit:
    id: str  # of a question that is on the sheet, or was
    wording: str | None = None
    note: str = ""
    kept: bool = False


def arrange(sheet: Sheet, title: str, edits: Sequence[Edit]) -> Sheet:
    """The sheet with just these questions, in this order."""
    rest = {item.question.id: item for item in (*sheet.items, *sheet.set_aside)}
    items = []
    for edit in edits:
        if edit.id not in rest:
            raise Conflict(f"the question {edit.id!r} is given twice, or was never on this sheet.")
        wording = " ".join((edit.wording or "").split()) or None
        items.append(Item(rest.pop(edit.id).question, wording, edit.note, edit.kept))
    return replace(sheet, title=title, items=tuple(items), set_aside=tuple(rest.values()), notices=())


def swap(sheet: Sheet, ids: Sequence[str], ready: ReadyBook) -> Sheet:
    """Put new questions in place of some, from the same chapter while it has any."""
    if unknown := set(ids) - {item.question.id for item in sheet.items}:
        raise Conflict(f"the question {min(unknown)!r} is not on this sheet.")
    sheet = replace(sheet, notices=())
    for index, old in enumerate(sheet.items):
        if old.question.id not in ids:
            continue
        new = unseen(sheet, (old.question.chapter,), ready) or unseen(sheet, sheet.request.chapters, ready)
        if new is None:
            return replace(sheet, notices=(NONE_LEFT,))
        items = (*sheet.items[:index], new, *sheet.items[index + 1 :])
        sheet = replace(sheet, items=items, set_aside=(*sheet.set_aside, old))
    return sheet


def add_another(sheet: Sheet, ready: ReadyBook) -> Sheet:
    new = unseen(sheet, sheet.request.chapters, ready)
    return inserted(sheet, new) if new else replace(sheet, notices=(NONE_LEFT,))


def add_on_sentence(sheet: Sheet, ready: ReadyBook, offset: int) -> Sheet:
    """Add a question on the sentence that lies at `offset` in the book's text."""
    book = ready.book
    chapter = next((c for c in book.chapters if c.span.start <= offset < c.span.end), None)
    if chapter is None:
        raise UsageError(f"no sentence lies at {offset}. Give the `start` of one, as the chapter lists it.")
    sentence = next(span for span in sentences(book, chapter) if offset < span.end)
    figure = next((figure for figure in ready.analysis.figures if figure.sentence == sentence), None)
    request = replace(sheet.request, chapters=(chapter.number,), seed=sheet.request.seed + sheet.revision)
    question = question_on(book, chapter.number, sentence, figure, request)
    if any(item.question.id == question.id for item in sheet.items):
        return replace(sheet, notices=(Notice("already_there", "The sheet already has a question on that sentence."),))
    earlier = [item for item in sheet.set_aside if item.question.id == question.id]
    others = tuple(item for item in sheet.set_aside if item.question.id != question.id)
    return inserted(replace(sheet, set_aside=others), replace(earlier[0] if earlier else Item(question), kept=True))


def unseen(sheet: Sheet, chapters: tuple[int, ...], ready: ReadyBook) -> Item | None:
    seen = frozenset(item.question.id for item in (*sheet.items, *sheet.set_aside))
    seed = sheet.request.seed + len(seen)
    request = replace(sheet.request, chapters=chapters, n=1, per_chapter=None, your_turn=False, seed=seed, exclude=seen)
    return next(map(Item, ready.ask(request).questions), None)


def inserted(sheet: Sheet, new: Item) -> Sheet:
    """With `new` after the questions on its own and earlier chapters."""
    if len(sheet.items) >= MOST_QUESTIONS:
        raise UsageError(f"a sheet holds at most {MOST_QUESTIONS:,} questions.")
    before = [
        place
        for place, item in enumerate(sheet.items, 1)
        if item.question.chapter <= new.question.chapter and item.question.kind != "your_turn"
    ]
    place = max(before, default=0)
    return replace(sheet, items=(*sheet.items[:place], new, *sheet.items[place:]), notices=())


def as_printed(sheet: Sheet, book: Book) -> QuestionSet:
    """The sheet's questions in the teacher's wording."""
    questions = tuple(replace(item.question, text=item.wording or item.question.text) for item in sheet.items)
    return QuestionSet(BookFacts(book.title, book.author, book.words, len(book.chapters)), questions)
