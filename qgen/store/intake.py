"""What a file must pass before it is queued. Light to import, since it runs in processes of its own."""

from qgen.books.book import Book
from qgen.books.language import require_english
from qgen.books.read import read_book


def read_english(content: bytes, name: str) -> Book:
    book = read_book(content, name)
    require_english(book, name)
    return book
