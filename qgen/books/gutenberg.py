"""Books from Project Gutenberg, downloaded once and then kept."""

from pathlib import Path

from qgen import settings
from qgen.errors import QgenError, UsageError
from qgen.files import write_atomically


def local_copy(name: str) -> Path:
    return settings.home() / "gutenberg" / name


def keep(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, content)


def gutenberg_text(number: str) -> bytes:
    if not (number.isascii() and number.isdigit() and len(number) < 10 and int(number)):
        raise UsageError(f"pg:{number} is not a Gutenberg number, as pg:84 is. Find one with `qgen search WORDS`.")
    book = int(number)
    path = local_copy(f"pg{book}.txt")
    if path.exists():
        return path.read_bytes()
    from qgen.books.mirror import download

    content = download(f"cache/epub/{book}/pg{book}.txt", f"pg:{book}")
    # A school's filter or a hotel's login page answers in the mirror's place, and must not be kept as the book.
    if content.lstrip()[:1] in (b"", b"<"):
        raise QgenError(f"the mirror sent a web page or nothing in place of pg:{book}. Check your connection.")
    keep(path, content)
    return content
