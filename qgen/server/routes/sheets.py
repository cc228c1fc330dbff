"""Sheets that a teacher edits and keeps."""

from dataclasses import dataclass
from typing import Annotated

from flask import Blueprint, Response
from msgspec import UNSET, Meta, UnsetType

from qgen.questions.question import MOST_QUESTIONS, QuestionSet
from qgen.server.contract import Input, route
from qgen.server.downloads import SHEET_TYPES, Format, sheet_file
from qgen.server.routes.fields import NO_NUL
from qgen.server.routes.questions import Choice
from qgen.server.state import service
from qgen.store import editing, sheets
from qgen.store.sheets import Item, Sheet, SheetRecord

blueprint = Blueprint("sheets", __name__)
Title = Annotated[str, Meta(max_length=200, pattern=NO_NUL)]
QuestionId = Annotated[str, Meta(max_length=200)]


class NewSheet(Choice, kw_only=True):
    """Which questions to begin with."""

    title: Title = ""


class Change(Input):
    revision: Annotated[int, Meta(description="The revision that this change was made to. An older one gives 409.")]


class ItemEdit(Input):
    id: QuestionId
    wording: Annotated[str, Meta(max_length=2_000)] | None = None
    note: Annotated[str, Meta(max_length=10_000)] = ""
    kept: bool = False


class Arrangement(Change):
    title: Title
    items: Annotated[list[ItemEdit], Meta(max_length=MOST_QUESTIONS + 1)]


class Swap(Change):
    questions: Annotated[list[QuestionId], Meta(min_length=1, max_length=MOST_QUESTIONS + 1)]


class Addition(Change):
    sentence: Annotated[int, Meta(ge=0, description="The `start` of any sentence of the book.")] | UnsetType = UNSET


class Printing(Input):
    format: Format = "html"
    guide: bool = False
    large_print: bool = False


@dataclass(frozen=True, slots=True)
class SheetList:
    sheets: list[SheetRecord]


@route(blueprint, "POST /books/<id:id>/sheets", status=201, errors=(409,))
def create_sheet(id: str, body: NewSheet) -> Sheet:
    """Make a sheet of questions, and save it."""
    ready = service().shelf.open(id)
    request = body.request(ready.book)
    made = ready.ask(request)
    items = tuple(map(Item, made.questions))
    return sheets.create(
        service().db, Sheet(book=id, title=body.title, request=request, items=items, notices=made.notices)
    )


@route(blueprint, "GET /books/<id:id>/sheets")
def list_sheets(id: str) -> SheetList:
    """List a book's sheets, the last changed first."""
    return SheetList(sheets.of_book(service().db, id))


@route(blueprint, "GET /sheets/<id:id>")
def get_sheet(id: str) -> Sheet:
    """Fetch a sheet."""
    return sheets.load(service().db, id)


@route(blueprint, "PUT /sheets/<id:id>", errors=(409,))
def arrange_sheet(id: str, body: Arrangement) -> Sheet:
    """Rename a sheet, and reorder, reword, annotate, keep or remove its questions.

    A question that is left out is set aside, and comes back if it is named again.
    """
    sheet = sheets.load(service().db, id, body.revision)
    edits = [editing.Edit(item.id, item.wording, item.note, item.kept) for item in body.items]
    return sheets.save(service().db, editing.arrange(sheet, body.title, edits))


@route(blueprint, "DELETE /sheets/<id:id>")
def delete_sheet(id: str) -> None:
    """Delete a sheet."""
    sheets.remove(service().db, id)


@route(blueprint, "POST /sheets/<id:id>/swaps", errors=(409,))
def swap_questions(id: str, body: Swap) -> Sheet:
    """Swap questions for ones that the sheet has never had."""
    sheet = sheets.load(service().db, id, body.revision)
    return sheets.save(service().db, editing.swap(sheet, body.questions, service().shelf.open(sheet.book)))


@route(blueprint, "POST /sheets/<id:id>/questions", errors=(409,))
def add_question(id: str, body: Addition) -> Sheet:
    """Add a question: on a sentence of your choice, or the next best."""
    sheet = sheets.load(service().db, id, body.revision)
    ready = service().shelf.open(sheet.book)
    if body.sentence is UNSET:
        return sheets.save(service().db, editing.add_another(sheet, ready))
    return sheets.save(service().db, editing.add_on_sentence(sheet, ready, body.sentence))


@route(blueprint, "GET /sheets/<id:id>/file", result=QuestionSet, media_types=SHEET_TYPES)
def download_sheet(id: str, query: Printing) -> Response:
    """Download a sheet's handout or guide."""
    sheet = sheets.load(service().db, id)
    questions = editing.as_printed(sheet, service().shelf.open(sheet.book).book)
    notes = {item.question.id: item.note for item in sheet.items}
    options = {"guide": query.guide, "large_print": query.large_print}
    return sheet_file(questions, query.format, title=sheet.title, notes=notes, **options)
