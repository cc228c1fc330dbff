"""The application factory."""

from flask import Flask
from werkzeug.routing import BaseConverter

from qgen.server import pages
from qgen.server.children import Errands
from qgen.server.problems import report_problems
from qgen.server.routes import books, catalogue, discussions, questions, scores, sheets, status
from qgen.server.safety import guard
from qgen.server.state import Service
from qgen.store.bell import open_bell
from qgen.store.database import Database
from qgen.store.shelf import Shelf


class Id(BaseConverter):
    regex = "[0-9a-f]{1,64}"


class Reader(BaseConverter):
    regex = r"[^\x00]+"
    part_isolating = False  # a name may hold a slash


def create_app(db: Database, key: str | None = None) -> Flask:
    """The whole service but its worker. Without a key it answers only to localhost."""
    app = Flask(__name__, static_folder=None)
    app.extensions["qgen"] = Service(db, Shelf(db), open_bell(), Errands(), key)
    app.url_map.converters.update(id=Id, reader=Reader)
    app.url_map.merge_slashes = False
    guard(app, key)
    report_problems(app)
    for resource in (books, catalogue, questions, sheets, discussions, scores):
        app.register_blueprint(resource.blueprint, url_prefix="/api/v1")
    app.register_blueprint(status.blueprint)
    app.register_blueprint(pages.blueprint)
    return app
