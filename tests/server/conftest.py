import gzip
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from qgen.server.app import create_app
from qgen.store.database import open_database
from tests.server.running import Server
from tests.store.library import shelve, story

MIRRORED = {
    "/cache/epub/90001/pg90001.txt": story(84).replace(b"The Last Ferry", b"A Mirror"),
    "/cache/epub/feeds/pg_catalog.csv.gz": gzip.compress(
        b"Text#,Type,Issued,Title,Language,Authors,Subjects,LoCC,Bookshelves\n"
        b"90001,Text,2020-01-01,A Mirror at Saltby,en,The qgen project,Ferries,PR,Fiction\n"
    ),
}


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200 if self.path in MIRRORED else 404)
        self.end_headers()
        self.wfile.write(MIRRORED.get(self.path, b""))

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def mirror():
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as http:
        threading.Thread(target=http.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{http.server_port}"
        http.shutdown()


@pytest.fixture(autouse=True)
def nothing_reaches_past_this_machine(mirror, monkeypatch):
    monkeypatch.setenv("QGEN_MIRROR", mirror)


@pytest.fixture(scope="session")
def server(tmp_path_factory, mirror):
    """`qgen serve` as a user starts it."""
    with Server(tmp_path_factory.mktemp("server"), env={"QGEN_MIRROR": mirror}) as running:
        yield running


@pytest.fixture
def book(server, sample):
    """The id of the sample story, ready on `server`."""
    id = server.add(sample.read_bytes())
    server.wait_until_ready(id)
    return id


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    with open_database(f"sqlite:///{tmp_path_factory.mktemp('store')}/qgen.db") as database:
        yield database


@pytest.fixture(scope="module")
def shelved(db):
    """The id of the sample story, ready for `client`."""
    return shelve(db)


@pytest.fixture(scope="module")
def client(db):
    """The application in this process, with no worker."""
    app = create_app(db)
    with closing(app.extensions["qgen"].errands):
        yield app.test_client()
