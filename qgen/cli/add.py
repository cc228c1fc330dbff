"""`qgen add`: queues books for the service."""

import argparse
import os
import sys
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

from qgen.books.load import BOOK_SUFFIXES, fetch
from qgen.errors import QgenError
from qgen.progress import Progress

if TYPE_CHECKING:
    from qgen.store.database import Database

SUFFIXES = (*BOOK_SUFFIXES, ".zip", ".gz")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a book, a folder of books, or pg:84")
    parser.add_argument("--wait", action="store_true", help="stay until a worker has read them all")


def run(args: argparse.Namespace) -> None:
    from qgen.cli.progress import progress_bar
    from qgen.store.database import open_database

    sources = list(dict.fromkeys(source for path in args.paths for source in sources_in(path)))
    if not sources:
        raise QgenError(f"there is no book in {', '.join(args.paths)}. qgen looks for {', '.join(SUFFIXES)}.")
    with open_database() as db, progress_bar() as progress:
        added = dict(queue(db, sources, progress))
        if args.wait:
            added = wait(db, added, progress)
    if bad := len(sources) - len(added):
        raise QgenError(f"{bad:,} of {len(sources):,} files could not be added. The rest are in the library.")
    if not args.wait:
        print("note: `qgen serve` or `qgen worker` reads the books that are queued.", file=sys.stderr)


def sources_in(path: str) -> Iterator[str]:
    if not os.path.isdir(path):
        yield path
        return
    for folder, inner, names in os.walk(path, onerror=lambda error: warn(f"{error.filename}: {error.strerror}.")):
        inner[:] = sorted(name for name in inner if not name.startswith((".", "__MACOSX")))
        for name in sorted(names):
            # Word keeps a ~$ file beside each open document.
            if name.lower().endswith(SUFFIXES) and not name.startswith((".", "~$")):
                yield os.path.join(folder, name)


def queue(db: "Database", sources: list[str], progress: Progress) -> Iterator[tuple[str, str]]:
    """Add each source that is a book, and yield it with its id."""
    from qgen.store import books
    from qgen.store.bell import open_bell
    from qgen.store.errors import Unavailable

    bell = open_bell()
    for done, source in enumerate(sources):
        progress("Adding", done, len(sources))
        try:
            record = books.add(db, *fetch(source))
        except Unavailable:
            raise
        except Exception as error:  # whatever one file does to a reader, the other thousands go on
            warn(str(error) if isinstance(error, QgenError) else f"{source} cannot be read: {error!r}.")
            continue
        bell.ring()
        print(record.id, record.status, books.printable(source), sep="\t")
        yield source, record.id


def wait(db: "Database", added: dict[str, str], progress: Progress) -> dict[str, str]:
    """Those of `added` that end ready."""
    from qgen.store import books

    while True:
        status = books.statuses(db)
        left = sum(status.get(id) in ("queued", "reading") for id in added.values())
        progress("Waiting for a worker to read them", len(added) - left, len(added))
        if not left:
            break
        time.sleep(1)
    for source, id in added.items():
        if status.get(id) == "failed":
            warn(f"{source}: {books.record(db, id).error}")
    return {source: id for source, id in added.items() if status.get(id) == "ready"}


def warn(message: str) -> None:
    print(f"skipped: {message}", file=sys.stderr)
