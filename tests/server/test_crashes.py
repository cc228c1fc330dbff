import os
import signal
import threading
from contextlib import suppress
from pathlib import Path

import pytest
import requests

from qgen.store.database import open_database
from tests.server.running import Server
from tests.store.library import eventually, novel, shelve

SAID = "it reminds me of the winter when zebediah left us"


def test_nothing_acknowledged_is_lost_to_kill_9_in_mid_discussion_and_mid_book(tmp_path):
    with open_database(f"sqlite:///{tmp_path}/qgen.db") as db:
        book = shelve(db)
    acknowledged = []

    def talk(server, address):
        with suppress(requests.RequestException), requests.Session() as session:
            session.trust_env = False
            while True:
                body = {"after": len(acknowledged) + 1, "said": "say that again" if acknowledged else SAID}
                acknowledged.append(session.post(f"{server.url}/api/v1{address}/turns", json=body).json()["turn"])

    with Server(tmp_path) as first:
        opened = first.call("POST", "/discussions", json={"book": book, "reader": "ann", "through": 3})
        address = f"/discussions/{opened['id']}"
        sheet = first.call("POST", f"/books/{book}/sheets", json={})
        edit = {"id": sheet["items"][0]["question"]["id"], "note": "for Monday"}
        unread = first.add(novel(3))
        eventually(lambda: first.call("GET", f"/books/{unread}")["stage"])
        talking = threading.Thread(target=talk, args=(first, address))
        talking.start()
        eventually(lambda: len(acknowledged) > 3)
        sheet = first.call("PUT", f"/sheets/{sheet['id']}", json={"revision": 1, "title": "Saved", "items": [edit]})
    talking.join()

    with Server(tmp_path) as second:
        assert second.call("GET", f"/books/{unread}")["status"] == "reading"
        assert second.call("GET", f"/sheets/{sheet['id']}") == sheet
        last, stored = acknowledged[-1], second.call("GET", address)["turn"]
        assert stored == last or stored["number"] == last["number"] + 1  # a turn can be stored and its reply lost
        retried = second.call("POST", f"{address}/turns", json={"after": last["number"], "said": "say that again"})
        assert retried["turn"]["number"] == last["number"] + 1
        visit = second.call("POST", "/discussions", json={"book": book, "reader": "ann"})["turn"]
        assert visit["question"]["id"] not in (opened["turn"]["question"]["id"], last["question"]["id"])
        second.wait_until_ready(unread)
    assert "zebediah" not in first.log + second.log


@pytest.mark.skipif(not os.path.exists("/proc/self/stat"), reason="needs /proc")
@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_the_servers_children_end_with_it(tmp_path, ending):
    with Server(tmp_path) as server:
        book = server.add(novel())
        eventually(lambda: server.call("GET", f"/books/{book}")["stage"])
        assert len(alive(server)) > 2
        server.process.send_signal(ending)
        eventually(lambda: not alive(server))
        assert "Traceback" not in server.log


def alive(server):
    found = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, group = path.read_text().rpartition(")")[2].split()[:3]
            found += [path] * (int(group) == server.process.pid and state != "Z")
    return found
