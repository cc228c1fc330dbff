"""Questions as a Word document. All its formatting lies in named styles, so that one change restyles the sheet."""

import io
from datetime import UTC, datetime

import docx
from docx.document import Document
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Inches

from qgen.sheets.markup import fill
from qgen.sheets.runs import Paragraph, Run
from qgen.sheets.sheet import Item, Sheet, wording

LONGEST_PROPERTY = 255


def write(sheet: Sheet) -> bytes:
    document = _blank(sheet)
    words = wording()
    _add(document, "Purpose", sheet.purpose)
    _add(document, "Title", sheet.title)
    if sheet.byline:
        _add(document, "Subtitle", sheet.byline)
    if not sheet.guide:
        _add(document, "NameLine", f"{words['name']} \t   {words['date']} \t")
    _add(document, "Introduction", sheet.introduction)
    for item in sheet.items:
        _ask(document, item)
        if sheet.guide:
            _advise(document, item)
        else:
            _add(document, "AnswerLines", "\n".join("\t" * (3 if sheet.large_print else 4)))
    out = io.BytesIO()
    document.save(out)
    return out.getvalue()


def _blank(sheet: Sheet) -> Document:
    document = docx.Document()
    document.styles.element[:] = parse_xml(fill("styles.xml", large=sheet.large_print, guide=sheet.guide))
    page = document.sections[0]
    page.left_margin = page.right_margin = Inches(1)
    page.top_margin = page.bottom_margin = Inches(0.8)
    number = f'<w:fldSimple {nsdecls("w")} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
    page.footer.paragraphs[0]._p.append(parse_xml(number))
    properties = document.core_properties
    properties.title = sheet.title[:LONGEST_PROPERTY]
    properties.author = properties.comments = ""
    properties.created = properties.modified = datetime.now(UTC)
    return document


def _ask(document: Document, item: Item) -> None:
    # Typed numbers keep the handout and the guide in step when a question is cut from only one of them.
    _add(document, "Heading1", f"{item.number}.\t{item.heading}")
    for extract in item.extracts:
        if extract.caption:
            _add(document, "Caption", extract.caption)
        # LibreOffice gives up on a long chain of "keep with next", so a passage is one paragraph with line breaks.
        runs = [run for paragraph in extract.paragraphs for run in (Run("\n\t"), *paragraph)]
        _add(document, "Passage", runs=tuple(runs[1:]))
    if item.glosses:
        _add(document, "Gloss", "\n".join(f"{gloss.word}: {gloss.meaning}" for gloss in item.glosses))
    _add(document, "Question", runs=item.text)


def _advise(document: Document, item: Item) -> None:
    for follow_up in item.follow_ups:
        _add(document, "FollowUp", runs=follow_up)
    for advice in item.advice:
        _add(document, "Advice", label=f"{advice.label}: ", runs=advice.text)


def _add(document: Document, style: str, text: str = "", label: str = "", runs: Paragraph = ()) -> None:
    # Styles are set by id: python-docx searches the whole style sheet each time that one is set by name.
    paragraph = document.add_paragraph()
    paragraph._p.style = style
    if label:
        paragraph.add_run(label)._r.style = "Strong"
    if text:
        paragraph.add_run(text)
    for run in runs:
        added = paragraph.add_run(run.text)
        added._r.style = "Figure" if run.marked else None
        added.italic = run.italic or None
