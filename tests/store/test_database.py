from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from qgen.errors import QgenError, UsageError
from qgen.store import books
from qgen.store.database import MIGRATIONS, Database, database_url, migrate, open_database
from qgen.store.errors import Unavailable
from qgen.store.tables import metadata
from tests.store.library import free_port, novel, story


@pytest.mark.parametrize("revision", [script.revision for script in ScriptDirectory(MIGRATIONS).walk_revisions()])
def test_a_database_of_each_schema_version_opens_with_the_newest_schema(url, revision):
    with Database(database_url(url)) as old:
        migrate(old, revision)
    with open_database(url) as db, db.connection() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_each_migration_is_named_for_its_revision():
    for script in ScriptDirectory(MIGRATIONS).walk_revisions():
        assert Path(script.path).name.startswith(f"{script.revision}_")
        assert script.revision > (script.down_revision or "")


def test_a_database_from_a_newer_qgen_is_refused(db, url):
    with db.transaction() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(QgenError, match="newer qgen"):
        open_database(url)


def test_several_commands_can_create_the_database_at_once(url, tmp_path, qgen):
    for number in range(3):
        (tmp_path / f"{number}.txt").write_bytes(story(number))
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: qgen("add", tmp_path, env={"QGEN_DATABASE_URL": url}), range(2)))
    assert [run.returncode for run in runs] == [0, 0], runs
    with open_database(url) as db:
        assert books.search(db)[1] == 3


def test_a_transaction_that_fails_leaves_nothing(db):
    id = books.add(db, story(1), "one.txt").id
    with pytest.raises(ZeroDivisionError), db.transaction() as connection:
        connection.exec_driver_sql("DELETE FROM books")
        raise ZeroDivisionError
    assert books.record(db, id).status == "queued"


def test_a_full_disk_gives_a_message_and_loses_nothing(tmp_path):
    with open_database(f"sqlite:///{tmp_path}/qgen.db") as db:
        first = books.add(db, story(1), "one.txt")
        with db.connection() as connection:
            connection.exec_driver_sql("PRAGMA max_page_count = 1").all()
        with pytest.raises(Unavailable, match="disk is full"):
            books.add(db, novel(), "novel.txt")
        assert books.search(db) == ([first], 1)


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    path = tmp_path / "qgen.db"
    path.write_text("my notes " * 100)
    with pytest.raises(Unavailable, match=r"qgen\.db cannot be used"):
        open_database(f"sqlite:///{path}")
    assert path.read_text() == "my notes " * 100


def test_a_database_that_is_down_is_named_without_its_password():
    with pytest.raises(Unavailable, match=r"127\.0\.0\.1") as caught:
        open_database(f"postgresql://qgen:sesame@127.0.0.1:{free_port()}/qgen")
    assert "sesame" not in str(caught.value)


@pytest.mark.parametrize("url", ["mysql://127.0.0.1/qgen", "qgen.db", "sqlite:///:memory:", "postgresql://a:b@c:d/e"])
def test_other_urls_are_refused(url):
    with pytest.raises(UsageError, match="QGEN_DATABASE_URL"):
        database_url(url)
