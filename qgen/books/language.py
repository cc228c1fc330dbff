"""Telling English from other languages."""

import re

from qgen.books.book import Book
from qgen.errors import QgenError

# Frequent in English and rare in its neighbours: "a", "in", "is", "was", "to" and "of" are not.
ENGLISH = frozenset(
    "the and that with his she you they it had have this from were which would there their but not what "
    "when him my are at be been its our your who said like into out".split()
)
SAMPLES = 20
SAMPLE_LENGTH = 2000


def require_english(book: Book, name: str) -> None:
    """Refuse a book that is mostly in another language. A line or two is too little to judge, and passes."""
    step = max(SAMPLE_LENGTH, len(book.text) // SAMPLES)
    sample = " ".join(book.text[at : at + SAMPLE_LENGTH] for at in range(0, len(book.text), step)).lower()
    words = re.findall(r"[^\W\d_]+", sample)
    latin = 2 * len(re.findall("[a-z]", sample)) >= sum(map(len, words))
    if not latin or sum(word in ENGLISH for word in words) < (len(words) - 12) * 0.08:
        raise QgenError(f"{name} does not seem to be in English. qgen asks questions about English books only.")
