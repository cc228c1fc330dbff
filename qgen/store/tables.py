"""The schema. A change here needs a migration in `migrations/versions`."""

from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()


def of_book(**options: Any) -> Column[str]:
    return Column("book", Text, ForeignKey("books.id", ondelete="CASCADE"), nullable=False, **options)


def of_place(table: str) -> tuple[Any, ...]:
    """What ties a row to a reader's place, so that it is deleted with it."""
    return (
        Column("reader", Text, nullable=False),
        Column("book", Text, nullable=False),
        ForeignKeyConstraint(["reader", "book"], ["places.reader", "places.book"], ondelete="CASCADE"),
        Index(f"ix_{table}_place", "reader", "book"),
    )


# A book's row is also its entry in the queue of work.
books = Table(
    "books",
    metadata,
    Column("id", Text, primary_key=True),
    Column("title", Text),
    Column("author", Text),
    Column("name", Text, nullable=False),
    Column("search", Text, nullable=False),
    Column("words", Integer, nullable=False),
    Column("chapters", Integer, nullable=False),
    Column("added", Double, nullable=False),
    Column("status", Text, nullable=False, index=True),
    Column("stage", Text),
    Column("progress", Double, nullable=False),
    Column("error", Text),
    Column("urgent", Boolean, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("lease", Text),
    Column("lease_ends", Double),
)
texts = Table("texts", metadata, of_book(primary_key=True), Column("content", LargeBinary, nullable=False))
files = Table("files", metadata, Column("digest", Text, primary_key=True), of_book(index=True))
analyses = Table(
    "analyses",
    metadata,
    of_book(primary_key=True),
    Column("chapter", Integer, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)
sheets = Table(
    "sheets",
    metadata,
    Column("id", Text, primary_key=True),
    of_book(index=True),
    Column("title", Text, nullable=False),
    Column("questions", Integer, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("changed", Double, nullable=False),
    Column("content", LargeBinary, nullable=False),
)

# `book` is no foreign key here, because `qgen discuss` remembers readers of books that were never added.
places = Table(
    "places",
    metadata,
    Column("reader", Text, primary_key=True),
    Column("book", Text, primary_key=True, index=True),
    Column("through", Integer, nullable=False),
    Column("visits", Integer, nullable=False),
    Column("last_question", LargeBinary),
)
asked = Table("asked", metadata, *of_place("asked"), Column("question", Text, nullable=False))
discussions = Table(
    "discussions",
    metadata,
    Column("id", Text, primary_key=True),
    *of_place("discussions"),
    Column("through", Integer, nullable=False),
    Column("number", Integer, nullable=False),
    Column("done", Boolean, nullable=False),
    Column("state", LargeBinary, nullable=False),
    Column("turn", LargeBinary, nullable=False),
)
replies = Table(
    "replies",
    metadata,
    Column("id", Integer, primary_key=True),
    *of_place("replies"),
    Column("question", Text, nullable=False),
    Column("said", LargeBinary, nullable=False),
)
