import io
import json
import zipfile

import pytest

from qgen import api
from tests.store.library import story


def upload(client, content, name="story.txt"):
    return client.post("/api/v1/books", data={"file": (io.BytesIO(content), name)})


def test_a_book_is_queued_listed_and_deleted(client):
    added = upload(client, story(1).replace(b"Saltby", b"Fenwick"))
    address = f"/api/v1/books/{added.json['id']}"
    assert (added.status_code, added.json["status"]) == (202, "queued")
    assert client.get("/api/v1/books?q=fenwick&status=queued").json == {"books": [client.get(address).json], "total": 1}
    assert client.get(f"{address}/questions").status_code == 409
    assert client.delete(address).status_code == 204
    assert client.get(address).status_code == 404


def test_a_gutenberg_book_comes_from_the_mirror(client):
    added = client.post("/api/v1/books", json={"gutenberg": 90001}).json
    assert added["title"] == "A Mirror at Saltby"
    client.delete(f"/api/v1/books/{added['id']}")
    missing = client.post("/api/v1/books", json={"gutenberg": 90002})
    assert (missing.status_code, "90002" in missing.json["detail"]) == (422, True)
    assert client.get("/api/v1/catalogue?q=frankenstein").json["books"][0]["id"] == 84


@pytest.mark.parametrize("content", [b"", b"\x89PNG\r\n\x1a\n" + bytes(200), b"PK\3\4 torn"])
def test_a_file_that_is_no_book_is_refused_by_name(client, content):
    refused = upload(client, content, "mine.epub")
    assert (refused.status_code, refused.mimetype) == (422, "application/problem+json")
    assert refused.json["detail"].startswith("mine.epub")


def test_questions_are_those_of_the_command_line(client, shelved, sample, qgen):
    printed = qgen(sample, "-n", 4, "--chapters", "2-3", "--seed", 5, "--format", "json").stdout
    assert client.get(f"/api/v1/books/{shelved}/questions?n=4&chapters=2-3&seed=5").json == json.loads(printed)


def test_questions_come_as_files_too(client, shelved):
    address = f"/api/v1/books/{shelved}/questions?per_chapter=1"
    assert [question["chapter"] for question in client.get(address).json["questions"]] == [1, 2, 3, 4]
    guide = client.get(f"{address}&format=docx&guide=true")
    assert guide.headers["Content-Disposition"] == "attachment; filename=the-last-ferry-at-saltby-guide.docx"
    assert "word/document.xml" in zipfile.ZipFile(io.BytesIO(guide.data)).namelist()


def test_figures_point_at_the_sentences_of_their_chapter(client, shelved, sample):
    figures = client.get(f"/api/v1/books/{shelved}/figures?chapters=2").json["figures"]
    chapter = client.get(f"/api/v1/books/{shelved}/chapters/2").json
    marked = {s["start"]: s["text"] for paragraph in chapter["paragraphs"] for s in paragraph if s["figure"]}
    assert marked == {figure["start"]: figure["sentence"] for figure in figures} != {}
    book = api.load_book(sample)
    text = "\n\n".join(" ".join(sentence["text"] for sentence in each) for each in chapter["paragraphs"])
    assert text == book.chapters[1].span.of(book.text)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("n=0", "n"),
        ("n=1001", "1000"),
        ("per_chapter=300", "1,000"),
        ("through=5", "5"),
        ("through=", "through"),
        ("through=null", "through"),
        ("thru=2", "thru"),
        ("through=1&through=4", "twice"),
        ("chapters=two", "two"),
        ("templates=/etc", "templates"),
    ],
)
def test_a_bad_query_is_refused_with_its_cause(client, shelved, query, cause):
    refused = client.get(f"/api/v1/books/{shelved}/questions?{query}")
    assert refused.status_code == refused.json["status"] == 422
    assert cause in refused.json["detail"]


def test_a_full_disk_gives_503_and_the_service_recovers(client, db):
    unrepeating = b"".join(b"It was the %dth day of the voyage.\n\n" % (day**3) for day in range(20_000))
    with db.connection() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count = 1").all()
    refused = upload(client, unrepeating)
    assert (refused.status_code, "qgen.db" in refused.text) == (503, False)
    db.engine.dispose()  # the limit belongs to the connection
    assert upload(client, unrepeating).json["status"] == "queued"
