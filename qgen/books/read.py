"""From the bytes of a file to a Book."""

from qgen.books import limits
from qgen.books.book import Book, Chapter, Span
from qgen.books.formats.opening import open_document
from qgen.books.language import require_english
from qgen.books.limits import Unreadable
from qgen.books.load import check_size
from qgen.books.structure.asides import without_asides
from qgen.books.structure.body import Body
from qgen.books.structure.boilerplate import split_boilerplate
from qgen.books.structure.credits import title_and_author, without_fields
from qgen.books.structure.labels import chapter_names
from qgen.books.structure.outline import Outline, outline
from qgen.errors import QgenError


def read_book(content: bytes, name: str) -> Book:
    """Read a file of any format that qgen knows. A file that it cannot read raises QgenError, which names the cause."""
    check_size(len(content), name)
    try:
        document = open_document(content, name)
        limits.check_words(sum(block.words for block in document.blocks))
    except Unreadable as reason:
        raise QgenError(f"{name} {reason}") from None
    header, work = split_boilerplate(document.blocks)
    work = without_asides(work)
    title, author = title_and_author(document, header, work)
    body = Body(without_fields(work))
    if not body:
        raise QgenError(
            f"{name} {'has no story text' if content.strip() else 'is empty'}. Check that it is the right file."
        )
    return assemble(title, author, outline(body, title))


def read_english(content: bytes, name: str) -> Book:
    """Read a book that questions can be asked about."""
    book = read_book(content, name)
    require_english(book, name)
    return book


def assemble(title: str | None, author: str | None, found: Outline) -> Book:
    sections = found.story
    texts = ["\n\n".join(block.line for block in section.blocks) for section in sections]
    chapters, start = [], 0
    for number, (section, name, text) in enumerate(zip(sections, chapter_names(sections), texts, strict=True), 1):
        chapters.append(
            Chapter(number, name.title, name.label, Span(start, start + len(text)), section.words, name.part)
        )
        start += len(text) + 2
    left_out = dict.fromkeys(section.heading.text[:60].rstrip(".:") or "front matter" for section in found.left_out)
    return Book(title, author, "\n\n".join(texts), tuple(chapters), tuple(left_out))
