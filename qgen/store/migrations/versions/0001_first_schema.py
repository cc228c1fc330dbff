"""Books, their analyses, sheets and readers."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def required(name: str, kind: Any, *constraints: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, *constraints, nullable=False, **options)


def book(**options: Any) -> sa.Column[Any]:
    return required("book", sa.Text, sa.ForeignKey("books.id", ondelete="CASCADE"), **options)


def upgrade() -> None:
    op.create_table(
        "books",
        required("id", sa.Text, primary_key=True),
        sa.Column("title", sa.Text),
        sa.Column("author", sa.Text),
        required("name", sa.Text),
        required("search", sa.Text),
        required("words", sa.Integer),
        required("chapters", sa.Integer),
        required("added", sa.Double),
        required("status", sa.Text, index=True),
        sa.Column("stage", sa.Text),
        required("progress", sa.Double),
        sa.Column("error", sa.Text),
        required("urgent", sa.Boolean),
        required("attempts", sa.Integer),
        sa.Column("lease", sa.Text),
        sa.Column("lease_ends", sa.Double),
    )
    op.create_table("texts", book(primary_key=True), required("content", sa.LargeBinary))
    op.create_table("files", required("digest", sa.Text, primary_key=True), book(index=True))
    op.create_table(
        "analyses",
        book(primary_key=True),
        required("chapter", sa.Integer, primary_key=True),
        required("content", sa.LargeBinary),
    )
    op.create_table(
        "sheets",
        required("id", sa.Text, primary_key=True),
        book(index=True),
        required("title", sa.Text),
        required("questions", sa.Integer),
        required("revision", sa.Integer),
        required("changed", sa.Double),
        required("content", sa.LargeBinary),
    )
    op.create_table(
        "places",
        required("reader", sa.Text, primary_key=True),
        required("book", sa.Text, primary_key=True, index=True),
        required("through", sa.Integer),
        required("visits", sa.Integer),
        sa.Column("last_question", sa.LargeBinary),
    )
    for table, columns in {
        "asked": [required("question", sa.Text)],
        "discussions": [
            required("id", sa.Text, primary_key=True),
            required("through", sa.Integer),
            required("number", sa.Integer),
            required("done", sa.Boolean),
            required("state", sa.LargeBinary),
            required("turn", sa.LargeBinary),
        ],
        "replies": [
            required("id", sa.Integer, primary_key=True),
            required("question", sa.Text),
            required("said", sa.LargeBinary),
        ],
    }.items():
        place = sa.ForeignKeyConstraint(["reader", "book"], ["places.reader", "places.book"], ondelete="CASCADE")
        op.create_table(table, required("reader", sa.Text), required("book", sa.Text), *columns, place)
        op.create_index(f"ix_{table}_place", table, ["reader", "book"])
