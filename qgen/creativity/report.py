"""Scores and essays, written out for people or for other programs."""

import tomllib
from collections.abc import Sequence
from dataclasses import asdict, astuple
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any, NamedTuple

import jinja2
import msgspec

from qgen.creativity.answers import Score
from qgen.creativity.table import Table
from qgen.creativity.tables import write_table

if TYPE_CHECKING:
    from qgen.creativity.essays import Essay, Mark

FOLDER = files("qgen.templates") / "creativity"
Extras = Sequence[dict[str, Any]]  # more values for each essay, by the names of their columns


class Run(NamedTuple):
    """Part of a paragraph: plain text, or a figure cut around its vehicle."""

    before: str
    vehicle: str = ""
    after: str = ""
    mark: "Mark | None" = None


@cache
def wording() -> dict[str, Any]:
    return tomllib.loads((FOLDER / "wording.toml").read_text("utf-8"))


def flag_wording() -> dict[str, str]:
    return wording()["flags"]


def describe_score(score: Score, shipped: bool, dsi: float | None = None) -> bytes:
    return fill("score.txt", score=score, shipped=shipped, dsi=dsi)


def render_report(essays: Sequence["Essay"], format: str, extras: Extras | None = None) -> bytes:
    """As text or html, with each figure marked; as json; or as csv or xlsx, with a row for each essay."""
    pairs = list(zip(essays, measures(essays, extras), strict=True))
    if format in ("text", "html"):
        shown = [(essay, row, paragraphs(essay)) for essay, row in pairs]
        return fill(f"report.{'txt' if format == 'text' else format}", essays=shown)
    if format == "json":
        records = [{"file": e.name, "title": e.title, **row, "figures": figure_records(e)} for e, row in pairs]
        return msgspec.json.format(msgspec.json.encode(records)) + b"\n"
    table = Table("", ("file", "title"), tuple((essay.name, essay.title) for essay in essays))
    return write_table(with_measures(table, essays, extras), format)


def measures(essays: Sequence["Essay"], extras: Extras | None) -> list[dict[str, Any]]:
    pairs = zip(essays, extras or [{}] * len(essays), strict=True)
    return [{"words": essay.words, **asdict(essay.features), **extra} for essay, extra in pairs]


def with_measures(table: Table, essays: Sequence["Essay"], extras: Extras | None = None) -> Table:
    rows = measures(essays, extras)
    return table.beside(list(rows[0]), [tuple(row.values()) for row in rows])


def figure_records(essay: "Essay") -> list[dict[str, Any]]:
    return [
        {
            "quote": m.span.of(essay.text),
            "vehicle": m.vehicle.of(essay.text),
            "kind": m.kind,
            "novelty": m.novelty,
            "live": m.live,
        }
        for m in essay.marks
    ]


def paragraphs(essay: "Essay") -> list[list[Run]]:
    """The whole text, in runs. No figure crosses a paragraph."""
    text, at = essay.text, 0
    found: list[list[Run]] = [[]]

    def plain(end: int) -> None:
        first, *rest = text[at:end].split("\n\n")
        found[-1].append(Run(first))
        found.extend([Run(paragraph)] for paragraph in rest)

    for mark in essay.marks:
        plain(mark.span.start)
        (start, at), (left, right) = astuple(mark.span), astuple(mark.vehicle)
        found[-1].append(Run(text[start:left], text[left:right], text[right:at], mark))
    plain(len(text))
    return found


def fill(template: str, **values: object) -> bytes:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(str(FOLDER)),
        autoescape=jinja2.select_autoescape(),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template(template).render(values, words=wording()).encode(errors="replace")
