"""Sheets that a teacher has saved."""

import secrets
import time
from dataclasses import dataclass, field, replace

from sqlalchemy import delete, insert, select, update

from qgen.questions.question import Notice, Question, Request
from qgen.store.books import record_on
from qgen.store.database import Database
from qgen.store.errors import Conflict, Missing
from qgen.store.packing import pack, unpack
from qgen.store.tables import sheets


@dataclass(frozen=True, slots=True)
class Item:
    """A question on a sheet, with what the teacher has done to it."""

    question: Question
    wording: str | None = None  # in place of the question's own
    note: str = ""  # for the guide
    kept: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Sheet:
    id: str = field(default_factory=lambda: secrets.token_hex(10))
    book: str
    title: str
    revision: int = 1
    request: Request  # the one that made it, which further questions follow
    items: tuple[Item, ...]
    set_aside: tuple[Item, ...] = ()  # swapped or removed: never offered again, but they can be put back
    notices: tuple[Notice, ...] = ()  # from the last change


@dataclass(frozen=True, slots=True)
class SheetRecord:
    id: str
    title: str
    questions: int
    changed: float  # in seconds since 1970


def create(db: Database, sheet: Sheet) -> Sheet:
    with db.transaction() as connection:
        record_on(connection, sheet.book)
        connection.execute(insert(sheets).values(id=sheet.id, book=sheet.book, **columns(sheet)))
    return sheet


def load(db: Database, id: str, revision: int | None = None) -> Sheet:
    """A sheet. With `revision`, only if nobody has changed it since."""
    with db.connection() as connection:
        content = connection.scalar(select(sheets.c.content).filter_by(id=id))
    if content is None:
        raise no_sheet(id)
    sheet = unpack(content, Sheet)
    if revision not in (None, sheet.revision):
        raise outdated()
    return sheet


def save(db: Database, sheet: Sheet) -> Sheet:
    """Store the next revision of a sheet, unless somebody else has."""
    saved = replace(sheet, revision=sheet.revision + 1)
    saving = update(sheets).filter_by(id=sheet.id, revision=sheet.revision).values(columns(saved))
    with db.transaction() as connection:
        if not connection.execute(saving).rowcount:
            raise outdated()
    return saved


def of_book(db: Database, book: str) -> list[SheetRecord]:
    """A book's sheets, the last changed first."""
    listing = select(*sheets.c["id", "title", "questions", "changed"]).filter_by(book=book)
    with db.connection() as connection:
        record_on(connection, book)
        return [SheetRecord(*row) for row in connection.execute(listing.order_by(sheets.c.changed.desc()))]


def remove(db: Database, id: str) -> None:
    with db.transaction() as connection:
        if not connection.execute(delete(sheets).filter_by(id=id)).rowcount:
            raise no_sheet(id)


def columns(sheet: Sheet) -> dict[str, object]:
    listed = {"title": sheet.title, "questions": len(sheet.items), "changed": time.time()}
    return listed | {"revision": sheet.revision, "content": pack(sheet)}


def no_sheet(id: str) -> Missing:
    return Missing(f"there is no sheet {id}. It may have been deleted.")


def outdated() -> Conflict:
    return Conflict("this sheet has been changed elsewhere. Fetch it again, and repeat the change.")
