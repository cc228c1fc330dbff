"""Finding a book on Project Gutenberg, among the classics that ship with qgen or in the whole catalogue."""

import csv
import gzip
import io
import json
import tempfile
from contextlib import redirect_stdout
from dataclasses import astuple, dataclass
from functools import lru_cache
from pathlib import Path

from qgen.books.classics import classics, folded_words
from qgen.books.gutenberg import keep, local_copy
from qgen.books.limits import Unreadable
from qgen.books.structure.credits import natural_order
from qgen.errors import QgenError

INDEX = "catalogue.json"


@dataclass(frozen=True, slots=True)
class Entry:
    id: int
    title: str
    author: str | None
    language: str = "en"


def search(words: str) -> list[Entry]:
    """The books whose title and author hold every word or its beginning, best first. This never uses the network."""
    asked = folded_words(words)
    known = {classic.id: Entry(classic.id, classic.title, classic.author) for classic in classics()}
    index = [(key(entry), entry) for entry in known.values()] + [row for row in downloaded() if row[1].id not in known]
    found = [row for row in index if asked and all(f" {word}" in row[0] for word in asked)]

    def order(row: tuple[str, Entry]) -> tuple[bool, ...]:
        text, entry = row
        is_partial = not all(f" {word} " in text for word in asked)
        return is_partial, entry.id not in known, entry.language != "en", folded_words(entry.title) != asked

    return [entry for _, entry in sorted(found, key=order)]


def key(entry: Entry) -> str:
    return " ".join(["", *folded_words(f"{entry.title} {entry.author or ''}"), ""])


def has_catalogue() -> bool:
    return bool(downloaded())


def downloaded() -> list[tuple[str, Entry]]:
    path = local_copy(INDEX)
    return read_index(path, path.stat().st_mtime_ns) if path.exists() else []


@lru_cache(maxsize=1)
def read_index(path: Path, modified: int) -> list[tuple[str, Entry]]:
    try:
        return [(text, Entry(*fields)) for text, *fields in json.loads(path.read_bytes())]
    except (ValueError, TypeError):
        raise QgenError(f"{path} is damaged. Fetch it again with `qgen search --update`.") from None


def update_catalogue() -> int:
    """Download the whole catalogue, and return the number of books in it. A failure leaves the old one in place."""
    from qgen.books.formats.archive import gunzip
    from qgen.books.formats.opening import GZIP
    from qgen.books.mirror import download

    archive = download("cache/epub/feeds/pg_catalog.csv.gz", "the catalogue")
    try:
        # Some servers unpack a .gz file on the way.
        entries = parse_catalogue(gunzip(archive) if archive.startswith(GZIP) else archive)
    except (Unreadable, csv.Error, KeyError, ValueError, AttributeError):
        entries = []
    if not entries:
        raise QgenError("the mirror's catalogue is damaged. Try later, or set QGEN_MIRROR to another.")
    keep(local_copy(INDEX), json.dumps([(key(entry), *astuple(entry)) for entry in entries]).encode())
    return len(entries)


def parse_catalogue(table: bytes) -> list[Entry]:
    from gutenbergpy.gutenbergcachesettings import GutenbergCacheSettings
    from gutenbergpy.parse.cachefields import Fields
    from gutenbergpy.parse.csvparser import CsvParser

    # The parser takes its file from a global setting, and draws a progress bar on standard output.
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(io.StringIO()):
        path = Path(folder, "catalogue.csv.gz")
        path.write_bytes(gzip.compress(table, compresslevel=1))
        GutenbergCacheSettings.set(CacheCSVArchiveName=str(path))
        parsed = CsvParser.do()
    titles, authors, languages, types = (
        list(parsed.field_sets[field].set) for field in (Fields.TITLE, Fields.AUTHOR, Fields.LANGUAGE, Fields.TYPE)
    )
    return [
        Entry(
            book.gutenberg_book_id,
            ": ".join(titles[book.titles_id[0] - 1][0].splitlines()),
            natural_order(authors[book.authors_id[0] - 1]) if book.authors_id else None,
            languages[book.language_id - 1],
        )
        for book in parsed.books
        if book.titles_id and types[book.type_id - 1] == "Text"
    ]
