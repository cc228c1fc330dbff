"""The largest book that qgen reads."""

from qgen.errors import QgenError

FILE_BYTES = 100_000_000
UNPACKED_BYTES = 200_000_000
WORDS = 6_000_000
TAGS = 6_000_000


class Unreadable(QgenError):
    """Why a file cannot be read, worded to follow its name."""


def check_words(count: int) -> None:
    if count > WORDS:
        raise Unreadable(f"has more than {WORDS:,} words. Split it into smaller files.")


def check_tags(count: int) -> None:
    if count > TAGS:
        raise Unreadable(f"has more than {TAGS:,} tags. Split it, or save it as plain text.")


def check_unpacked(size: int) -> None:
    if size > UNPACKED_BYTES:
        raise Unreadable(f"unpacks to more than {UNPACKED_BYTES // 10**6} MB. Split it into smaller files.")


def check_text(text: str) -> None:
    """Count the words a piece at a time, and no further than the limit. A short text cannot hold too many."""
    if len(text) > 2 * WORDS:
        count, piece = 0, 1_000_000
        for start in range(0, len(text), piece):
            check_words(count := count + len(text[start : start + piece].split()))
