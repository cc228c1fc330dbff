from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from qgen.errors import UsageError
from qgen.store import books, discussions
from qgen.store.discussions import Opening
from qgen.store.errors import Conflict, Missing
from qgen.store.shelf import Shelf
from qgen.store.tables import metadata
from tests.store.library import shelve

SECRET = "it reminds me of the winter when zebediah left us"


@pytest.fixture
def visit(db):
    book, shelf = shelve(db), Shelf(db)
    return lambda reader, through=None: discussions.start(
        db, Opening(book, reader, through), "Ferry", shelf.open(book).ask
    )


def everything(db):
    with db.connection() as connection:
        return repr([connection.execute(select(table)).all() for table in metadata.sorted_tables])


def test_a_new_reader_must_give_their_place_and_then_it_is_remembered(db, visit):
    with pytest.raises(UsageError, match="through"):
        visit("ann")
    visit("ann", 2)
    visit("ann")
    [place] = discussions.places_of(db, "ann")
    assert (place.through, place.visits, len(place.asked)) == (2, 2, 2)


def test_nothing_is_asked_twice_and_the_questions_run_out(db, visit):
    asked = []
    for _ in range(30):
        id, turn = visit("ann", 1)
        if turn.done:
            break
        while not turn.done:
            asked.append(turn.question.id)
            turn = discussions.answer(db, id, turn.number, "skip")
    assert turn.question is None
    assert len(set(asked)) == len(asked) > 2
    assert visit("bob", 1)[1].question.id in asked


def test_a_turn_sent_many_times_at_once_is_taken_once(db, visit):
    id, first = visit("ann", 4)
    with ThreadPoolExecutor(8) as pool:
        turns = set(pool.map(lambda said: discussions.answer(db, id, first.number, said), ["skip", SECRET] * 6))
    assert [turn.number for turn in turns] == [2]
    assert {discussions.last_turn(db, id)} == turns


@pytest.mark.parametrize("after", [0, 1, 4])
def test_a_turn_out_of_step_is_refused(db, visit, after):
    id, _ = visit("ann", 4)
    for number in (1, 2):
        discussions.answer(db, id, number, "skip")
    with pytest.raises(Conflict, match="number 3"):
        discussions.answer(db, id, after, "skip")


def test_moving_a_place_back_closes_the_discussions_past_it(db, visit):
    far, near = visit("ann", 4)[0], visit("ann", 1)[0]
    with pytest.raises(Missing):
        discussions.last_turn(db, far)
    assert discussions.last_turn(db, near).question.chapter == 1


def test_replies_are_kept_only_by_a_setting(db, visit, monkeypatch):
    id, _ = visit("ann", 4)
    turn = discussions.answer(db, id, 1, SECRET)
    assert "left us" not in everything(db)
    monkeypatch.setenv("QGEN_KEEP_REPLIES", "1")
    discussions.answer(db, id, 2, "a \0 reply")
    assert discussions.places_of(db, "ann")[0].replies == [discussions.Reply(turn.question.text, "a \0 reply")]


def test_a_deleted_reader_leaves_no_trace(db, visit, tmp_path, monkeypatch):
    monkeypatch.setenv("QGEN_KEEP_REPLIES", "1")
    visit("bob", 4)
    before = everything(db)
    discussions.answer(db, visit("annabelle", 4)[0], 1, SECRET)
    discussions.forget(db, "annabelle")
    assert everything(db) == before
    on_disk = b"".join(path.read_bytes() for path in tmp_path.glob("qgen.db*"))
    assert b"annabelle" not in on_disk
    assert b"zebediah" not in on_disk


def test_a_deleted_book_takes_its_readers_places(db, visit):
    visit("ann", 4)
    books.remove(db, discussions.places_of(db, "ann")[0].book)
    assert set(everything(db)) <= set("[], ")
