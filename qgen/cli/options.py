"""The options that `qgen BOOK` and `qgen figures` share."""

import argparse
from typing import Any


def add_book_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("book", metavar="BOOK", help="a file, - for standard input, or pg:84 for a Gutenberg book")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--chapters", metavar="LIST", help="as the book names them, such as 3-5 (see `qgen chapters`)")
    where.add_argument("--through", metavar="CHAPTER", help="from the start to the end of this chapter")
    parser.add_argument("--no-cache", action="store_true", help="neither use nor keep earlier results")


def book_options(args: argparse.Namespace) -> dict[str, Any]:
    return {"chapters": args.chapters, "through": args.through, "by_name": True, "cache": not args.no_cache}
