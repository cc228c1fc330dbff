"""Downloads and the catalogue, against a real server on loopback that is laid out as a mirror."""

import gzip
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from qgen.books import limits, mirror
from qgen.books.authors import author_pronoun
from qgen.books.catalogue import search, update_catalogue
from qgen.books.load import fetch
from qgen.errors import QgenError, UsageError
from tests.books.making import SAMPLE

BOOK = SAMPLE.read_bytes()
CATALOGUE = """Text#,Type,Issued,Title,Language,Authors,Subjects,LoCC,Bookshelves
121,Text,1994-04-01,Northanger Abbey,en,"Austen, Jane, 1775-1817",,,
1342,Text,1998-06-01,Pride and Prejudice,en,"Austen, Jane, 1775-1817",,,
20686,Sound,2007-02-01,Pride and Prejudice,en,"Austen, Jane, 1775-1817",,,
22367,Text,2007-08-21,Die Verwandlung,de,"Kafka, Franz, 1883-1924",,,
"""
FILES = {"/cache/epub/7/pg7.txt": BOOK, "/cache/epub/feeds/pg_catalog.csv.gz": gzip.compress(CATALOGUE.encode())}


class Mirror(BaseHTTPRequestHandler):
    """Fails in each of the server's `faults` in turn, and then answers."""

    def do_GET(self):
        self.server.requests.append(self.headers)
        fault = self.server.faults.pop(0) if self.server.faults else None
        content = b"<html>Please sign in.</html>" if fault == "login" else FILES.get(self.path, b"")
        if fault == "silence":
            self.server.closing.wait()
            return
        self.send_response(fault if isinstance(fault, int) else 200 if content else 404)
        self.send_header("Content-Length", str(len(content)))
        if fault == 429:
            self.send_header("Retry-After", "9")
        self.end_headers()
        self.wfile.write(content[:100] if fault in ("cut", "stall") else content)
        if fault == "stall":
            self.server.closing.wait()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.requests, server.faults, server.pauses, server.closing = [], [], [], threading.Event()
        monkeypatch.setenv("QGEN_MIRROR", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("QGEN_HOME", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(
            mirror, "time", SimpleNamespace(sleep=server.pauses.append, monotonic=mirror.time.monotonic)
        )
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.closing.set()
        server.shutdown()


def test_a_book_is_downloaded_once(server):
    assert fetch("pg:7") == (BOOK, "pg:7")
    assert fetch("PG:007")[0] == BOOK
    assert [headers["User-Agent"].split("/")[0] for headers in server.requests] == ["qgen"]


def test_a_missing_book_is_not_tried_again(server):
    with pytest.raises(QgenError, match="does not have pg:8"):
        fetch("pg:8")
    assert len(server.requests) == 1


def test_passing_faults_are_waited_out(server):
    server.faults += [503, 429, "cut"]
    assert fetch("pg:7")[0] == BOOK
    assert server.pauses == [1, 9, 4]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (429, "busy"),
        (403, "refuses"),
        ("cut", "cut off"),
        ("silence", "not answer"),
        ("stall", "stopped answering"),
        ("login", "web page"),
    ],
)
def test_a_failed_download_leaves_nothing_behind(server, monkeypatch, tmp_path, fault, cause):
    if fault in ("silence", "stall"):
        monkeypatch.setattr(mirror, "TIMEOUT", 0.3)
    server.faults += [fault] * 4
    with pytest.raises(QgenError, match=cause):
        fetch("pg:7")
    assert not list(tmp_path.rglob("*pg7*"))


def test_a_download_past_the_limit(server, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 100)
    with pytest.raises(QgenError, match="larger than"):
        fetch("pg:7")


@pytest.mark.parametrize("source", ["pg:", "pg:0", "pg:emma", "pg:../7"])
def test_a_bad_number(server, source):
    with pytest.raises(UsageError, match="qgen search"):
        fetch(source)
    assert not server.requests


def test_search_finds_classics_without_the_network(server, qgen):
    assert [entry.id for entry in search("bronte")] == [768, 1260]
    assert "pg:1342   Pride and Prejudice, by Jane Austen\n" in qgen("search", "austen").stdout
    missing = qgen("search", "northanger")
    assert missing.returncode == 1
    assert "--update" in missing.stderr
    assert not server.requests


def test_search_the_whole_catalogue(server, qgen):
    result = qgen("search", "--update", "jane", "aust", "--format", "json")
    assert [entry["id"] for entry in json.loads(result.stdout)] == [105, 158, 161, 1342, 121]
    assert qgen("search", "verwandlung").stdout == "pg:22367  Die Verwandlung, by Franz Kafka [de]\n"
    assert len(server.requests) == 1


def test_a_failed_update_keeps_the_old_catalogue(server):
    assert update_catalogue() == 3
    server.faults.append("login")
    with pytest.raises(QgenError, match="damaged"):
        update_catalogue()
    assert [entry.author for entry in search("northanger")] == ["Jane Austen"]


@pytest.mark.parametrize(
    ("author", "pronoun"),
    [
        ("George Eliot", "she"),
        ("MARY SHELLEY", "she"),
        ("Herbert George Wells", "he"),
        ("Charlotte Bronte", "she"),
        ("Percy Bysshe Shelley", None),
        ("J. Austen", None),
        ("Mary Wollstonecraft", None),
        (None, None),
    ],
)
def test_a_pronoun_comes_only_from_the_list(author, pronoun):
    assert author_pronoun(author) == pronoun
