"""Ready books, held in memory so that questions wait for neither a model nor the disk."""

import threading
from functools import lru_cache

from sqlalchemy import select

from qgen import api
from qgen.books.book import Book
from qgen.figures.shortlist import Analysis
from qgen.questions.question import QuestionSet, Request
from qgen.store import books
from qgen.store.books import BookRecord
from qgen.store.database import Database
from qgen.store.errors import Conflict
from qgen.store.packing import unpack
from qgen.store.tables import analyses

BOOKS_HELD = 12
RESULTS_HELD = 256  # for each book
LARGEST_RESULT_HELD = 50  # questions


class ReadyBook:
    """A book with all its figures, and the last results that were asked of it."""

    def __init__(self, book: Book, analysis: Analysis) -> None:
        self.book, self.analysis, self.answer = book, analysis, api.asker(book, analysis)
        self.results: dict[Request, QuestionSet] = {}
        self.composing = threading.Lock()  # more threads would be no faster, and each would slow every turn

    def ask(self, request: Request) -> QuestionSet:
        size = request.per_chapter * len(request.chapters) if request.per_chapter else request.n
        if size > LARGEST_RESULT_HELD:
            return self.answer(request)
        return self.results.get(request) or self.compose(request)

    def compose(self, request: Request) -> QuestionSet:
        with self.composing:
            if request not in self.results:
                if len(self.results) == RESULTS_HELD:
                    del self.results[next(iter(self.results))]
                self.results[request] = self.answer(request)
            return self.results[request]


class Shelf:
    """The books last asked for."""

    def __init__(self, db: Database) -> None:
        self.db = db
        self.loading = threading.Lock()  # or a class that starts together would each load the book
        self.held = lru_cache(BOOKS_HELD)(self.load)

    def open(self, id: str) -> ReadyBook:
        record = books.record(self.db, id)  # read each time, since another server may have deleted the book
        if record.status == "failed":
            raise Conflict(f"the book {id} could not be read: {record.error}")
        if record.status != "ready":
            raise Conflict(f"the book {id} is not ready yet. Wait until its status is ready.")
        with self.loading:
            return self.held(record)

    def load(self, record: BookRecord) -> ReadyBook:
        stored = select(analyses.c.content).filter_by(book=record.id).order_by(analyses.c.chapter)
        with self.db.connection() as connection:
            parts = [unpack(content, Analysis) for content in connection.scalars(stored)]
        candidates = tuple(candidate for part in parts for candidate in part.candidates)
        figures = tuple(figure for part in parts for figure in part.figures)
        return ReadyBook(books.text_of(self.db, record.id), Analysis(candidates, figures))
