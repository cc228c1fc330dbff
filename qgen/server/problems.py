"""Every failure as an RFC 9457 problem document."""

import logging
from dataclasses import dataclass
from http import HTTPStatus

import msgspec
from flask import Flask, Response
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from qgen.errors import QgenError
from qgen.server.contract import reply
from qgen.store.errors import Conflict, Missing, Unavailable

MEDIA_TYPE = "application/problem+json"
TOO_LARGE = "The request is too large. A file may be 100 MB, and JSON 5 MB."
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Problem:
    """An RFC 9457 problem document. `detail` is fit to show to a person."""

    type: str
    title: str
    status: int
    detail: str


def problem(status: int, detail: str) -> Problem:
    # The command line's messages follow "error: ". One that starts with a file's name keeps its case.
    if detail.partition(" ")[0].isalpha():
        detail = detail[0].upper() + detail[1:]
    return Problem("about:blank", HTTPStatus(status).phrase, status, detail.encode(errors="replace").decode())


def refuse(status: int, detail: str) -> Response:
    return reply(problem(status, detail), status, MEDIA_TYPE)


def report_problems(app: Flask) -> None:
    for kind, status in {QgenError: 422, Missing: 404, Conflict: 409}.items():
        app.register_error_handler(kind, lambda error, status=status: refuse(status, str(error)))
    app.register_error_handler(msgspec.ValidationError, lambda error: refuse(422, f"{error}."))
    app.register_error_handler(msgspec.DecodeError, lambda error: refuse(400, f"The body is not JSON: {error}."))
    app.register_error_handler(RequestEntityTooLarge, lambda _: refuse(413, TOO_LARGE))
    app.register_error_handler(HTTPException, http_problem)
    app.register_error_handler(Unavailable, unavailable)
    app.register_error_handler(OSError, unavailable)


def http_problem(error: HTTPException) -> Response:
    response = refuse(error.code or 500, error.description or error.name)
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def unavailable(error: Unavailable | OSError) -> Response:
    log.error("A request failed: %s", error)  # it names a path or a host, which is no business of the caller's
    response = refuse(503, "The database or the disk cannot be used. Try again; the server's log has the cause.")
    response.retry_after = 5
    return response
