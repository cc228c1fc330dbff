"""`qgen figures`: a book's figures with their pairs and scores."""

import argparse
import json
import sys
from typing import Any

from qgen.cli.options import add_book_options, book_options
from qgen.errors import UsageError


def configure(parser: argparse.ArgumentParser) -> None:
    add_book_options(parser)
    count = parser.add_mutually_exclusive_group()
    count.add_argument("-n", type=int, default=25, help="how many (default: 25)")
    count.add_argument("--all", action="store_true", help="every live figure; this takes longer")
    parser.add_argument("--format", choices=["text", "json"], default="text")
    parser.add_argument(
        "--tagger", metavar="PATH", help="mark metaphorical words with a model from `qgen train tagger`"
    )


def run(args: argparse.Namespace) -> None:
    from qgen import api
    from qgen.cli.progress import progress_bar

    count = None if args.all else args.n
    if args.n < 1:
        raise UsageError(f"ask for at least 1 figure, not {args.n}.")
    with progress_bar() as progress:
        if args.tagger:
            from qgen.training.extra import training_module

            book = api.load_book(args.book, cache=not args.no_cache)
            chapters = api.choose(book, args.chapters, args.through, by_name=True)
            found = training_module("tagger").tagged_sentences(args.tagger, book, chapters, progress)[:count]
        else:
            found = api.figures(args.book, count, progress=progress, **book_options(args))
    if args.format == "json":
        print(json.dumps({"figures": found}, ensure_ascii=False, indent=2))
    elif found:
        print("\n\n".join(map(tagged_entry if args.tagger else entry, found)))
    if not found or (count and len(found) < count):
        print(f"note: found only {len(found)}." if found else "note: found none.", file=sys.stderr)


def entry(figure: dict[str, Any]) -> str:
    facts = [figure["kind"], "{relation}({governor}, {dependent})".format_map(figure), figure["chapter_title"]]
    return f"{figure['novelty']:.2f}  {figure['quote']}\n      {' · '.join(filter(None, facts))}"


def tagged_entry(sentence: dict[str, Any]) -> str:
    facts = [", ".join(sentence["words"]), sentence["chapter_title"]]
    return f"{sentence['score']:.2f}  {sentence['sentence']}\n      {' · '.join(filter(None, facts))}"
