"""Books made from the sample story, in the layouts and formats that the reader has to know."""

import io
import textwrap
import zipfile
from itertools import cycle, islice
from pathlib import Path

from qgen.books.read import read_book
from qgen.books.sentences import sentences

SAMPLE = Path(__file__).parents[2] / "corpora/sample.txt"
STORY = read_book(SAMPLE.read_bytes(), "sample")
CHAPTERS = [(chapter.title, chapter.span.of(STORY.text).split("\n\n")) for chapter in STORY.chapters]
LONG_PARAGRAPHS = [paragraph for paragraph in STORY.text.split("\n\n") if len(paragraph) > 250]
VERSE = (
    "The ferry leans upon the tide,\nThe gulls come down to see;\nAnd what is on the other side\nIs nothing much to me."
)


def prose(paragraphs=8):
    """About sixty words a paragraph, wrapped."""
    return "\n\n".join(textwrap.fill(paragraph, 70) for paragraph in islice(cycle(LONG_PARAGRAPHS), paragraphs))


def sections(*headings, body=None, gap=4):
    return "".join("\n" * gap + f"{heading}\n\n{body or prose()}\n" for heading in headings)


def gutenberg(text, title="The Ferry"):
    return (
        f"The Project Gutenberg eBook of {title}\n\nTitle: {title}\n\nAuthor: The qgen project\n\n"
        f"*** START OF THE PROJECT GUTENBERG EBOOK {title.upper()} ***\n\n{text}\n\n"
        f"*** END OF THE PROJECT GUTENBERG EBOOK {title.upper()} ***\n\nUpdated editions will replace this one.\n"
    )


def read(content, name="book"):
    return read_book(content.encode() if isinstance(content, str) else content, name)


def titles(book):
    return [chapter.title for chapter in book.chapters]


def labels(book):
    return [chapter.label for chapter in book.chapters]


def all_sentences(book):
    return [[span.of(book.text) for span in sentences(book, chapter)] for chapter in book.chapters]


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def markup(paragraphs):
    return "".join(f"<p>{paragraph}</p>\n" for paragraph in paragraphs)


def html():
    chapters = "".join(f"<h2>{title}</h2>\n{markup(paragraphs)}" for title, paragraphs in CHAPTERS)
    return (
        f"<!DOCTYPE html><html><head><title>A page</title></head><body><h1>{STORY.title}</h1>{chapters}</body></html>"
    )


def epub_members(pages=None, contents=(), version=3):
    """`pages` are the bodies of the spine's files. They are stored in reverse order."""
    pages = pages or [f"<h2>{title}</h2>{markup(paragraphs)}" for title, paragraphs in CHAPTERS]
    page = '<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head><body>{}</body></html>'
    items = "".join(
        f'<item id="p{n}" href="page%20{n}.xhtml" media-type="application/xhtml+xml"/>' for n in range(len(pages))
    )
    if version == 3:
        items += '<item id="toc" href="toc" properties="nav" media-type="application/xhtml+xml"/>'
        links = "".join(f'<li><a href="page%20{n}.xhtml">{label}</a></li>' for n, label in enumerate(contents))
        toc = page.format(f"<nav><ol>{links}</ol></nav>")
    else:
        items += '<item id="toc" href="toc" media-type="application/x-dtbncx+xml"/>'
        point = '<navPoint><navLabel><text>{1}</text></navLabel><content src="page%20{0}.xhtml"/></navPoint>'
        toc = f"<ncx><navMap>{''.join(point.format(*entry) for entry in enumerate(contents))}</navMap></ncx>"
    spine = "".join(f'<itemref idref="p{n}"/>' for n in range(len(pages)))
    return {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfiles><rootfile full-path="text/book.opf"/></rootfiles></container>',
        "text/book.opf": '<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">'
        f"<metadata><dc:title>{STORY.title}</dc:title><dc:creator>{STORY.author}</dc:creator></metadata>"
        f"<manifest>{items}</manifest><spine>{spine}</spine></package>",
        "text/toc": toc,
    } | {f"text/page {n}.xhtml": page.format(body) for n, body in reversed(list(enumerate(pages)))}


def docx(add_heading=lambda document, title: document.add_heading(title, 1), chapters=CHAPTERS):
    from docx import Document

    document = Document()
    document.sections[0].header.paragraphs[0].text = "Class 9, autumn term"
    for title, paragraphs in chapters:
        add_heading(document, title)
        for paragraph in paragraphs:
            document.add_paragraph(paragraph)
    document.save(buffer := io.BytesIO())
    return buffer.getvalue()


def pdf(chapters=CHAPTERS, heading_size=16, indent=14, space=0, align=4, **options):
    """Small pages with a running head and a page number."""
    from reportlab.lib.styles import ParagraphStyle
    from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate

    def margins(canvas, document):
        canvas.setFont("Times-Roman", 9)
        canvas.drawCentredString(180, 415, "THE LAST FERRY" if document.page % 2 else "AT SALTBY")
        canvas.drawCentredString(180, 25, str(document.page))

    body = ParagraphStyle("body", fontName="Times-Roman", firstLineIndent=indent, spaceAfter=space, alignment=align)
    heading = ParagraphStyle("heading", fontName="Times-Bold", fontSize=heading_size, leading=30)
    flow = []
    for title, paragraphs in chapters:
        flow += [Paragraph(title, heading), *(Paragraph(paragraph, body) for paragraph in paragraphs), PageBreak()]
    edges = dict.fromkeys(("leftMargin", "rightMargin", "topMargin", "bottomMargin"), 45)
    document = SimpleDocTemplate(buffer := io.BytesIO(), pagesize=(360, 440), invariant=True, **edges, **options)
    document.build(flow, onFirstPage=margins, onLaterPages=margins)
    return buffer.getvalue()
