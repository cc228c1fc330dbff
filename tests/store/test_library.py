import signal
from collections import Counter

from sqlalchemy import select

from qgen.store import books, tables
from qgen.store.bell import KEY
from qgen.store.database import open_database
from tests.server.running import Server
from tests.store.library import Process, eventually, free_port, novel, redis, shelve, story


def test_add_reports_bad_files_goes_on_and_resumes(tmp_path, qgen):
    folder, env = tmp_path / "books", {"QGEN_HOME": str(tmp_path)}
    (folder / "inner").mkdir(parents=True)
    files = {"a.txt": story(1), "b.epub": b"PK\3\4 torn", "c.txt": b"", "inner/D.TXT": story(2), "cover.jpg": b"\xff"}
    for name, content in files.items():
        (folder / name).write_bytes(content)
    first = qgen("add", folder, env=env)
    assert first.returncode == 1
    assert [line.split("\t")[1:] for line in first.stdout.splitlines()] == [
        ["queued", str(folder / name)] for name in ("a.txt", "inner/D.TXT")
    ]
    assert [
        name in line for name, line in zip(["b.epub", "c.txt", "2 of 4"], first.stderr.splitlines(), strict=True)
    ] == [True] * 3
    assert qgen("add", folder, env=env).stdout == first.stdout


def test_add_says_when_a_folder_holds_no_book(tmp_path, qgen):
    run = qgen("add", tmp_path)
    assert (run.returncode, "no book" in run.stderr) == (1, True)


def test_a_worker_that_is_stopped_puts_its_book_back(tmp_path):
    with open_database(f"sqlite:///{tmp_path}/qgen.db") as db:
        id = books.add(db, novel(), "novel.txt").id
        with Process(tmp_path, "worker") as worker:
            eventually(lambda: books.record(db, id).stage)
            worker.process.send_signal(signal.SIGTERM)
            eventually(lambda: worker.process.poll() is not None)
            assert "Traceback" not in worker.log
        assert books.record(db, id).status == "queued"


def test_every_book_ends_ready_once_though_a_worker_is_killed_and_redis_restarts(tmp_path, postgres_url, qgen):
    port = free_port()
    env = {"QGEN_DATABASE_URL": postgres_url, "QGEN_REDIS_URL": f"redis://127.0.0.1:{port}"}
    homes = [tmp_path / name for name in ("doomed", "first", "second", "books")]  # they share no disk
    for home in homes:
        home.mkdir()
    for number in range(5):
        (homes[3] / f"{number}.txt").write_bytes(story(number))
    with open_database(postgres_url) as db:
        interrupted = books.add(db, novel(3), "novel.txt").id
        with Process(homes[0], "worker", env=env) as doomed:
            eventually(lambda: books.record(db, interrupted).stage)
        assert books.record(db, interrupted).status == "reading"
        with Process(homes[1], "worker", env=env) as first, Process(homes[2], "worker", env=env) as second:
            with redis(tmp_path, port) as client:
                eventually(lambda: client.info("clients")["blocked_clients"] == 2)
            assert qgen("add", *sorted(homes[3].iterdir())[:3], env=env).returncode == 0  # while Redis is down
            with redis(tmp_path, port) as client:
                assert qgen("add", homes[3], "--wait", env=env).returncode == 0
                eventually(lambda: client.llen(KEY) == 0)
                eventually(lambda: set(books.statuses(db).values()) == {"ready"})
                eventually(lambda: (first.log + second.log).count(" Read ") >= 6)
        finished = Counter(
            line.split()[3] for w in (doomed, first, second) for line in w.log.splitlines() if " Read " in line
        )
        assert finished == Counter(list(books.statuses(db)))
        assert len(finished) == 6
        with db.connection() as connection:
            attempts = dict(connection.execute(select(tables.books.c["id", "attempts"])).all())
        assert attempts == dict.fromkeys(finished, 1) | {interrupted: 2}


def test_two_servers_share_discussions_and_sheets_through_postgresql(tmp_path_factory, postgres_url):
    with open_database(postgres_url) as db:
        book = shelve(db)
    homes, env = map(tmp_path_factory.mktemp, "ab"), {"QGEN_DATABASE_URL": postgres_url}
    with Server(next(homes), "--no-worker", env=env) as one, Server(next(homes), "--no-worker", env=env) as two:
        talk = one.call("POST", "/discussions", json={"book": book, "reader": "ann", "through": 2})["id"]
        turns = [s.call("POST", f"/discussions/{talk}/turns", json={"after": 1, "said": "skip"}) for s in (two, one)]
        assert turns[0] == turns[1]
        sheet = two.call("POST", f"/books/{book}/sheets", json={"n": 2})["id"]
        longer = one.call("POST", f"/sheets/{sheet}/questions", json={"revision": 1})
        assert two.call("GET", f"/sheets/{sheet}") == longer
        assert [each["questions"] for each in two.call("GET", f"/books/{book}/sheets")["sheets"]] == [3]
