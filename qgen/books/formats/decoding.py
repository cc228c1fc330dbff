"""Bytes to text."""

from charset_normalizer import from_bytes

from qgen.books.limits import Unreadable

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decode(content: bytes) -> str:
    best = from_bytes(content, cp_isolation=ENCODINGS, preemptive_behaviour=False).best()
    if best is None or str(best).count("\0") * 10 > len(str(best)):
        raise Unreadable("is not text, or is in a rare encoding. qgen reads text, EPUB, HTML, Markdown, DOCX and PDF.")
    return str(best)
