"""`qgen score` on essays: in a file, a folder or a table."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

from qgen.books.load import fetch
from qgen.cli.score_options import FORMATS, choose_format, columns_of, note
from qgen.creativity.dsi import dsi
from qgen.creativity.essays import Essay, essay_files, essays_in, read_essay
from qgen.creativity.report import render_report, with_measures
from qgen.creativity.table import Table
from qgen.creativity.tables import write_table
from qgen.errors import QgenError, UsageError
from qgen.progress import Progress


def report_on_table(table: Table, args: argparse.Namespace, progress: Progress) -> bytes:
    format = choose_format(args, "essays", "csv", *FORMATS.values())
    if not args.kind:
        note(f"reading {table.name} as essays. If it holds short answers, add --as answers.")
    essays, extras = examined(lambda: essays_in(table, columns_of(args), progress), args, progress)
    if format in ("text", "html"):
        return render_report(essays, format, extras)
    return write_table(with_measures(table, essays, extras), format)


def report_on_documents(args: argparse.Namespace, progress: Progress) -> bytes:
    if args.prompt:
        raise UsageError(f"--prompt is for answers, and {args.file} is read as essays. For a table, add --as answers.")
    format, path = choose_format(args, "essays", "text", *FORMATS.values()), Path(args.file).expanduser()

    def read() -> list[Essay]:
        return essays_under(path, args.output, progress) if path.is_dir() else [read_essay(*fetch(args.file), progress)]

    essays, extras = examined(read, args, progress)
    return render_report(essays, format, extras)


def essays_under(folder: Path, output: str | None, progress: Progress) -> list[Essay]:
    """One unreadable file does not cost a teacher the rest of the class."""
    paths, essays = essay_files(folder), []
    if output and Path(output).resolve() in map(Path.resolve, paths):
        raise QgenError(f"{output} is among the files being read. Write the report outside {folder}.")
    for at, path in enumerate(paths):
        progress("Reading", at, len(paths))
        try:
            essays.append(read_essay(fetch(str(path))[0], path.relative_to(folder).as_posix()))
        except QgenError as error:
            note(f"left out: {error}")
    if not essays:
        raise QgenError(f"{folder} holds no essay that qgen reads: text, Markdown, DOCX, PDF, HTML or EPUB.")
    return essays


def examined(
    read: Callable[[], list[Essay]], args: argparse.Namespace, progress: Progress
) -> tuple[list[Essay], list[dict[str, Any]]]:
    """The essays, and for each what --dsi and --model add. A wrong model is refused before any is read."""
    if args.model:
        from qgen.creativity.classifier import load_classifier

        classifier = load_classifier(args.model)
    essays = read()
    extras: list[dict[str, Any]] = [{} for _ in essays]
    if args.dsi:
        for extra, value in zip(extras, dsi([essay.body for essay in essays], progress), strict=True):
            extra["dsi"] = value
    if args.model:
        for extra, (label, chance) in zip(extras, classifier.classify(essays, progress), strict=True):
            extra.update(prose_label=label, prose_probability=chance)
    return essays, extras
