"""From what a user typed to the bytes of a book. A cached run stops here, so this imports almost nothing."""

import os
import sys
from typing import BinaryIO

from qgen.books import limits
from qgen.errors import QgenError

BOOK_SUFFIXES = (".txt", ".text", ".md", ".markdown", ".htm", ".html", ".xhtml", ".epub", ".docx", ".pdf")


def fetch(source: str) -> tuple[bytes, str]:
    """The content of a path, of `-` (standard input) or of `pg:84`, and a name for it in messages."""
    if source == "-":
        return read_stream(sys.stdin.buffer, "standard input")
    if source[:3].lower() == "pg:":
        from qgen.books.gutenberg import gutenberg_text

        return gutenberg_text(source[3:].strip()), source
    if source.startswith(("http://", "https://")):
        raise QgenError(
            f"{source} is a web address. Download the book first, or give its Gutenberg number, as in pg:84."
        )
    path = os.path.expanduser(source)
    if os.path.isdir(path):
        raise QgenError(f"{source} is a folder. Name one book in it.")
    try:
        with open(path, "rb") as file:
            check_size(os.fstat(file.fileno()).st_size, source)
            return read_stream(file, source)
    except FileNotFoundError:
        raise QgenError(f"{source} does not exist. Check the name, or find a book with `qgen search`.") from None
    except OSError as error:
        raise QgenError(f"{source} cannot be read: {error.strerror}.") from None


def read_stream(stream: BinaryIO, name: str) -> tuple[bytes, str]:
    content = stream.read(limits.FILE_BYTES + 1)
    check_size(len(content), name)
    return content, name


def check_size(size: int, name: str) -> None:
    if size > limits.FILE_BYTES:
        raise QgenError(f"{name} is larger than {limits.FILE_BYTES // 10**6} MB. Split it into smaller files.")
