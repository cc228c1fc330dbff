"""What the views of one application share."""

from dataclasses import dataclass

from flask import current_app

from qgen.server.children import Errands
from qgen.store.bell import Bell
from qgen.store.database import Database
from qgen.store.shelf import Shelf


@dataclass(frozen=True, slots=True)
class Service:
    db: Database
    shelf: Shelf
    bell: Bell
    errands: Errands
    key: str | None


def service() -> Service:
    return current_app.extensions["qgen"]
