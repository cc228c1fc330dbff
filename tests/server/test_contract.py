"""schemathesis calls every route of the OpenAPI document, with the ids of a real book, sheet and discussion."""

import re
import subprocess
import sys

from qgen.store.database import open_database
from tests.server.running import Server
from tests.store.library import shelve

CONFIGURATION = """
[checks]
positive_data_acceptance.enabled = false  # a request can fit its schema and still name a chapter that the book lacks
negative_data_rejection.expected-statuses = ["4xx"]

[[operations]]
include-name = "GET /api/v1/books/{{id}}/chapters/{{number}}"
parameters = {{ "path.id" = "{book}" }}
checks.negative_data_rejection.enabled = false  # the real id takes the place of the invalid one

[[operations]]
include-name = "POST /api/v1/discussions"
parameters = {{ "body.book" = "{book}", "body.through" = 3 }}

[[operations]]
include-path-regex = "/books/"
parameters = {{ "path.id" = "{book}" }}

[[operations]]
include-path-regex = "/sheets/"
parameters = {{ "path.id" = "{sheet}" }}

[[operations]]
include-path-regex = "/discussions/"
parameters = {{ "path.id" = "{discussion}" }}
"""


def test_schemathesis_finds_no_server_error_and_no_mismatch(tmp_path):
    with open_database(f"sqlite:///{tmp_path}/qgen.db") as db:
        book = shelve(db)
    with Server(tmp_path, "--no-worker") as server:
        sheet = server.call("POST", f"/books/{book}/sheets", json={})["id"]
        discussion = server.call("POST", "/discussions", json={"book": book, "reader": "ann", "through": 3})["id"]
        (tmp_path / "schemathesis.toml").write_text(CONFIGURATION.format(book=book, sheet=sheet, discussion=discussion))
        call = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json", "--no-color", "--seed=1"]
        call += ["--phases=examples,coverage,fuzzing", "--max-examples=20", "--suppress-health-check=all"]
        tested = 0
        for methods in ("--exclude-method=DELETE", "--include-method=DELETE"):  # or the rest would meet only 404
            run = subprocess.run([*call, methods], cwd=tmp_path, capture_output=True, encoding="utf-8")
            print(run.stdout, run.stderr, server.log)
            assert run.returncode == 0
            tested += int(re.search(r"Tested: (\d+)", run.stdout)[1])
        assert tested == sum(map(len, server.session.get(f"{server.url}/openapi.json").json()["paths"].values()))
        assert "Traceback" not in server.log
