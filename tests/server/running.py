"""A real `qgen serve`, on loopback."""

import re

import requests

from tests.store.library import Process, eventually


class Server(Process):
    def __init__(self, home, *arguments, port=0, env=None):
        super().__init__(home, "serve", "--port", port, *arguments, env=env)
        self.home = home
        eventually(lambda: "http://" in self.log or self.process.poll() is not None)
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self.log)
        assert found, self.log
        self.url, self.port = found[0], found[1]
        self.session = requests.Session()
        self.session.trust_env = False

    def call(self, method, path, **options):
        """The JSON of a call that must succeed."""
        response = self.session.request(method, f"{self.url}/api/v1{path}", timeout=120, **options)
        assert response.ok, response.text
        return response.json() if response.content else None

    def add(self, content):
        return self.call("POST", "/books", files={"file": ("book.txt", content)})["id"]

    def wait_until_ready(self, book):
        eventually(lambda: self.call("GET", f"/books/{book}")["status"] in ("ready", "failed"))
        assert self.call("GET", f"/books/{book}")["status"] == "ready", self.log
