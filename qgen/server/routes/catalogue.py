"""Finding books on Project Gutenberg."""

from dataclasses import dataclass

from flask import Blueprint

from qgen.books import catalogue
from qgen.server.contract import Input, route
from qgen.server.routes.fields import Words
from qgen.server.state import service

blueprint = Blueprint("catalogue", __name__)


class CatalogueSearch(Input):
    q: Words


@dataclass(frozen=True, slots=True)
class CataloguePage:
    """`whole` is false while only the classics that ship with qgen are searched."""

    books: list[catalogue.Entry]
    whole: bool


@route(blueprint, "GET /catalogue")
def search_catalogue(query: CatalogueSearch) -> CataloguePage:
    """Find a book's number on Project Gutenberg."""
    return service().errands.run(catalogue_page, query.q)


@route(blueprint, "POST /catalogue", errors=(422,))
def update_catalogue() -> None:
    """Download Project Gutenberg's whole catalogue, for later searches."""
    service().errands.run(catalogue.update_catalogue)


def catalogue_page(words: str) -> CataloguePage:
    english = [entry for entry in catalogue.search(words) if entry.language == "en"]
    return CataloguePage(english[:20], catalogue.has_catalogue())
