"""The creativity of readers' own metaphors. The model runs in a process of its own."""

from dataclasses import dataclass
from pathlib import PureWindowsPath
from typing import Annotated, Literal

from flask import Blueprint, Response
from msgspec import Meta

from qgen.creativity.answers import LONGEST_ANSWER, Answer, Score
from qgen.server.contract import Input, Upload, route
from qgen.server.downloads import download
from qgen.server.state import service
from qgen.sheets.formats import FORMATS

blueprint = Blueprint("scores", __name__)
MOST_ANSWERS = 10_000
TABLES = {
    "csv": FORMATS["csv"].media_type,
    "json": FORMATS["json"].media_type,
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
Text = Annotated[str, Meta(max_length=LONGEST_ANSWER)]


class Attempt(Input):
    prompt: Text
    response: Text


class Attempts(Input):
    answers: Annotated[list[Attempt], Meta(min_length=1, max_length=MOST_ANSWERS)]


class TableOptions(Input):
    format: Literal["csv", "json", "xlsx"] = "csv"
    prompt: Annotated[str, Meta(max_length=LONGEST_ANSWER, description="For a table with no column of prompts.")] = ""


@dataclass(frozen=True, slots=True)
class Scores:
    """A score for each answer, in order, and what each flag means."""

    scores: list[Score]
    flags: dict[str, str]


@route(blueprint, "POST /scores")
def score_answers(body: Attempts) -> Scores:
    """Score metaphors for creativity, each with an 80% interval. 0 is an average answer. Nothing is stored."""
    return service().errands.run(scored_answers, [Answer(each.prompt, each.response) for each in body.answers])


@route(blueprint, "POST /scores/table", media_types=TABLES.values())
def score_table(query: TableOptions, upload: Upload) -> Response:
    """Get a CSV or XLSX table of answers back with columns of scores."""
    content = service().errands.run(scored_table, upload, query)
    return download(
        content, f"{PureWindowsPath(upload.name).stem[:60]} scored", f".{query.format}", TABLES[query.format]
    )


def scored_answers(answers: list[Answer]) -> Scores:
    from qgen.creativity import scoring
    from qgen.creativity.report import flag_wording

    return Scores(scoring.score_answers(answers), flag_wording())


def scored_table(upload: Upload, options: TableOptions) -> bytes:
    from qgen.creativity import scoring, tables

    table = tables.read_table(upload.content, upload.name)
    return tables.write_table(scoring.score_table(table, prompt=options.prompt or None), options.format)
