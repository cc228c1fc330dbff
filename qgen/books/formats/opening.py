"""Choosing the reader for a file by what is in it. Each reader is imported only when it is needed."""

import re
from dataclasses import replace

from qgen.books import limits
from qgen.books.document import PLAIN, Document
from qgen.books.formats.decoding import decode
from qgen.books.formats.text import is_cut_into_lines, text_blocks
from qgen.books.limits import Unreadable

ZIP, GZIP = b"PK\x03\x04", b"\x1f\x8b"
REFUSED = {
    rb"\xd0\xcf\x11\xe0": "is an old Word .doc, or a Word file with a password. Save it as .docx without one.",
    rb"\{\\rtf": "is in Rich Text Format. Save it as .docx or plain text.",
    rb".{60}(?:BOOKMOBI|TEXtREAd)|\xeaDRMION|CONT\x02\x00": "is a Kindle book. Use the EPUB edition.",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*": "is a picture, not text. Run it through OCR first.",
    rb"Rar!\x1a|7z\xbc\xaf|\xfd7zXZ|BZh\d1AY|.{257}ustar[\x00 ]": "is an archive, but not a zip. Unpack it first.",
    rb"PK\x05\x06": "is an empty archive.",
}
HTML = re.compile(r"<(?:!doctype html|html|head|body|title|meta|p|div|h[1-6]|section|article|pre)[\s>]", re.IGNORECASE)
MARKDOWN_HEADING = re.compile(r"\n#{1,6} +\S")


def open_document(content: bytes, name: str, unpacked: bool = False) -> Document:
    for signature, reason in REFUSED.items():
        if re.match(signature, content, re.DOTALL):
            raise Unreadable(reason)
    if content.startswith((ZIP, GZIP)):
        return open_archive(content, name, unpacked)
    if re.search(rb"%PDF-\d", content[:1024]):
        from qgen.books.formats.pdf import read_pdf

        return vouched(read_pdf(content))
    text = decode(content)
    if text.lstrip("\ufeff \t\r\n").startswith("<") and HTML.search(text, 0, 5000):
        from qgen.books.formats.html import read_html

        return vouched(rewrapped(read_html(text)))
    limits.check_text(text)
    if is_markdown(text, name):
        from qgen.books.formats.markdown import read_markdown

        return read_markdown(text)
    return Document(text_blocks(text))


def open_archive(content: bytes, name: str, unpacked: bool) -> Document:
    from qgen.books.formats.archive import Archive, gunzip
    from qgen.books.formats.docx import read_docx
    from qgen.books.formats.epub import CONTAINER, read_epub

    archive = Archive(content) if content.startswith(ZIP) else None
    for member in archive.members if archive else ():
        if archive and member.endswith(CONTAINER.lower()):
            return rewrapped(read_epub(archive, member[: -len(CONTAINER)]))
        if archive and re.fullmatch(r"word/document\d?\.xml", member):
            return vouched(read_docx(archive, member))
        if member in ("content.xml", "index/document.iwa"):
            raise Unreadable("is an OpenDocument or Pages file. Save it as .docx or plain text.")
    if unpacked:
        raise Unreadable("is an archive inside an archive. Unpack it first.")
    if archive is None:
        return open_document(gunzip(content), name.removesuffix(".gz"), unpacked=True)
    return open_document(archive.read(book := archive.only_book()), book, unpacked=True)


def is_markdown(text: str, name: str) -> bool:
    if name.lower().endswith((".md", ".markdown")):
        return True
    start = text[:200_000]
    return start.startswith("# ") or len(MARKDOWN_HEADING.findall("\n" + start)) > 1


def rewrapped(document: Document) -> Document:
    """Converters often make a paragraph of every printed line."""
    if not is_cut_into_lines(document.blocks):
        return document
    text = "\n".join(f"\n\n{block.text}\n" if block.rank > PLAIN else block.text for block in document.blocks)
    return replace(document, blocks=text_blocks(text))


def vouched(document: Document) -> Document:
    """Outside EPUB, a file's properties often name its typist or its template. They count if its first page agrees."""
    opening = " ".join(block.line[:200] for block in document.blocks[:30]).casefold()
    title, author = (
        name if name and len(name) > 3 and name.casefold() in opening else None
        for name in (document.title, document.author)
    )
    return replace(document, title=title, author=author if author and " " in author else None)
