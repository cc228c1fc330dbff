"""Questions as a table, one to a row."""

import csv
import io

from qgen.cells import as_text
from qgen.sheets.runs import printable
from qgen.sheets.sheet import Item, Sheet

COLUMNS = (
    *("number", "chapter", "chapter_title", "place", "question", "quote", "passage", "earlier_passage"),
    *("kind", "glosses", "follow_ups", "id"),
)
GUIDE_COLUMNS = ("hint", "listen_for", "note")


def write(sheet: Sheet) -> bytes:
    out = io.StringIO()
    table = csv.DictWriter(out, COLUMNS + GUIDE_COLUMNS * sheet.guide, extrasaction="ignore")
    table.writeheader()
    table.writerows({name: as_text(printable(cell)) for name, cell in _row(item).items()} for item in sheet.items)
    # Without the byte-order mark, Excel garbles curly quotation marks.
    return out.getvalue().encode("utf-8-sig")


def _row(item: Item) -> dict[str, str]:
    question = item.question
    return {
        "number": str(item.number),
        "chapter": str(question.chapter),
        "chapter_title": question.chapter_title,
        "place": question.place,
        "question": question.text,
        "quote": question.quote,
        "passage": question.passage,
        "earlier_passage": question.earlier.text if question.earlier else "",
        "kind": question.kind,
        "glosses": "\n".join(f"{gloss.word}: {gloss.meaning}" for gloss in item.glosses),
        "follow_ups": "\n".join(question.follow_ups),
        "id": question.id,
        "hint": question.hint,
        "listen_for": question.listen_for,
        "note": item.note,
    }
