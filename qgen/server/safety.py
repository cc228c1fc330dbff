"""Who may call the service, and what a browser may do with its replies."""

import hmac
import ipaddress
import os
from contextlib import suppress
from urllib.parse import urlsplit

from flask import Flask, Response, request

from qgen.errors import UsageError
from qgen.server.problems import refuse

SHORTEST_KEY = 16
COOKIE = "qgen_pass"
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
# A sheet carries its own styles and no script, and the teacher's page frames it to print it.
SHEET_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)


def key_for(host: str) -> str | None:
    """The API key, without which only a loopback address is served."""
    key = os.environ.get("QGEN_API_KEY", "").strip() or None
    if key is None and not is_loopback(host):
        raise UsageError(
            f"other machines can reach {host or 'every address'}, so it needs a key. "
            f"Set QGEN_API_KEY to a secret of {SHORTEST_KEY} characters or more."
        )
    if key and not (len(key) >= SHORTEST_KEY and key.isascii() and key.isprintable()):
        raise UsageError(f"QGEN_API_KEY must be {SHORTEST_KEY} or more letters, digits and ASCII marks.")
    return key


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def guard(app: Flask, key: str | None) -> None:
    @app.before_request
    def check_caller() -> Response | None:
        host = request.environ.get("HTTP_HOST", "localhost").lower()
        # Any web page can point a name of its own at 127.0.0.1. With a key the name is of no use to it.
        if key is None and not is_loopback(host_name(host)):
            return refuse(403, "This service answers only to localhost. Set QGEN_API_KEY to use another name.")
        origin = request.environ.get("HTTP_ORIGIN")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            return refuse(403, "Pages from other sites may not call this service.")
        if key and request.path.startswith("/api/") and not holds(key):
            response = refuse(401, "Send the API key, as Authorization: Bearer KEY.")
            response.headers["WWW-Authenticate"] = "Bearer"
            return response
        return None

    @app.after_request
    def add_headers(response: Response) -> Response:
        present = set(response.headers.keys())
        response.headers.extend((name, value) for name, value in HEADERS.items() if name not in present)
        return response


def host_name(host: str) -> str:
    with suppress(ValueError):
        return urlsplit(f"//{host}").hostname or ""
    return ""


def holds(key: str) -> bool:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return hmac.compare_digest(given.strip().encode(), key.encode())
    return hmac.compare_digest(request.cookies.get(COOKIE, "").encode(), browser_pass(key).encode())


def browser_pass(key: str) -> str:
    """What a browser keeps in place of the key."""
    return hmac.new(key.encode(), COOKIE.encode(), "sha256").hexdigest()
