"""A view's annotations are its contract: they check the request, encode the reply and write the OpenAPI document."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from types import NoneType
from typing import Any, get_type_hints

import msgspec
from flask import Blueprint, Response, request
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge, UnsupportedMediaType

from qgen.books import limits
from qgen.errors import UsageError

JSON_BYTES = 5_000_000
UPLOAD_BYTES = limits.FILE_BYTES + 100_000  # with room for the form around the file
View = Callable[..., Any]


class Input(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """A body or a query. A misspelt `through` that was ignored would spoil the book, so unknown fields are refused."""


@dataclass(frozen=True, slots=True)
class Upload:
    content: bytes
    name: str


@dataclass(frozen=True, slots=True)
class Operation:
    status: int
    errors: tuple[int, ...]  # beyond those that any route can give
    query: type | None
    body: type | None
    upload: bool
    result: Any  # the type of a JSON reply; NoneType for none
    media_types: tuple[str, ...]  # of a reply that is a file


def route(
    blueprint: Blueprint,
    line: str,
    *,
    status: int = 200,
    errors: tuple[int, ...] = (),
    result: Any = NoneType,
    media_types: Iterable[str] = (),
) -> Callable[[View], View]:
    """Serve a view at a line such as "GET /books".

    The parameters `query`, `body` and `upload` are filled from the request. A view that takes both `body` and
    `upload` gets one of them. One that returns a Response says what it holds with `result` and `media_types`.
    """

    def register(view: View) -> View:
        hints = get_type_hints(view)
        returned = result if hints["return"] is Response else hints["return"]
        body = getattr(hints.get("body"), "__args__", [hints.get("body")])[0]
        operation = Operation(status, errors, hints.get("query"), body, "upload" in hints, returned, (*media_types,))

        @wraps(view)
        def serve(**path: Any) -> Response:
            return reply(view(**path, **inputs(operation)), status)

        serve.operation = operation  # type: ignore[attr-defined]
        method, path = line.split()
        blueprint.add_url_rule(path, view_func=serve, methods=[method])
        return view

    return register


def inputs(operation: Operation) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if operation.query:
        if repeated := [name for name, values in request.args.lists() if len(values) > 1]:
            raise UsageError(f"the query gives {repeated[0]!r} twice.")
        found["query"] = msgspec.convert(request.args.to_dict(), operation.query, strict=False)
    if operation.upload and request.mimetype == "multipart/form-data":
        found["upload"] = uploaded()
    elif operation.body and request.is_json:
        found["body"] = json_body(operation.body)
    elif operation.body or operation.upload:
        forms = ['a form with a "file"'] * operation.upload + ["JSON as application/json"] * bool(operation.body)
        raise UnsupportedMediaType(f"Send {' or '.join(forms)}.")
    return found


def json_body(kind: type) -> Any:
    request.max_content_length = JSON_BYTES
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except UnicodeDecodeError:
        raise BadRequest("The body is not UTF-8.") from None


def uploaded() -> Upload:
    request.max_content_length = UPLOAD_BYTES
    file = request.files.get("file")
    if file is None:
        raise UsageError('the form has no file called "file".')
    if len(content := file.read()) > limits.FILE_BYTES:
        raise RequestEntityTooLarge
    return Upload(content, file.filename or "the file")


def reply(value: object, status: int = 200, media_type: str = "application/json") -> Response:
    if isinstance(value, Response):
        return value
    if value is None:
        return Response(status=204)
    return Response(msgspec.json.encode(value), status, content_type=media_type)
