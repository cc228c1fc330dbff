import pytest

from qgen.books.book import Book, Chapter, Span


@pytest.fixture(scope="session")
def book_of():
    """A book of one chapter, from its paragraphs."""

    def make(*paragraphs):
        text = "\n\n".join(paragraphs)
        return Book(None, None, text, (Chapter(1, "", "1", Span(0, len(text)), len(text.split())),))

    return make
