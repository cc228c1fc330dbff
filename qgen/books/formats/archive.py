"""Zip and gzip files, unpacked in memory and within the limits."""

import gzip
import io
import zipfile
import zlib
from pathlib import PurePosixPath

from lxml import etree

from qgen.books import limits
from qgen.books.limits import Unreadable
from qgen.books.load import BOOK_SUFFIXES

DAMAGED = "is a damaged or cut-off archive. Download or copy it again."
FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, OverflowError)


class Archive:
    def __init__(self, content: bytes) -> None:
        try:
            self.zip = zipfile.ZipFile(io.BytesIO(content))
        except FAULTS:
            raise Unreadable(DAMAGED) from None
        # Producers on Windows and macOS are careless of the case of names.
        self.members = {member.filename.lower(): member for member in self.zip.infolist()}
        limits.check_unpacked(sum(member.file_size for member in self.zip.infolist()))

    def __contains__(self, name: str) -> bool:
        return name.lower() in self.members

    def read(self, name: str) -> bytes:
        if name not in self:
            raise Unreadable(f"is damaged: it lacks {name!r}. Download or copy it again.")
        member = self.members[name.lower()]
        if member.flag_bits & 1:
            raise Unreadable("is locked with a password. Unpack it first.")
        # zipfile puts no bound on what the other methods unpack at a time.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Unreadable("is packed by an unusual method. Unpack it first.")
        try:
            with self.zip.open(member) as file:
                return file.read(member.file_size)
        except FAULTS:
            raise Unreadable(DAMAGED) from None

    def xml(self, name: str) -> etree._Element:
        content = self.read(name).lstrip()
        limits.check_tags(content.count(b"<") + content.count(b"=") + content.count(b"&"))
        try:
            return etree.fromstring(content, etree.XMLParser(resolve_entities=False, remove_comments=True))
        except etree.XMLSyntaxError:
            raise Unreadable(f"is damaged: {name!r} in it is not well-formed XML. Save or download it again.") from None

    def only_book(self) -> str:
        """The name of the one book in a plain zip file."""
        paths = [PurePosixPath(member.filename) for member in self.members.values()]
        books = [str(path) for path in paths if path.suffix.lower() in BOOK_SUFFIXES and not path.name.startswith(".")]
        if len(books) > 1:
            books = [book for book in books if PurePosixPath(book).stem.lower() not in ("readme", "license", "licence")]
        if not books:
            raise Unreadable("holds no book. qgen reads text, EPUB, HTML, Markdown, DOCX and PDF.")
        if len(books) > 1:
            raise Unreadable(
                f"holds {len(books)} books, such as {books[0]!r} and {books[1]!r}. Unpack it and name one."
            )
        return books[0]


def gunzip(content: bytes) -> bytes:
    try:
        with gzip.open(io.BytesIO(content)) as file:
            unpacked = file.read(limits.UNPACKED_BYTES + 1)
    except FAULTS:
        raise Unreadable(DAMAGED) from None
    limits.check_unpacked(len(unpacked))
    return unpacked
