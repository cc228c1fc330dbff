"""Adding, finding and deleting books."""

import hashlib
import time
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import PureWindowsPath
from typing import Literal

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from qgen.books.book import Book
from qgen.books.read import read_english
from qgen.store.database import Database
from qgen.store.errors import Missing
from qgen.store.packing import pack, unpack
from qgen.store.tables import books, files, places, texts

Status = Literal["queued", "reading", "ready", "failed"]
QUEUED = {"status": "queued", "stage": None, "progress": 0.0, "error": None, "attempts": 0}


@dataclass(frozen=True, slots=True)
class BookRecord:
    """A book in the library, and how far its reading has got."""

    id: str
    status: Status
    title: str | None
    author: str | None
    name: str  # of the file that it came from
    words: int
    chapters: int
    added: float  # in seconds since 1970
    stage: str | None
    progress: float  # of the stage, from 0 to 1
    error: str | None


RECORDS = select(*(books.c[field.name] for field in fields(BookRecord)))
ONE_RECORD = RECORDS.where(books.c.id == bindparam("id"))


def book_id(book: Book) -> str:
    """The same for the same text in the same chapters, whatever file it came in."""
    starts = [chapter.span.start for chapter in book.chapters]
    return hashlib.sha256(f"{starts}{book.text}".encode()).hexdigest()[:20]


def add(
    db: Database, content: bytes, name: str, *, urgent: bool = False, read: Callable[[bytes, str], Book] = read_english
) -> BookRecord:
    """Queue the book in a file, unless it is here already. One that failed is queued again.

    Urgent books are read first. A file that was seen before is not opened, so a large import resumes quickly.
    """
    digest = hashlib.sha256(content).hexdigest()
    with db.connection() as connection:
        id = connection.scalar(select(files.c.book).where(files.c.digest == digest))
    if id is None:
        id = shelve(db, read(content, name), PureWindowsPath(name).name, digest)
    with db.transaction() as connection:
        connection.execute(update(books).where(books.c.id == id, books.c.status == "failed").values(QUEUED))
        if urgent:
            connection.execute(update(books).where(books.c.id == id, books.c.status == "queued").values(urgent=True))
        return record_on(connection, id)


def shelve(db: Database, book: Book, name: str, digest: str) -> str:
    id, content = book_id(book), pack(book)
    title, author, name = printable(book.title) or None, printable(book.author) or None, printable(name)
    row = {"title": title, "author": author, "name": name, "search": folded(f"{title or name} {author or ''}")}
    counts = {"words": book.words, "chapters": len(book.chapters)}
    new = db.insert(books).values(id=id, added=time.time(), urgent=False, **row, **counts, **QUEUED)
    with db.transaction() as connection:
        if connection.scalar(new.on_conflict_do_nothing().returning(books.c.id)):
            connection.execute(insert(texts).values(book=id, content=content))
        connection.execute(db.insert(files).values(digest=digest, book=id).on_conflict_do_nothing())
    return id


def printable(text: str | None) -> str:
    """A column of text can hold neither NUL nor the undecodable bytes of a file's name."""
    return "".join(character if character.isprintable() else " " for character in (text or "")[:500])


def folded(text: str) -> str:
    """The form in which "Brontë" is found by "bronte"."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def record(db: Database, id: str) -> BookRecord:
    with db.connection() as connection:
        return record_on(connection, id)


def record_on(connection: Connection, id: str) -> BookRecord:
    row = connection.execute(ONE_RECORD, {"id": id}).first()
    if row is None:
        raise no_book(id)
    return BookRecord(*row)


def text_of(db: Database, id: str) -> Book:
    with db.connection() as connection:
        content = connection.scalar(select(texts.c.content).where(texts.c.book == id))
    if content is None:
        raise no_book(id)
    return unpack(content, Book)


def search(
    db: Database, words: str = "", status: Status | None = None, limit: int | None = None, offset: int = 0
) -> tuple[list[BookRecord], int]:
    """A page of the books whose title and author hold all the words, newest first, and how many there are."""
    conditions = [books.c.search.contains(word, autoescape=True) for word in folded(words).split()]
    if status:
        conditions.append(books.c.status == status)
    page = RECORDS.where(*conditions).order_by(books.c.added.desc(), books.c.id).limit(limit).offset(offset)
    with db.connection() as connection:
        total = connection.execute(select(func.count()).select_from(books).where(*conditions)).scalar_one()
        return [BookRecord(*row) for row in connection.execute(page)], total


def statuses(db: Database) -> dict[str, Status]:
    """The status of every book, by its id."""
    with db.connection() as connection:
        return dict(connection.execute(select(books.c.id, books.c.status)).all())


def remove(db: Database, id: str) -> None:
    """Delete a book with its figures, its sheets and every reader's place in it."""
    with db.transaction() as connection:
        if not connection.execute(delete(books).where(books.c.id == id)).rowcount:
            raise no_book(id)
        connection.execute(delete(places).where(places.c.book == id))
    db.scrub()


def no_book(id: str) -> Missing:
    return Missing(f"there is no book {id}. Add it first.")
