"""The options that the commands on creativity share."""

import argparse
import sys

from qgen.creativity.columns import Columns
from qgen.errors import UsageError

FORMATS = {".csv": "csv", ".json": "json", ".xlsx": "xlsx", ".txt": "text", ".html": "html", ".htm": "html"}


def add_columns(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--prompt-column", metavar="NAME", help="(default: prompt, item, stem or question)")
    parser.add_argument("--response-column", metavar="NAME", help="(default: response, story, answer or text)")


def columns_of(args: argparse.Namespace) -> Columns:
    return Columns(args.prompt_column, args.response_column, getattr(args, "rating_column", None))


def choose_format(args: argparse.Namespace, what: str, *formats: str) -> str:
    args.format = args.format or formats[0]
    if args.format not in formats:
        raise UsageError(f"the formats for {what} are {', '.join(formats)}, not {args.format}.")
    return args.format


def note(message: str) -> None:
    print(f"note: {message}", file=sys.stderr)
