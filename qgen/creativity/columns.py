"""Which columns of a table hold what, by the names that Ocsai, SemDis, CAP and the papers' files give them."""

from collections.abc import Sequence
from dataclasses import dataclass

from qgen.creativity.answers import Answer
from qgen.creativity.table import Table, column_key
from qgen.errors import QgenError, UsageError

# The first that a table has is used.
PROMPTS = ("prompt", "item", "stem", "question", "prompts", "items")
RESPONSES = ("response", "story", "answer", "metaphor", "responses", "answers")
TEXTS = ("text", "essay")
RATINGS = ("rating", "label", "creativity", "score", "grade")


@dataclass(frozen=True, slots=True)
class Columns:
    """Names given by the user, in place of the usual ones."""

    prompt: str | None = None
    response: str | None = None
    rating: str | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.prompt, self.response, self.rating)))


def find(table: Table, usual: Sequence[str], given: str | None = None) -> list[str] | None:
    """The text of the column named `given`, which must exist, or else of the first with a usual name."""
    keys = [column_key(name) for name in table.header]
    for key in [column_key(given)] if given else usual:
        if keys.count(key) > 1:
            raise QgenError(f"{table.name} has two columns named {key}. Rename one.")
        if key in keys:
            at = keys.index(key)
            return ["" if row[at] is None else str(row[at]) for row in table.rows]
    if given:
        raise QgenError(f"{table.name} has no column named {given}. Its columns are {listed(table)}.")
    return None


def require(table: Table, usual: Sequence[str], given: str | None, option: str) -> list[str]:
    column = find(table, usual, given)
    if column is None:
        raise QgenError(
            f"{table.name} has no column named {usual[0]}; its columns are {listed(table)}. "
            f"Rename one, or name it with {option}."
        )
    return column


def listed(table: Table) -> str:
    return ", ".join(repr(name[:30]) for name in table.header[:12]) + (" and more" if len(table.header) > 12 else "")


def answers_in(table: Table, columns: Columns, prompt: str | None = None) -> list[Answer]:
    responses = require(table, RESPONSES + TEXTS, columns.response, "--response-column")
    prompts = find(table, PROMPTS, columns.prompt)
    if prompts and prompt:
        raise UsageError(f"{table.name} has its own column of prompts. Leave out the prompt, or that column.")
    return list(map(Answer, prompts or [prompt or ""] * len(responses), responses))


def holds_essays(table: Table, columns: Columns) -> bool:
    return find(table, RESPONSES, columns.response) is None and find(table, TEXTS) is not None
