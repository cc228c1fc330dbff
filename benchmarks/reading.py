"""The CPU time of reading and sentence splitting, to show that the cost of a word does not grow with the book."""

import time

from benchmarks.plan import Plan
from benchmarks.tables import duration, show
from qgen.books.read import read_book
from qgen.books.sentences import sentences

COPIES = 10


def report(plan: Plan) -> None:
    text = plan.epic.read_bytes()
    rows = (
        (plan.novel.name, plan.novel.read_bytes(), plan.runs),
        (plan.epic.name, text, plan.runs),
        ("the same on one line", b" ".join(text.split()), plan.runs),
        (f"{COPIES} copies of it", text * COPIES, 1),
    )
    show(["", "words", "reading", "splitting", "µs a word"], (measure(*row) for row in rows))


def measure(name: str, content: bytes, runs: int) -> list[str]:
    reading = splitting = float("inf")
    for _ in range(runs):
        start = time.process_time()
        book = read_book(content, name)
        read = time.process_time()
        for chapter in book.chapters:
            sentences(book, chapter)
        reading, splitting = min(reading, read - start), min(splitting, time.process_time() - read)
    each = (reading + splitting) / book.words * 1e6
    return [name, f"{book.words:,}", duration(reading), duration(splitting), f"{each:.2f}"]
