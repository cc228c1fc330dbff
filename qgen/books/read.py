"""From the bytes of a file to a Book."""

import re

from charset_normalizer import from_bytes

from qgen.books.book import Book, Chapter, Span
from qgen.errors import QgenError

HEADING = re.compile(r"(?i:(?:chapter|letter|stave) \w+\b.{0,70})|[IVXL]+\.?")


def read_book(content: bytes, name: str) -> Book:
    decoded = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if decoded is None:
        raise QgenError(f"{name} is not text.")
    text = str(decoded).replace("\r\n", "\n")
    title, author = (re.search(rf"(?m)^{key}: (.+)", text[:5000]) for key in ("Title", "Author"))
    text = re.split(r"\*\*\* ?END OF TH", re.split(r"\*\*\* ?START OF TH.*", text)[-1])[0]
    sections: list[tuple[str, list[str]]] = [("", [])]
    for block in re.split(r"\n\s*\n", text):
        paragraph = " ".join(block.replace("_", "").split())
        if HEADING.fullmatch(paragraph):
            sections.append((paragraph, []))
        elif paragraph:
            sections[-1][1].append(paragraph)
    bodies = [(heading, "\n\n".join(body)) for heading, body in sections[1:] or sections if body]
    if not bodies:
        raise QgenError(f"{name} is empty.")
    chapters, start = [], 0
    for number, (heading, body) in enumerate(bodies, 1):
        chapters.append(Chapter(number, heading, str(number), Span(start, start + len(body)), len(body.split())))
        start += len(body) + 2
    story = "\n\n".join(body for _, body in bodies)
    return Book(title[1] if title else None, author[1] if author else None, story, tuple(chapters))
