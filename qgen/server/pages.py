"""The web pages, their files, and the API's documentation."""

from importlib.resources import files

from flask import Blueprint, Response, abort, current_app, render_template, send_from_directory

from qgen.server import openapi
from qgen.server.contract import reply
from qgen.server.state import service

# Windows takes these from its registry, where .js is often text/plain, which a browser will not run.
MEDIA_TYPES = {
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
    "woff2": "font/woff2",
}
blueprint = Blueprint("pages", __name__, template_folder=str(files("qgen.web")))


@blueprint.get("/", defaults={"name": "teacher"})
@blueprint.get("/<any(reader, score, docs):name>")
def page(name: str) -> str:
    return render_template(f"{name}.html", page=name)


@blueprint.get("/static/<path:name>")
def asset(name: str) -> Response:
    return shipped("qgen.web", name)


@blueprint.get("/docs/<any('swagger-ui-bundle.js', 'swagger-ui.css'):name>")
def swagger(name: str) -> Response:
    return shipped("flask_swagger_ui", f"dist/{name}")


@blueprint.get("/sample.txt")
def sample() -> Response:
    return send_from_directory(str(files("qgen.corpora")), "sample.txt", mimetype="text/plain")


@blueprint.get("/openapi.json")
def specification() -> Response:
    return reply(openapi.document(current_app, keyed=service().key is not None))


def shipped(package: str, name: str) -> Response:
    media_type = MEDIA_TYPES.get(name.rpartition(".")[2]) or abort(404)
    return send_from_directory(str(files(package)), name, mimetype=media_type)
