"""Reading queued books, one after another. This is the only part of the service that runs the figure models."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from qgen import api
from qgen.errors import QgenError
from qgen.progress import Progress
from qgen.store import books, jobs
from qgen.store.bell import Bell, open_bell
from qgen.store.database import Database, open_database
from qgen.store.errors import Missing, Unavailable

MOST_ATTEMPTS = 5  # or a book that kills its worker would kill them all, for ever
RENEW_SECONDS = 0.5
RETRY_SECONDS = 3
log = logging.getLogger(__name__)


class LeaseLost(Exception):
    """The book was deleted, or has gone to another worker."""


def run_worker(*, until_done: bool = False) -> None:
    with open_database() as db:
        work(db, open_bell(), until_done=until_done)


def work(db: Database, bell: Bell, *, until_done: bool = False) -> None:
    """Read books for ever, or until none is queued or being read."""
    while True:
        try:
            if job := jobs.claim(db):
                read(db, job)
            elif until_done and {"queued", "reading"}.isdisjoint(books.statuses(db).values()):
                return
            else:
                bell.wait()
        except Unavailable as error:
            log.warning("Trying again, because %s", error)
            time.sleep(RETRY_SECONDS)


def read(db: Database, job: jobs.Job) -> None:
    if job.attempt > MOST_ATTEMPTS:
        jobs.fail(
            db, job, f"its reading was cut off {MOST_ATTEMPTS} times. Check the worker's memory and add it again."
        )
        return
    try:
        with leased(db, job) as progress:
            book = books.text_of(db, job.book)
            if jobs.finish(db, job, api.analyse(book, progress)):
                log.info("Read %s (%s).", job.book, books.printable(book.title) or "untitled")
    except (LeaseLost, Missing):
        pass
    except (KeyboardInterrupt, Unavailable):
        with suppress(Unavailable):
            jobs.release(db, job)
        raise
    except Exception as error:
        log.error("Could not read %s: %s", job.book, error, exc_info=not isinstance(error, QgenError))
        jobs.fail(db, job, str(error) if isinstance(error, QgenError) else "qgen could not read it. See the log.")


@contextmanager
def leased(db: Database, job: jobs.Job) -> Iterator[Progress]:
    """Renew the lease in the background. The progress function raises LeaseLost when there is no point going on."""
    latest: tuple[str | None, float] = (None, 0.0)
    over = threading.Event()

    def renew() -> None:
        while not over.wait(RENEW_SECONDS):
            with suppress(Unavailable):
                if not jobs.renew(db, job, *latest):
                    over.set()

    def report(stage: str, done: int, total: int) -> None:
        nonlocal latest
        if over.is_set():
            raise LeaseLost
        latest = (stage, done / max(total, 1))

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield report
    finally:
        over.set()
