"""Whether the service is well, and signing a browser in."""

from dataclasses import dataclass
from typing import Literal

from flask import Blueprint, Response, request

from qgen.server.contract import route
from qgen.server.safety import COOKIE, browser_pass
from qgen.server.state import service

blueprint = Blueprint("service", __name__)


@dataclass(frozen=True, slots=True)
class Health:
    status: Literal["ok"]


@route(blueprint, "GET /healthz")
def get_health() -> Health:
    """Check that the service and its database answer. This needs no key."""
    with service().db.connection() as connection:
        connection.exec_driver_sql("SELECT 1").all()
    return Health("ok")


@route(blueprint, "POST /api/v1/session")
def sign_in() -> Response:
    """Exchange the API key for a cookie that lasts until the browser closes. The web pages use this."""
    response = Response(status=204)
    if key := service().key:
        response.set_cookie(COOKIE, browser_pass(key), httponly=True, samesite="Strict", secure=request.is_secure)
    return response
