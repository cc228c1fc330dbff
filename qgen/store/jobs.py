"""The queue of books to read.

A worker holds a book by a lease, which it renews as it goes. If it dies the lease runs out and another takes the
book. Only the present holder can store a result, so a book is finished once.
"""

import secrets
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import Update, extract, func, insert, select, update

from qgen.figures.shortlist import Analysis
from qgen.store.database import Database
from qgen.store.packing import pack
from qgen.store.tables import analyses, books

LEASE_SECONDS = 15
NOW = extract("epoch", func.now())  # by the database's clock, since the workers' may differ
RELEASED = {"lease": None, "lease_ends": None, "stage": None}


@dataclass(frozen=True, slots=True)
class Job:
    book: str
    lease: str
    attempt: int  # from 1


def claim(db: Database) -> Job | None:
    """Take the next book that is queued, or whose worker has died."""
    free = (books.c.status == "queued") | ((books.c.status == "reading") & (books.c.lease_ends < NOW))
    first = select(books.c.id).where(free).order_by(books.c.urgent.desc(), books.c.added).limit(1)
    taking = (
        update(books)
        .where(books.c.id == first.with_for_update(skip_locked=True).scalar_subquery())
        .values(status="reading", progress=0, attempts=books.c.attempts + 1)
        .values(lease=secrets.token_hex(8), lease_ends=NOW + LEASE_SECONDS)
        .returning(books.c.id, books.c.lease, books.c.attempts)
    )
    with db.connection() as connection:
        rows = connection.execute(taking).all()
    return Job(*rows[0]) if rows else None


def renew(db: Database, job: Job, stage: str | None, progress: float) -> bool:
    """Keep the lease and report progress. False if the book was deleted or has gone to another worker."""
    return change(db, held(job).values(lease_ends=NOW + LEASE_SECONDS, stage=stage, progress=progress))


def finish(db: Database, job: Job, analysis: Analysis) -> bool:
    """Store the figures and make the book ready, in one step. False if the lease was lost."""
    rows = [{"book": job.book, "chapter": number, "content": pack(part)} for number, part in by_chapter(analysis)]
    with db.transaction() as connection:
        finished = connection.execute(held(job).values(status="ready", progress=1, **RELEASED)).rowcount == 1
        if finished and rows:
            connection.execute(insert(analyses), rows)
    return finished


def by_chapter(analysis: Analysis) -> Iterator[tuple[int, Analysis]]:
    """Decoding a long novel's parses in one call would hold up a server's other threads."""
    candidates, figures = defaultdict(list), defaultdict(list)
    for candidate in analysis.candidates:
        candidates[candidate.chapter].append(candidate)
    for figure in analysis.figures:
        figures[figure.chapter].append(figure)
    for number, found in candidates.items():
        yield number, Analysis(tuple(found), tuple(figures[number]))


def fail(db: Database, job: Job, error: str) -> None:
    change(db, held(job).values(status="failed", error=error, **RELEASED))


def release(db: Database, job: Job) -> None:
    """Put the book back as if it had not been tried."""
    change(db, held(job).values(status="queued", progress=0, attempts=job.attempt - 1, **RELEASED))


def held(job: Job) -> Update:
    return update(books).where(books.c.id == job.book, books.c.lease == job.lease)


def change(db: Database, statement: Update) -> bool:
    # Outside a transaction SQLite's lock is held for the statement alone, not while this thread waits its turn.
    with db.connection() as connection:
        return connection.execute(statement).rowcount == 1
