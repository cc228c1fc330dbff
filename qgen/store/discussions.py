"""Discussions that outlive a process, and what is remembered of each reader."""

import os
import secrets
from collections.abc import Callable
from dataclasses import dataclass

import msgspec
from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from qgen.discussion import engine
from qgen.discussion.plan import plan
from qgen.discussion.visit import State, Turn, Visit
from qgen.errors import UsageError
from qgen.questions.question import Level, Question, QuestionSet, Request
from qgen.store.database import Database
from qgen.store.errors import Conflict, Missing
from qgen.store.tables import asked, discussions, places, replies

ONE = select(discussions).where(discussions.c.id == bindparam("discussion"))
ADVANCE = update(discussions).where(
    discussions.c.id == bindparam("discussion"), discussions.c.number == bindparam("after")
)
ITS_PLACE = (places.c.reader == bindparam("its_reader")) & (places.c.book == bindparam("its_book"))
PLACE, MOVE_PLACE, NOTE_ASKED = select(places).where(ITS_PLACE), update(places).where(ITS_PLACE), insert(asked)


@dataclass(frozen=True, slots=True)
class Opening:
    """Who wants to talk, and about what."""

    book: str
    reader: str
    through: int | None = None  # None for the reader's place at the last visit
    length: int = 5
    level: Level = "adult"
    your_turn: bool = False


@dataclass(frozen=True, slots=True)
class Reply:
    question: str
    said: str


@dataclass(frozen=True, slots=True)
class Place:
    """All that is remembered of a reader in one book."""

    book: str
    through: int
    visits: int
    asked: list[str]  # ids of questions
    replies: list[Reply]  # empty unless QGEN_KEEP_REPLIES is set


def start(db: Database, opening: Opening, title: str | None, ask: Callable[[Request], QuestionSet]) -> tuple[str, Turn]:
    """Open a visit. Returns the discussion's id and its first turn."""
    reader, book = opening.reader, opening.book
    with db.connection() as connection:
        place = connection.execute(PLACE, {"its_reader": reader, "its_book": book}).first()
        already = frozenset(connection.scalars(select(asked.c.question).filter_by(reader=reader, book=book)))
    visit = next_visit(opening, title, place)
    state, turn = engine.begin(plan(visit, already, ask), visit)
    id, moved = secrets.token_hex(16), {"through": visit.through, "visits": visit.number}
    # Finished discussions are of no more use, and one that reaches past the reader's new place would spoil the book.
    stale = discussions.c.done | (discussions.c.through > visit.through)
    with db.transaction(flush=False) as connection:
        arriving = db.insert(places).values(reader=reader, book=book, **moved)
        connection.execute(arriving.on_conflict_do_update(index_elements=["reader", "book"], set_=moved))
        connection.execute(delete(discussions).filter_by(reader=reader, book=book).where(stale))
        row = {"id": id, "reader": reader, "book": book, "through": visit.through}
        connection.execute(insert(discussions), row | columns(state, turn))
        if turn.question:
            remember(connection, reader, book, turn.question)
    return id, turn


def next_visit(opening: Opening, title: str | None, place: Row | None) -> Visit:
    through = opening.through or (place.through if place else None)
    if through is None:
        raise UsageError("this reader is new to the book. Give `through`, the last chapter that they have read.")
    return Visit(
        title=title,
        through=through,
        number=place.visits + 1 if place else 1,
        last_through=place.through if place else None,
        last_question=msgspec.json.decode(place.last_question, type=Question)
        if place and place.last_question
        else None,
        length=opening.length,
        level=opening.level,
        your_turn=opening.your_turn,
    )


def answer(db: Database, discussion: str, after: int, said: str) -> Turn:
    """The turn that follows turn `after`. Sent again, or twice at once, it gives the same turn and advances once."""
    row = stored(db, discussion)
    last = msgspec.json.decode(row.turn, type=Turn)
    if after == last.number - 1 and after > 0:
        return last
    if after != last.number:
        raise Conflict(f"the last turn was number {last.number}, not {after}. Send that as `after`.")
    state, turn = engine.respond(msgspec.json.decode(row.state, type=State), said)
    with db.transaction(flush=False) as connection:
        if connection.execute(ADVANCE, {"discussion": discussion, "after": after} | columns(state, turn)).rowcount:
            if turn.question and (last.question is None or turn.question.id != last.question.id):
                remember(connection, row.reader, row.book, turn.question)
            if last.question and said and os.environ.get("QGEN_KEEP_REPLIES") == "1":
                kept = {"question": last.question.text, "said": said.encode()}
                connection.execute(insert(replies).values(reader=row.reader, book=row.book, **kept))
            return turn
    return answer(db, discussion, after, said)  # another request took this turn first, so give its result


def last_turn(db: Database, discussion: str) -> Turn:
    return msgspec.json.decode(stored(db, discussion).turn, type=Turn)


def stored(db: Database, discussion: str) -> Row:
    with db.connection() as connection:
        row = connection.execute(ONE, {"discussion": discussion}).first()
    if row is None:
        raise Missing(f"there is no discussion {discussion}. Start a new one.")
    return row


def columns(state: State, turn: Turn) -> dict[str, object]:
    encode = msgspec.json.encode
    return {"number": turn.number, "done": turn.done, "state": encode(state), "turn": encode(turn)}


def remember(connection: Connection, reader: str, book: str, question: Question) -> None:
    connection.execute(NOTE_ASKED, {"reader": reader, "book": book, "question": question.id})
    last = msgspec.json.encode(question)
    connection.execute(MOVE_PLACE, {"its_reader": reader, "its_book": book, "last_question": last})


def place_of(db: Database, book: str, reader: str) -> int | None:
    """The last chapter that the reader had read at their last visit."""
    with db.connection() as connection:
        return connection.scalar(select(places.c.through).filter_by(reader=reader, book=book))


def places_of(db: Database, reader: str) -> list[Place]:
    with db.connection() as connection:
        found = connection.execute(select(places).filter_by(reader=reader).order_by(places.c.book)).all()
        questions = connection.execute(select(asked).filter_by(reader=reader)).all()
        kept = connection.execute(select(replies).filter_by(reader=reader).order_by(replies.c.id)).all()
    return [
        Place(
            place.book,
            place.through,
            place.visits,
            sorted({row.question for row in questions if row.book == place.book}),
            [Reply(row.question, row.said.decode()) for row in kept if row.book == place.book],
        )
        for place in found
    ]


def forget(db: Database, reader: str) -> None:
    """Delete all that is the reader's: places, questions asked, discussions and replies."""
    with db.transaction() as connection:
        connection.execute(delete(places).filter_by(reader=reader))
    db.scrub()
