"""An essay's figures, and the five metaphor features of Zhang et al."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from qgen.books.book import Book, Chapter, Span
from qgen.books.formats.opening import open_document
from qgen.books.language import require_english
from qgen.books.limits import Unreadable, check_words
from qgen.books.load import check_size
from qgen.books.sentences import sentences
from qgen.creativity.columns import RESPONSES, TEXTS, Columns, find, require
from qgen.creativity.table import Table
from qgen.errors import QgenError
from qgen.figures.figure import Figure, Kind
from qgen.figures.finder import Finder
from qgen.progress import Progress, silent

FRESH = 0.5  # the least `Figure.live` of a figure that is called fresh
LONGEST_TITLE = 14  # words
DOCUMENTS = (".txt", ".md", ".markdown", ".docx", ".pdf", ".html", ".htm", ".epub", ".doc", ".odt", ".rtf", ".pages")


@dataclass(frozen=True, slots=True)
class Mark:
    """A figure. Its spans point into the essay's text."""

    span: Span
    vehicle: Span
    kind: Kind
    novelty: float
    live: bool  # as against stock


@dataclass(frozen=True, slots=True)
class Features:
    """A metaphorical word is the one that carries a figure's image. The title counts only in the first."""

    title_metaphor: int
    metaphor_words: int
    metaphor_rate: float
    metaphors_per_sentence: float
    metaphors_per_paragraph: float


@dataclass(frozen=True, slots=True)
class Essay:
    name: str
    title: str | None
    text: str  # the title, if there is one, and then the paragraphs
    words: int
    sentences: tuple[Span, ...]  # without the title
    marks: tuple[Mark, ...]
    features: Features

    @property
    def body(self) -> str:
        return self.text.partition("\n\n")[2] if self.title else self.text


def read_essay(content: bytes, name: str, progress: Progress = silent) -> Essay:
    """An essay from a file in any format that qgen reads. Unlike a book it is read whole, introduction and all."""
    check_size(len(content), name)
    try:
        blocks = open_document(content, name).blocks
        check_words(sum(block.words for block in blocks))
    except Unreadable as reason:
        raise QgenError(f"{name} {reason}") from None
    if not blocks:
        raise QgenError(f"{name} is empty. Check that it is the right file.")
    first, *rest = paragraphs = [block.line for block in blocks]
    require_english(Book(None, None, "\n\n".join(paragraphs), ()), name)
    titled = rest and looks_like_title(first)
    return analyse(name, first, rest, progress) if titled else analyse(name, None, paragraphs, progress)


def looks_like_title(paragraph: str) -> bool:
    return len(paragraph.split()) <= LONGEST_TITLE and paragraph.rstrip("\"'”’")[-1:] not in ".,:;"


def analyse(name: str, title: str | None, paragraphs: Sequence[str], progress: Progress = silent) -> Essay:
    body = [" ".join(paragraph.split()) for paragraph in paragraphs if paragraph.strip()]
    heading = [" ".join(title.split())] if title else []
    text, words = "\n\n".join(heading + body), sum(len(paragraph.split()) for paragraph in body)
    start = len(heading[0]) if heading else 0
    book = Book(title, None, text, (Chapter(1, "", "1", Span(0, len(text)), words),))
    spans = tuple(span for span in sentences(book, book.chapters[0]) if span.end > start)
    finder = Finder(book, progress=progress)
    figures = finder.figures(finder.candidates([1])) if text else []
    marks = tuple(map(mark, figures))
    count = sum(found.span.end > start for found in marks)
    rates = (round(count / max(1, whole), 5) for whole in (words, len(spans), len(body)))
    return Essay(name, title, text, words, spans, marks, Features(int(len(marks) > count), count, *rates))


def mark(figure: Figure) -> Mark:
    vehicle = figure.parse.words[figure.vehicle].span
    return Mark(figure.quote, vehicle, figure.kind, figure.novelty, figure.live >= FRESH)


def essays_in(table: Table, columns: Columns, progress: Progress = silent) -> list[Essay]:
    """The essay in each row."""
    texts = require(table, TEXTS + RESPONSES, columns.response, "--response-column")
    essays = []
    for at, (text, title) in enumerate(zip(texts, find(table, ["title"]) or [""] * len(texts), strict=True)):
        progress("Reading", at, len(texts))
        essays.append(analyse(f"{table.name}, row {at + 1}", title.strip() or None, text.splitlines()))
    return essays


def essay_files(folder: Path) -> list[Path]:
    """The documents in `folder` and below it, less hidden files and Word's lock files."""
    found = (path for path in sorted(folder.rglob("*")) if path.suffix.lower() in DOCUMENTS and path.is_file())
    return [path for path in found if not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)]
