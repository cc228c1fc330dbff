"""`qgen discuss BOOK`: a discussion in the terminal. It shares the service's memory of each reader."""

import argparse
import io
import sys
from typing import TYPE_CHECKING

from qgen.errors import UsageError

if TYPE_CHECKING:
    from qgen.discussion.visit import Turn
    from qgen.store.database import Database


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("book", metavar="BOOK", nargs="?", help="a file, or pg:84 for a Gutenberg book")
    parser.add_argument(
        "--through", metavar="CHAPTER", help="the last chapter read, as the book names it (default: as last time)"
    )
    parser.add_argument("--reader", type=name, default="me", metavar="NAME", help="whose place to keep (default: me)")
    parser.add_argument("-n", type=int, default=5, help="how many passages to talk about (default: 5)")
    parser.add_argument("--level", choices=["child", "teen", "adult"], default="adult", help="(default: adult)")
    parser.add_argument("--your-turn", action="store_true", help="end by making an image of your own")
    parser.add_argument(
        "--forget", type=name, metavar="NAME", help="delete all that is kept of this reader, and do nothing else"
    )


def name(typed: str) -> str:
    if not typed.strip() or not typed.isprintable():
        raise ValueError(typed)
    return typed


def run(args: argparse.Namespace) -> None:
    if (args.book is None) == (args.forget is None):
        raise UsageError("name a book to talk about, or a reader to --forget, but not both.")
    if args.book == "-":
        raise UsageError("standard input is for your replies, so name the book's file.")

    from qgen.store.database import open_database
    from qgen.store.discussions import forget

    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    with open_database() as db:
        if args.forget is None:
            converse(db, *open_visit(db, args))
        else:
            forget(db, args.forget)
            print(f"Nothing is kept of the reader “{args.forget}” now.", file=sys.stderr)


def open_visit(db: "Database", args: argparse.Namespace) -> tuple[str, "Turn"]:
    from qgen import api
    from qgen.books.choose import choose_chapters
    from qgen.cli.progress import progress_bar
    from qgen.store.books import book_id
    from qgen.store.discussions import Opening, place_of, start

    book = api.load_book(args.book)
    id, chapter = book_id(book), args.through
    through = place_of(db, id, args.reader)
    if chapter is None and through is None and len(book.chapters) > 1:
        chapter = ask_for_place(book.chapters[-1].label)
    if chapter is not None or through is None:
        through = choose_chapters(book, None, chapter)[-1]
    opening = Opening(id, args.reader, through, length=args.n, level=args.level, your_turn=args.your_turn)
    with progress_bar() as progress:
        return start(db, opening, book.title, lambda request: api.ask_book(book, request, progress=progress))


def ask_for_place(last: str) -> str:
    if sys.stdin.isatty():
        print(f"Which chapter have you read to? The last is {last}. ", end="", flush=True)
        if chapter := sys.stdin.readline().strip():
            return chapter
    raise UsageError(
        f"say how far you have read with --through, so that nothing is spoiled. The last chapter is {last}."
    )


def converse(db: "Database", discussion: str, turn: "Turn") -> None:
    from qgen.store.discussions import answer

    show(turn)
    while not turn.done:
        try:
            turn = answer(db, discussion, turn.number, listen())
        except UsageError as error:
            print(f"error: {error}", file=sys.stderr)
        else:
            show(turn)


def listen() -> str:
    """A line from the reader. The end of input asks to stop."""
    try:
        said = input("> ")
    except EOFError:
        print()
        return "stop"
    if not sys.stdin.isatty():
        print()
    return said


def show(turn: "Turn") -> None:
    from qgen.sheets.runs import paragraphs, sentence
    from qgen.sheets.terminal import BOLD, Screen, terminal_screen
    from qgen.sheets.to_text import quoted

    screen = terminal_screen() if sys.stdout.isatty() else Screen()
    for line in turn.lines:
        if line.role == "passage":
            quote = turn.question.quote if turn.question and turn.question.quote in line.text else ""
            start = line.text.find(quote)
            rows = quoted(paragraphs(line.text, start, start + len(quote)), screen, margin="  ")
        else:
            rows = screen.wrap(screen.pieces(sentence(line.text), BOLD if line.role == "question" else ""))
        print("", *rows, sep="\n")
    print()
