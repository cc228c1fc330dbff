import http.client
import json

import pytest

from qgen.errors import UsageError
from qgen.server.app import create_app
from qgen.server.safety import key_for

KEY = "a-long-enough-secret"


@pytest.fixture
def keyed(db):
    return create_app(db, KEY).test_client()


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:8000", "127.0.0.1:8000", "[::1]:8000"])
def test_loopback_names_are_answered(client, host):
    assert client.get("/healthz", headers={"Host": host, "Origin": f"http://{host}"}).json == {"status": "ok"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.test"},
        {"Host": "localhost.other.test"},
        {"Origin": "http://other.test"},
        {"Origin": "http://localhost:3000"},
        {"Origin": "null"},
    ],
)
def test_other_hosts_and_origins_are_refused(client, headers):
    refused = client.delete("/api/v1/readers/ann", headers=headers)
    assert (refused.status_code, refused.mimetype) == (403, "application/problem+json")


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.1", "school.test"])
def test_an_address_that_others_can_reach_needs_a_key(host, monkeypatch):
    monkeypatch.delenv("QGEN_API_KEY", raising=False)
    with pytest.raises(UsageError, match="QGEN_API_KEY"):
        key_for(host)
    monkeypatch.setenv("QGEN_API_KEY", KEY)
    assert key_for(host) == KEY


def test_the_server_does_not_start_with_a_short_key_or_on_a_busy_port(qgen, server):
    weak, busy = qgen("serve", "--port", 0, env={"QGEN_API_KEY": "123"}), qgen("serve", "--port", server.port)
    assert (weak.returncode, "16 or more" in weak.stderr) == (2, True)
    assert (busy.returncode, busy.stderr.count("\n"), "--port" in busy.stderr) == (1, 1, True)


def test_with_a_key_every_api_route_needs_it(keyed):
    paths = keyed.get("/openapi.json").json["paths"]
    for path, methods in paths.items():
        for method in methods:
            reply = keyed.open(
                path.format(id="a", number=1, reader="a"), method=method, headers={"Authorization": "Bearer é"}
            )
            assert reply.status_code == (200 if path == "/healthz" else 401)
    assert (
        keyed.get("/api/v1/books", headers={"Authorization": f"Bearer {KEY}", "Host": "school.test"}).status_code == 200
    )


def test_a_browser_keeps_a_cookie_that_is_not_the_key_and_is_useless_to_other_sites(keyed):
    cookie = keyed.post("/api/v1/session", headers={"Authorization": f"Bearer {KEY}"}).headers["Set-Cookie"]
    assert (KEY in cookie, "HttpOnly" in cookie, "SameSite=Strict" in cookie) == (False, True, True)
    assert keyed.get("/api/v1/books").status_code == 200
    assert keyed.get("/api/v1/books", headers={"Origin": "http://other.test"}).status_code == 403


@pytest.mark.parametrize("path", ["/", "/reader", "/score", "/docs", "/nowhere"])
def test_pages_allow_nothing_inline_or_outside(client, path):
    policy = client.get(path).headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert not any(word in policy for word in ("unsafe", "http", "*"))


@pytest.mark.parametrize("path", ["/static/__init__.py", "/static/../templates/sheets/sheet.css", "/docs/LICENSE"])
def test_only_the_front_ends_files_are_served(client, path):
    assert client.get(path).status_code == 404


def test_a_book_cannot_be_named_by_path(client, sample):
    for body in ({"gutenberg": str(sample)}, {"file": str(sample)}):
        assert client.post("/api/v1/books", json=body).status_code == 422


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ({"data": "{", "content_type": "application/json"}, 400),
        ({"data": b'{"book": "\xff"}', "content_type": "application/json"}, 400),
        ({"data": {"book": "1"}}, 415),
        ({"data": " " * 5_000_001, "content_type": "application/json"}, 413),
        ({"method": "PATCH"}, 405),
    ],
)
def test_a_malformed_request_gets_a_problem_document(client, options, status):
    refused = client.open("/api/v1/discussions", **{"method": "POST"} | options)
    assert (refused.mimetype, refused.json["status"]) == ("application/problem+json", status)


def test_a_huge_upload_is_refused_before_it_is_sent(server):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request("POST", "/api/v1/books", headers={"Content-Length": str(10**9)})
    reply = connection.getresponse()
    assert (reply.status, "100 MB" in json.load(reply)["detail"]) == (413, True)
