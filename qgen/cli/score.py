"""`qgen score`: the creativity of answers to a prompt, or the figures of essays."""

import argparse
import codecs
import sys
from collections import Counter
from pathlib import Path

from qgen.books.load import fetch
from qgen.cli.output import check_output, deliver
from qgen.cli.progress import progress_bar
from qgen.cli.score_options import FORMATS, add_columns, choose_format, columns_of, note
from qgen.creativity.answers import Score
from qgen.creativity.columns import PROMPTS, answers_in, find, holds_essays
from qgen.creativity.table import Table
from qgen.errors import UsageError
from qgen.progress import Progress, silent

TABLES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".json", ".jsonl")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        metavar="FILE",
        help="a table of answers (- for standard input), an essay or a folder of essays",
    )
    parser.add_argument("--prompt", help='what was to be described, such as "The tall tree is"')
    parser.add_argument("--response", help="one answer to score, in place of FILE")
    parser.add_argument(
        "--format", choices=list(dict.fromkeys(FORMATS.values())), help="(default: csv for a table, else text)"
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="write here, in the format that its suffix names")
    parser.add_argument("--model", type=Path, metavar="FOLDER", help="from `qgen train ratings` or `qgen train prose`")
    parser.add_argument("--dsi", action="store_true", help="add DSI; the first use downloads BERT-large (1.3 GB)")
    parser.add_argument(
        "--as", dest="kind", choices=["answers", "essays"], help="(default: by the file and its columns)"
    )
    add_columns(parser)


def run(args: argparse.Namespace) -> None:
    if (args.file is None) == (args.response is None):
        raise UsageError("give either a FILE, or --prompt and --response. See `qgen score --help`.")
    if args.output:
        check_output(args.output, args.file or "")
        args.format = args.format or FORMATS.get(Path(args.output).suffix.lower())
    if args.format == "xlsx" and not args.output and sys.stdout.isatty():
        raise UsageError("xlsx cannot be shown in a terminal. Add -o scores.xlsx.")
    with progress_bar() as progress:
        result = score_one(args) if args.file is None else score_file(args, progress)
    # Excel reads a CSV file as UTF-8 only if it starts with this mark.
    marked = args.output and args.format == "csv" and not result.isascii()
    deliver(codecs.BOM_UTF8 + result if marked else result, args.output)


def score_one(args: argparse.Namespace) -> bytes:
    import msgspec

    from qgen.creativity.report import describe_score
    from qgen.creativity.tables import write_table

    format = choose_format(args, "one answer", "text", "json", "csv", "xlsx")
    # Bytes that are not UTF-8 reach Python as lone surrogates.
    row = tuple(text.encode(errors="replace").decode() for text in (args.prompt or "", args.response))
    table = scored(Table("the answer", ("prompt", "response"), (row,)), args)
    if format == "text":
        return describe_score(Score(*table.rows[0][2:7]), not args.model, *table.rows[0][7:])
    if format == "json":
        return msgspec.json.format(msgspec.json.encode(dict(zip(table.header, table.rows[0], strict=True)))) + b"\n"
    return write_table(table, format)


def score_file(args: argparse.Namespace, progress: Progress) -> bytes:
    from qgen.creativity.tables import read_table, write_table

    path, columns = Path(args.file).expanduser(), columns_of(args)
    expects_table = args.kind == "answers" or columns.names or (args.file == "-" and not args.kind)
    if path.is_dir() or not (expects_table or path.suffix.lower() in TABLES):
        from qgen.cli.score_essays import report_on_documents

        return report_on_documents(args, progress)
    table = read_table(*fetch(args.file), columns.names)
    if args.kind == "essays" or (holds_essays(table, columns) and not args.kind and not args.prompt):
        from qgen.cli.score_essays import report_on_table

        return report_on_table(table, args, progress)
    format = choose_format(args, "a table of answers", "csv", "json", "xlsx")
    result = scored(table, args, progress, args.prompt)
    remark_on(table, result, args)
    return write_table(result, format)


def scored(table: Table, args: argparse.Namespace, progress: Progress = silent, prompt: str | None = None) -> Table:
    from qgen.creativity.dsi import dsi
    from qgen.creativity.scoring import score_table

    result = score_table(table, args.model, progress, prompt=prompt, columns=columns_of(args))
    if not args.dsi:
        return result
    responses = [answer.response for answer in answers_in(table, columns_of(args))]
    return result.beside(["creativity_dsi"], [(value,) for value in dsi(responses, progress)])


def remark_on(table: Table, result: Table, args: argparse.Namespace) -> None:

    if not args.prompt and find(table, PROMPTS, args.prompt_column) is None:
        note(f"{table.name} has no column of prompts. Use --prompt or --prompt-column, or for stories --as essays.")
    if flags := Counter(filter(None, find(result, ["creativity_flag"]) or [])):
        counts = ", ".join(f"{count:,} {flag}" for flag, count in flags.items())
        note(f"of {len(table.rows):,} answers, flagged {counts}.")
