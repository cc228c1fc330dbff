"""`qgen BOOK`: questions about a book."""

import argparse
import os
import sys

from qgen.cli.options import add_book_options, book_options
from qgen.cli.output import check_output, deliver
from qgen.errors import UsageError
from qgen.sheets.formats import FORMATS, format_of


def configure(parser: argparse.ArgumentParser) -> None:
    add_book_options(parser)
    asked = parser.add_argument_group("questions")
    count = asked.add_mutually_exclusive_group()
    count.add_argument("-n", type=int, default=10, help="how many, spread over the chapters (default: 10)")
    count.add_argument("--per-chapter", type=int, metavar="N", help="how many for each chapter")
    asked.add_argument("--about", choices=["all", "figures", "story"], default="all", help="(default: all)")
    asked.add_argument("--level", choices=["child", "teen", "adult"], default="adult", help="(default: adult)")
    asked.add_argument("--seed", type=int, default=0, metavar="N", help="another number gives another set")
    asked.add_argument("--pronoun", choices=["he", "she", "they"], help="the author's")
    asked.add_argument("--your-turn", action="store_true", help="end by asking for an image of the reader's own")
    asked.add_argument("--include-slurs", action="store_true", help="do not hold back passages with slurs")
    asked.add_argument("--templates", metavar="DIR", help="a folder of your own wordings")
    output = parser.add_argument_group("output")
    output.add_argument("-o", "--output", metavar="FILE", help="write to a file, in the format that its name implies")
    output.add_argument("--format", choices=list(FORMATS), help="(default: text)")
    output.add_argument(
        "--guide", action="store_true", help="the teacher's guide: follow-ups, hints, what to listen for"
    )
    output.add_argument("--large-print", action="store_true")


def run(args: argparse.Namespace) -> None:
    from qgen import api
    from qgen.cli.progress import progress_bar
    from qgen.sheets.render import render

    chosen, terminal = output_format(args), not args.output and sys.stdout.isatty()
    if terminal and FORMATS[chosen].binary:
        raise UsageError(f"{chosen} cannot be shown in a terminal. Add -o sheet{FORMATS[chosen].suffix}.")
    if args.output:
        check_output(args.output, args.book)
    with progress_bar() as progress:
        questions = api.ask(
            args.book,
            args.n,
            per_chapter=args.per_chapter,
            about=args.about,
            seed=args.seed,
            level=args.level,
            pronoun=args.pronoun,
            include_slurs=args.include_slurs,
            your_turn=args.your_turn,
            templates=args.templates,
            progress=progress,
            **book_options(args),
        )
    deliver(render(questions, chosen, guide=args.guide, large_print=args.large_print, terminal=terminal), args.output)
    for notice in questions.notices:
        print(f"note: {notice.message}", file=sys.stderr)


def output_format(args: argparse.Namespace) -> str:
    named = args.format or (format_of(args.output) if args.output else "text")
    if not named and os.path.splitext(args.output)[1]:
        suffixes = ", ".join(format.suffix for format in FORMATS.values())
        raise UsageError(
            f"{args.output} names no format that qgen writes. End it in one of {suffixes}, or add --format."
        )
    return named or "text"
