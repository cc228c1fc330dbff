"""A book's questions, as the command line gives them."""

from typing import Annotated

from flask import Blueprint, Response
from msgspec import UNSET, Meta, UnsetType

from qgen.books.book import Book, Pronoun
from qgen.questions.question import MOST_QUESTIONS, About, Level, QuestionSet, Request
from qgen.server.contract import reply, route
from qgen.server.downloads import SHEET_TYPES, Format, sheet_file
from qgen.server.routes.fields import Reach
from qgen.server.state import service

blueprint = Blueprint("questions", __name__)
Count = Annotated[int, Meta(ge=1, le=MOST_QUESTIONS)]


class Choice(Reach, kw_only=True):
    """Which questions are wanted. `per_chapter` replaces `n`."""

    n: Count = 10
    per_chapter: Count | UnsetType = UNSET
    about: About = "all"
    seed: Annotated[int, Meta(ge=-(2**53), le=2**53, description="Another number gives another set.")] = 0
    level: Level = "adult"
    pronoun: Annotated[Pronoun, Meta(description="The author's.")] | UnsetType = UNSET
    include_slurs: bool = False
    your_turn: Annotated[bool, Meta(description="End by asking for an image of the reader's own.")] = False

    def request(self, book: Book) -> Request:
        return Request(
            chapters=self.positions(book),
            n=self.n,
            per_chapter=self.per_chapter or None,
            about=self.about,
            seed=self.seed,
            level=self.level,
            pronoun=self.pronoun or None,
            include_slurs=self.include_slurs,
            your_turn=self.your_turn,
        )


class QuestionQuery(Choice, kw_only=True):
    format: Format = "json"
    guide: bool = False
    large_print: bool = False


@route(blueprint, "GET /books/<id:id>/questions", errors=(409,), result=QuestionSet, media_types=SHEET_TYPES)
def get_questions(id: str, query: QuestionQuery) -> Response:
    """Ask for questions, as JSON or as a handout or guide."""
    ready = service().shelf.open(id)
    questions = ready.ask(query.request(ready.book))
    if query.format == "json":
        return reply(questions)
    return sheet_file(questions, query.format, guide=query.guide, large_print=query.large_print)
