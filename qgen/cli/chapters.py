"""`qgen chapters`: a book's chapters, and what to type to choose them."""

import argparse
import json

from qgen.books.book import Book
from qgen.books.load import fetch


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("book", help="a file, - for standard input, or pg:84 for a book on Project Gutenberg")
    parser.add_argument("--text", action="store_true", help="print each chapter's text too")
    parser.add_argument("--format", choices=["text", "json"], default="text")


def run(args: argparse.Namespace) -> None:
    from qgen.books.read import read_book

    book = read_book(*fetch(args.book))
    print(as_json(book, args.text) if args.format == "json" else as_table(book, args.text))


def as_json(book: Book, with_text: bool) -> str:
    chapters = [
        {"number": chapter.number, "title": chapter.title, "label": chapter.label, "words": chapter.words}
        | ({"text": chapter.span.of(book.text)} if with_text else {})
        for chapter in book.chapters
    ]
    return json.dumps({"title": book.title, "author": book.author, "chapters": chapters}, ensure_ascii=False, indent=2)


def as_table(book: Book, with_text: bool) -> str:
    heading = ", by ".join(filter(None, (book.title or "Untitled", book.author)))
    width = max(len("--chapters"), *(len(chapter.label) for chapter in book.chapters))
    lines = [heading, "", f"{'--chapters':<{width}}  {'words':>7}  title"]
    for chapter in book.chapters:
        lines.append(f"{chapter.label:<{width}}  {chapter.words:>7,}  {chapter.title or '(the whole text)'}")
        if with_text:
            lines += ["", chapter.span.of(book.text), ""]
    if book.left_out:
        lines += ["", f"Left out: {'; '.join(book.left_out)}"]
    return "\n".join(lines)
