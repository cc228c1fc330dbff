"""The unlabelled novels that models may learn from."""

import re
from functools import cache
from pathlib import Path

from qgen.books.read import read_book
from qgen.books.sentences import sentences
from qgen.figures.scan import FEWEST_WORDS, LONGEST_SENTENCE

# Gutenberg ids of the novels kept for evaluation.
DEV_NOVELS = frozenset({11, 74, 84, 120, 160, 219, 514, 1260, 1342, 1400, 1661, 2814})


def training_novels(data: Path) -> list[Path]:
    """Every novel under `data`/novels but those kept for evaluation."""
    return [path for path in sorted((data / "novels").glob("*.txt")) if int(path.name.split("_")[0]) not in DEV_NOVELS]


def running_words(data: Path) -> list[str]:
    """The training novels as one run of words."""
    return [word for path in training_novels(data) for word in words_of(path.read_text("utf-8"))]


def words_of(text: str) -> list[str]:
    """Lower-case words and punctuation marks."""
    return re.findall(r"[^\W\d_]+|[.,;:!?]", text.lower())


@cache
def flat_text(novel: Path) -> str:
    """A whole file with single spaces and no underscores. The project's labels are offsets into this."""
    return " ".join(novel.read_text("utf-8").replace("_", "").split())


def sentences_of(novel: Path) -> list[str]:
    """The sentences that the scanner would read whole."""
    book = read_book(novel.read_bytes(), novel.name)
    texts = (span.of(book.text) for chapter in book.chapters for span in sentences(book, chapter))
    return [text for text in texts if len(text) <= LONGEST_SENTENCE and len(text.split()) >= FEWEST_WORDS]
