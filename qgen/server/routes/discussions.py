"""Discussions, and the readers who have them."""

from dataclasses import dataclass
from typing import Annotated

from flask import Blueprint
from msgspec import UNSET, Meta, UnsetType

from qgen.books.choose import choose_positions
from qgen.discussion.visit import LONGEST_REPLY, Turn
from qgen.questions.question import Level
from qgen.server.contract import Input, route
from qgen.server.routes.fields import NO_NUL, Through
from qgen.server.state import service
from qgen.store import discussions
from qgen.store.discussions import Opening, Place

blueprint = Blueprint("discussions", __name__)


class NewDiscussion(Input):
    """A reader who is new to the book must give `through`. After that it defaults to their last place."""

    book: Annotated[str, Meta(max_length=64, pattern=NO_NUL)]
    reader: Annotated[str, Meta(min_length=1, max_length=200, pattern=NO_NUL, description="Any name of your choice.")]
    through: Through | UnsetType = UNSET
    length: Annotated[int, Meta(ge=1, le=50, description="How many questions to plan for.")] = 5
    level: Level = "adult"
    your_turn: bool = False


class Said(Input):
    after: Annotated[int, Meta(ge=0, description="The number of the turn that the reader is replying to.")]
    said: Annotated[str, Meta(max_length=LONGEST_REPLY, description="Empty for silence.")]


@dataclass(frozen=True, slots=True)
class Discussion:
    id: str
    turn: Turn


@dataclass(frozen=True, slots=True)
class Reader:
    places: list[Place]


@route(blueprint, "POST /discussions", status=201, errors=(404, 409))
def start_discussion(body: NewDiscussion) -> Discussion:
    """Open a visit with a reader. The first turn recalls the last visit and asks something new."""
    ready = service().shelf.open(body.book)
    through = choose_positions(ready.book, None, body.through)[-1] if body.through else None
    opening = Opening(body.book, body.reader, through, body.length, body.level, body.your_turn)
    return Discussion(*discussions.start(service().db, opening, ready.book.title, ready.ask))


@route(blueprint, "GET /discussions/<id:id>")
def get_discussion(id: str) -> Discussion:
    """Fetch a discussion's last turn."""
    return Discussion(id, discussions.last_turn(service().db, id))


@route(blueprint, "POST /discussions/<id:id>/turns", errors=(409,))
def take_turn(id: str, body: Said) -> Discussion:
    """Send what the reader said, and get what to say next.

    It is safe to retry: the same `after` returns the same turn and advances nothing. Any older one gives 409.
    """
    return Discussion(id, discussions.answer(service().db, id, body.after, body.said))


@route(blueprint, "GET /readers/<reader:reader>")
def get_reader(reader: str) -> Reader:
    """See all that is remembered of a reader. A stranger has no places."""
    return Reader(discussions.places_of(service().db, reader))


@route(blueprint, "DELETE /readers/<reader:reader>")
def delete_reader(reader: str) -> None:
    """Delete all that is a reader's."""
    discussions.forget(service().db, reader)
