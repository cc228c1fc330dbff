from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import update

from qgen.store import books, jobs, tables, worker
from qgen.store.bell import Bell
from qgen.store.errors import Conflict, Missing
from qgen.store.shelf import Shelf
from tests.store.library import SAMPLE, analysed, shelve, story


def expire_leases(db):
    with db.transaction() as connection:
        connection.execute(update(tables.books).values(lease_ends=0))


def test_the_same_text_is_one_book_however_it_was_saved(db):
    text = SAMPLE.read_text("utf-8")
    saved = [text.encode(), text.replace("\n", "\r\n").encode("utf-8-sig"), text.encode("utf-16")]
    with ThreadPoolExecutor() as pool:
        ids = set(pool.map(lambda content: books.add(db, content, "ferry.txt").id, saved * 2))
    assert len(ids) == books.search(db)[1] == 1


def test_search_ignores_case_and_accents_and_takes_wildcards_as_text(db):
    books.add(db, story(1).replace(b"The qgen project", "Anne Brontë".encode()), "one.txt")
    books.add(db, story(2), "two.txt")
    assert [book.author for book in books.search(db, "BRONTE ferry")[0]] == ["Anne Brontë"]
    assert books.search(db, "%")[1] == 0
    assert books.search(db, "ferry", limit=1, offset=1) == ([books.search(db)[0][1]], 2)


def test_each_book_goes_to_one_worker(db):
    ids = [books.add(db, story(number), "story.txt").id for number in range(5)]
    with ThreadPoolExecutor(8) as pool:
        taken = list(filter(None, pool.map(lambda _: jobs.claim(db), range(16))))
    assert sorted(job.book for job in taken) == sorted(ids)


def test_an_upload_goes_ahead_of_an_import(db):
    books.add(db, story(1), "imported.txt")
    urgent = books.add(db, story(2), "uploaded.txt", urgent=True)
    assert jobs.claim(db).book == urgent.id


def test_a_worker_that_lost_its_lease_can_store_nothing(db):
    content = SAMPLE.read_bytes()
    id = books.add(db, content, "sample.txt").id
    slow = jobs.claim(db)
    assert jobs.claim(db) is None
    expire_leases(db)
    second = jobs.claim(db)
    assert not jobs.renew(db, slow, "Reading", 0.5)
    assert not jobs.finish(db, slow, analysed(content))
    with pytest.raises(Conflict, match="not ready"):
        Shelf(db).open(id)
    assert jobs.finish(db, second, analysed(content))
    assert Shelf(db).open(id).analysis == analysed(content)


def test_a_book_that_keeps_killing_its_worker_fails_and_can_be_tried_again(db):
    id = books.add(db, story(1), "one.txt").id
    for _ in range(worker.MOST_ATTEMPTS):
        jobs.claim(db)
        expire_leases(db)
    worker.work(db, Bell(), until_done=True)
    with pytest.raises(Conflict, match="cut off"):
        Shelf(db).open(id)
    assert books.add(db, story(1), "one.txt").status == "queued"
    worker.work(db, Bell(), until_done=True)
    assert Shelf(db).open(id).analysis.figures


def test_a_book_deleted_while_it_is_read_stays_deleted(db):
    id = books.add(db, SAMPLE.read_bytes(), "sample.txt").id
    job = jobs.claim(db)
    books.remove(db, id)
    worker.read(db, job)
    assert not jobs.finish(db, job, analysed(SAMPLE.read_bytes()))
    assert books.search(db) == ([], 0)


def test_a_server_notices_that_another_has_deleted_a_book(db):
    id, shelf = shelve(db), Shelf(db)
    shelf.open(id)
    books.remove(db, id)
    with pytest.raises(Missing):
        shelf.open(id)
