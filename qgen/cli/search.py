"""`qgen search`: find a book on Project Gutenberg."""

import argparse
import json
import sys
from dataclasses import asdict

from qgen.books.catalogue import Entry, has_catalogue, search, update_catalogue
from qgen.books.classics import classics
from qgen.errors import QgenError, UsageError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="*", help="words of the title or of the author's name")
    parser.add_argument("--update", action="store_true", help="download the whole catalogue first (a few megabytes)")
    parser.add_argument("-n", type=int, default=25, help="the most books to list (default: 25)")
    parser.add_argument("--format", choices=["text", "json"], default="text")


def run(args: argparse.Namespace) -> None:
    if args.n < 1:
        raise UsageError("-n must be at least 1.")
    if args.update:
        print(f"The catalogue lists {update_catalogue():,} books.", file=sys.stderr)
    if args.words:
        show(" ".join(args.words), args.n, args.format)
    elif not args.update:
        raise UsageError("give some words of a title or an author, as in `qgen search austen`.")


def show(words: str, most: int, format: str) -> None:
    found = search(words)
    hint = f"Only {len(classics())} classics were searched; add --update to download the whole catalogue."
    if format == "json":
        print(json.dumps([asdict(entry) for entry in found[:most]], ensure_ascii=False, indent=2))
    elif found:
        print("\n".join(map(line, found[:most])))
    else:
        raise QgenError(f"no book matches {words!r}. {'Try fewer words.' if has_catalogue() else hint}")
    if len(found) > most:
        print(f"{len(found) - most:,} more match; add a word, or raise -n.", file=sys.stderr)
    if not has_catalogue():
        print(hint, file=sys.stderr)


def line(entry: Entry) -> str:
    author = f", by {entry.author}" if entry.author else ""
    language = "" if entry.language == "en" else f" [{entry.language}]"
    return f"pg:{entry.id:<6} {entry.title}{author}{language}"
