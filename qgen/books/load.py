"""From what a user typed to the bytes of a book. A cached run stops here, so this imports almost nothing."""

import os
import sys

from qgen.books import limits
from qgen.errors import QgenError


def fetch(source: str) -> tuple[bytes, str]:
    """The content of a path, of `-` (standard input) or of `pg:84`, and a name for it in messages."""
    if source == "-":
        return within_limit(sys.stdin.buffer.read(limits.FILE_BYTES + 1), "standard input")
    path = os.path.expanduser(source)
    if os.path.isdir(path):
        raise QgenError(f"{source} is a folder. Name one book in it.")
    try:
        with open(path, "rb") as file:
            return within_limit(file.read(limits.FILE_BYTES + 1), source)
    except FileNotFoundError:
        raise QgenError(f"{source} does not exist. Check the name, or find a book with `qgen search`.") from None
    except OSError as error:
        raise QgenError(f"{source} cannot be read: {error.strerror}.") from None


def within_limit(content: bytes, name: str) -> tuple[bytes, str]:
    if len(content) > limits.FILE_BYTES:
        raise QgenError(f"{name} is larger than 100 MB. Split it into smaller files.")
    return content, name
