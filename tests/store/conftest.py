import uuid

import psycopg
import pytest

from qgen.store.database import open_database
from tests.store import library


@pytest.fixture(scope="session")
def cluster():
    with library.postgres() as url:
        yield url


@pytest.fixture
def postgres_url(cluster):
    """An empty PostgreSQL database."""
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(cluster, autocommit=True) as connection:
        connection.execute(f"CREATE SCHEMA {name}")
    return f"{cluster}?options=-csearch_path%3D{name}"


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    """An empty database of each kind."""
    return f"sqlite:///{tmp_path}/qgen.db" if request.param == "sqlite" else request.getfixturevalue("postgres_url")


@pytest.fixture
def db(url):
    with open_database(url) as database:
        yield database
