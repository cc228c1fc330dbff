"""Finding a book on Project Gutenberg."""

from dataclasses import dataclass

from qgen.books.classics import classics


@dataclass(frozen=True, slots=True)
class Entry:
    id: int
    title: str
    author: str | None
    language: str = "en"


def search(words: str) -> list[Entry]:
    """The books whose title and author hold all the words. This never touches the network."""
    return [
        Entry(book.id, book.title, book.author)
        for book in classics()
        if all(word in f"{book.title} {book.author}".lower() for word in words.lower().split())
    ]
