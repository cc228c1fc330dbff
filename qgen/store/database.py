"""Opening the database: SQLite under `QGEN_HOME`, or whatever `QGEN_DATABASE_URL` names."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Self

from filelock import FileLock
from sqlalchemy import URL, Connection, Table, create_engine, event, exc, inspect, make_url
from sqlalchemy.dialects import postgresql, sqlite

from qgen import settings
from qgen.errors import QgenError, UsageError
from qgen.store.errors import Unavailable

MIGRATIONS = Path(__file__).with_name("migrations")
MIGRATION_LOCK = int.from_bytes(b"qgen")
PRAGMAS = (
    "journal_mode = WAL",  # readers never wait for a writer
    "secure_delete = ON",  # a deleted reader leaves no trace in the file
    "foreign_keys = ON",
)


class Database:
    """A pool of connections that any thread may use."""

    def __init__(self, url: URL) -> None:
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.name = url.database if self.is_sqlite else url.set(query={}).render_as_string(hide_password=True)
        self.engine = create_engine(
            url,
            isolation_level="AUTOCOMMIT",
            hide_parameters=True,  # or an error could log what a reader said
            pool_size=8,
            pool_use_lifo=True,
            pool_pre_ping=not self.is_sqlite,
            connect_args={"timeout": 30} if self.is_sqlite else {"connect_timeout": 10},
        )
        # SQLite's writers poll for their turn, with ever longer sleeps. Those of one process can simply queue.
        self.writer = threading.Lock() if self.is_sqlite else nullcontext()
        if self.is_sqlite:
            event.listen(self.engine, "connect", set_pragmas)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.engine.dispose()

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        """A connection on which each statement stands alone."""
        try:
            with self.engine.connect() as connection:
                yield connection
        except (exc.IntegrityError, exc.ProgrammingError):
            raise
        except exc.DatabaseError as error:
            cause = str(error.orig).partition("\n")[0]
            raise Unavailable(f"the database {self.name} cannot be used: {cause}.") from error

    @contextmanager
    def transaction(self, *, flush: bool = True) -> Iterator[Connection]:
        """A connection whose writes all take effect, or none.

        Without `flush` SQLite does not wait for the disk: the writes survive a crash, but perhaps not a power cut.
        """
        with self.writer, self.connection() as connection:
            if self.is_sqlite and connection.info.get("flush") != flush:
                connection.exec_driver_sql(f"PRAGMA synchronous = {'FULL' if flush else 'NORMAL'}")
                connection.info["flush"] = flush
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else "BEGIN")
            yield connection
            connection.commit()

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An INSERT that can say what to do on a conflict."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    def scrub(self) -> None:
        """Drop the copies of deleted rows that SQLite's log still holds."""
        if self.is_sqlite:
            with self.writer, self.connection() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def set_pragmas(connection: sqlite3.Connection, _: object) -> None:
    for pragma in PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def open_database(url: str | None = None) -> Database:
    """Connect, and bring the schema up to date. Any number of processes may do so at once."""
    address = database_url(url or os.environ.get("QGEN_DATABASE_URL"))
    try:
        db = Database(address)
    except ImportError:
        raise QgenError("PostgreSQL needs the `library` extra. Install qgen with it.") from None
    if db.is_sqlite:
        prepare_file(db, Path(str(address.database)))
    else:
        migrate(db)
    return db


def prepare_file(db: Database, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{path}.lock"):
            if not path.exists():
                path.touch(mode=0o600)
            migrate(db)
    except OSError as error:
        raise Unavailable(
            f"the database {path} cannot be used: {error.strerror}. Set QGEN_HOME to a folder that you can write to."
        ) from error


def database_url(url: str | None) -> URL:
    if not url:
        return URL.create("sqlite", database=str(settings.home() / "qgen.db"))
    if url.startswith(("postgres://", "postgresql://", "postgresql+psycopg://")):
        try:
            return make_url(url).set(drivername="postgresql+psycopg")
        except (exc.ArgumentError, ValueError):
            pass
    elif url.startswith("sqlite:///") and url.removeprefix("sqlite:///") not in ("", ":memory:"):
        return make_url(url)
    raise UsageError("QGEN_DATABASE_URL must be like postgresql://user:password@host/name or sqlite:///path.")


def migrate(db: Database, revision: str = "head") -> None:
    if is_newest(db):
        return
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    with db.transaction() as connection:
        if not db.is_sqlite:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})")
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        try:
            command.upgrade(config, revision)
        except CommandError:
            raise QgenError(f"the database {db.name} was made by a newer qgen. Upgrade qgen.") from None


def is_newest(db: Database) -> bool:
    """Alembic is slow to import, so this goes by the number that begins each migration's name."""
    newest = max(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))
    with db.connection() as connection:
        if not inspect(connection).has_table("alembic_version"):
            return False
        return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() == newest
