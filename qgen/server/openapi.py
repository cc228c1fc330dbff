"""The OpenAPI 3.1 document, written from the routes' contracts."""

import inspect
import re
from collections.abc import Callable
from http import HTTPStatus
from importlib.metadata import version
from types import NoneType
from typing import Any

import msgspec
from flask import Flask

from qgen.server.contract import Operation, View
from qgen.server.problems import MEDIA_TYPE, Problem

Json = dict[str, Any]
VARIABLE = re.compile(r"<(\w+):(\w+)>")
PATH_SCHEMAS = {
    "id": {"type": "string", "pattern": "^[0-9a-f]+$"},
    "int": {"type": "integer", "minimum": 1},
    "reader": {"type": "string", "minLength": 1},
}
FILE = {"type": "string", "format": "binary"}
DESCRIPTION = (
    "Open discussion questions about a book's freshest metaphors and similes. Add a book, wait until it is ready, "
    "then ask for questions or start a discussion. A chapter is always its position, from 1, in reading order, and "
    "`through` is inclusive."
)


def document(app: Flask, keyed: bool) -> Json:
    views = [(rule, app.view_functions[rule.endpoint]) for rule in app.url_map.iter_rules()]
    routes = [(rule, view, view.operation) for rule, view in views if hasattr(view, "operation")]
    types = list({Problem: None} | {kind: None for *_, o in routes for kind in (o.body, o.result) if kind})
    references, components = msgspec.json.schema_components(types, ref_template="#/components/schemas/{name}")
    schema = dict(zip(types, references, strict=True)).__getitem__
    paths: Json = {}
    for rule, view, operation in routes:
        [method] = (rule.methods or set()) - {"HEAD", "OPTIONS"}
        described = heading(rule.endpoint, view) | request(rule.rule, operation, schema)
        described["responses"] = responses(rule.rule, operation, schema)
        paths.setdefault(VARIABLE.sub(r"{\2}", rule.rule), {})[method.lower()] = described
    return {
        "openapi": "3.1.0",
        "info": {"title": "qgen", "version": version("qgen"), "description": DESCRIPTION},
        "paths": paths,
        "components": {"schemas": components, "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}}},
        "security": [{"key": []}] if keyed else [],
    }


def heading(endpoint: str, view: View) -> Json:
    tag, name = endpoint.split(".")
    summary, _, description = (inspect.getdoc(view) or "").partition("\n\n")
    return {"operationId": name, "tags": [tag], "summary": summary.rstrip("."), "description": description}


def request(path: str, operation: Operation, schema: Callable[[Any], Json]) -> Json:
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": PATH_SCHEMAS[kind]}
        for kind, name in VARIABLE.findall(path)
    ]
    if operation.query:
        query = msgspec.json.schema(operation.query)["$defs"][operation.query.__name__]
        for name, field in query["properties"].items():
            described = {"description": field.pop("description", ""), "required": name in query["required"]}
            parameters.append({"name": name, "in": "query", "schema": field} | described)
    content = {}
    if operation.upload:
        form = {"type": "object", "properties": {"file": FILE}, "required": ["file"]}
        content["multipart/form-data"] = {"schema": form}
    if operation.body:
        content["application/json"] = {"schema": schema(operation.body)}
    return {"parameters": parameters} | ({"requestBody": {"required": True, "content": content}} if content else {})


def responses(path: str, operation: Operation, schema: Callable[[Any], Json]) -> Json:
    content: Json = {media_type.partition(";")[0]: {} for media_type in operation.media_types}
    if operation.result is not NoneType:
        content["application/json"] = {"schema": schema(operation.result)}
    sent = operation.body or operation.upload
    errors = {401, 403, 503, *operation.errors}
    errors |= {404} if "<" in path else set()
    errors |= {400, 413, 415, 422} if sent else {422} if operation.query else set()
    failure = {MEDIA_TYPE: {"schema": schema(Problem)}}
    replies = {operation.status if content else 204: content} | dict.fromkeys(sorted(errors), failure)
    return {
        str(status): {"description": HTTPStatus(status).phrase} | ({"content": body} if body else {})
        for status, body in replies.items()
    }
