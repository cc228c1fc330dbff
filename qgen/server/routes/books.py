"""The library: books, their chapters and their figures."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from flask import Blueprint
from msgspec import UNSET, Meta, UnsetType

from qgen import api
from qgen.books.book import Book, Chapter
from qgen.books.load import fetch
from qgen.books.read import read_english
from qgen.books.sentences import sentences
from qgen.figures.figure import LIVE, Figure, Kind
from qgen.server.contract import Input, Upload, route
from qgen.server.routes.fields import LARGEST, Reach, Words
from qgen.server.state import service
from qgen.store import books
from qgen.store.books import BookRecord, Status
from qgen.store.errors import Missing

blueprint = Blueprint("books", __name__)


class GutenbergBook(Input):
    gutenberg: Annotated[int, Meta(ge=1, le=9_999_999, description="The book's number there.", examples=[84])]


class BookSearch(Input):
    q: Words = ""
    status: Status | UnsetType = UNSET
    limit: Annotated[int, Meta(ge=1, le=500)] = 50
    offset: Annotated[int, Meta(ge=0, le=LARGEST)] = 0


class FigureSearch(Reach, kw_only=True):
    n: Annotated[int, Meta(ge=1, le=LARGEST, description="How many. Without it, all.")] | UnsetType = UNSET


@dataclass(frozen=True, slots=True)
class BookPage:
    books: list[BookRecord]
    total: int


@dataclass(frozen=True, slots=True)
class ChapterRecord:
    number: int
    title: str
    label: str
    words: int


@dataclass(frozen=True, slots=True)
class Contents:
    chapters: list[ChapterRecord]


@dataclass(frozen=True, slots=True)
class Sentence:
    """`start` identifies it within the book. `figure` says whether it holds a live one."""

    start: int
    text: str
    figure: bool


@dataclass(frozen=True, slots=True)
class ChapterText(ChapterRecord):
    paragraphs: list[list[Sentence]]


@dataclass(frozen=True, slots=True)
class FigureRecord:
    """`start` is its sentence's. `position` is how far into the chapter it lies, from 0 to 1."""

    chapter: int
    chapter_title: str
    start: int
    position: float
    quote: str
    sentence: str
    kind: Kind
    vehicle: str
    topic: str | None
    relation: str
    governor: str
    dependent: str
    novelty: float
    live: float


@dataclass(frozen=True, slots=True)
class Figures:
    figures: list[FigureRecord]


@route(blueprint, "POST /books", status=202)
def add_book(body: GutenbergBook | None = None, upload: Upload | None = None) -> BookRecord:
    """Add a book from a file, or from Project Gutenberg.

    The same text is always the same book. Poll it until its status is `ready`.
    """
    errands = service().errands
    upload = upload or Upload(*errands.run(fetch, f"pg:{body and body.gutenberg}"))
    record = books.add(service().db, upload.content, upload.name, urgent=True, read=partial(errands.run, read_english))
    service().bell.ring()
    return record


@route(blueprint, "GET /books")
def list_books(query: BookSearch) -> BookPage:
    """List or search the library, newest first."""
    return BookPage(*books.search(service().db, query.q, query.status or None, query.limit, query.offset))


@route(blueprint, "GET /books/<id:id>")
def get_book(id: str) -> BookRecord:
    """See how far the reading of a book has got."""
    return books.record(service().db, id)


@route(blueprint, "DELETE /books/<id:id>")
def delete_book(id: str) -> None:
    """Delete a book, with its sheets and every reader's place in it."""
    books.remove(service().db, id)


@route(blueprint, "GET /books/<id:id>/chapters", errors=(409,))
def list_chapters(id: str, query: Reach) -> Contents:
    """List a book's chapters."""
    book = service().shelf.open(id).book
    return Contents([ChapterRecord(*facts(book.chapters[number - 1])) for number in query.positions(book)])


@route(blueprint, "GET /books/<id:id>/chapters/<int:number>", errors=(409,))
def get_chapter(id: str, number: int) -> ChapterText:
    """Fetch a chapter's text, sentence by sentence."""
    ready = service().shelf.open(id)
    book, text = ready.book, ready.book.text
    if not 1 <= number <= len(book.chapters):
        raise Missing(f"there is no chapter {number}: the book has {len(book.chapters)}.")
    chapter = book.chapters[number - 1]
    live = {figure.sentence.start for figure in ready.analysis.figures if figure.live >= LIVE}
    paragraphs: list[list[Sentence]] = []
    for span in sentences(book, chapter):
        if not paragraphs or text[span.start - 1] == "\n":
            paragraphs.append([])
        paragraphs[-1].append(Sentence(span.start, span.of(text), span.start in live))
    return ChapterText(*facts(chapter), paragraphs)


@route(blueprint, "GET /books/<id:id>/figures", errors=(409,))
def list_figures(id: str, query: FigureSearch) -> Figures:
    """List a book's live figures, freshest first."""
    ready = service().shelf.open(id)
    chapters = set(query.positions(ready.book))
    live = [figure for figure in ready.analysis.figures if figure.live >= LIVE and figure.chapter in chapters]
    live.sort(key=lambda figure: -figure.novelty)
    return Figures([figure_record(ready.book, figure) for figure in live[: query.n or None]])


def facts(chapter: Chapter) -> tuple[int, str, str, int]:
    return chapter.number, chapter.title, chapter.label, chapter.words


def figure_record(book: Book, figure: Figure) -> FigureRecord:
    span = book.chapters[figure.chapter - 1].span
    position = round((figure.quote.start - span.start) / (span.end - span.start), 4)
    return FigureRecord(**api.figure_record(book, figure), start=figure.sentence.start, position=position)
