"""HTML and XHTML, read as a stream so that no depth of nesting loses text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from lxml import etree

from qgen.books import limits
from qgen.books.document import PLAIN, STYLED, Block, Document, heading_rank, tidy, visible
from qgen.books.formats.text import text_blocks
from qgen.books.headings import LONGEST_HEADING, numbering

BLOCK_TAGS = frozenset(
    "address article blockquote body center dd div dl dt footer h1 h2 h3 h4 h5 h6 header hgroup hr li "
    "main ol p pre section table tr ul".split()
)
UNREAD_TAGS = frozenset(
    "aside button caption del figcaption figure nav noscript rt script select style svg template textarea title".split()
)
# Values of class, epub:type and role.
UNREAD_KINDS = frozenset(
    "pagenum pageno pagenumber page-number pagebreak linenum lnum caption figcenter figleft figright foot "
    "footnote footnotes endnote endnotes rearnote rearnotes noteref fnanchor footnote-ref sidenote "
    "marginnote transnote tnote mw-editsection ws-noexport".split()
)
# Values of epub:type and role alone: as class names they are used too loosely.
UNREAD_SECTIONS = frozenset(
    "titlepage halftitlepage imprint colophon copyright-page dedication epigraph foreword preface "
    "afterword appendix acknowledgments glossary bibliography index toc loi landmarks contentinfo "
    "navigation".split()
)
HEADING_CLASS = re.compile(r"h[1-6]|(?:sub)?title|heading\d?|c[nt]|chap(?:ter)?[-_]?(?:title|head|num|name)\w*")
VERSE_CLASSES = frozenset({"stanza", "lg"})
NOTE_MARK = re.compile(r"\s*[\[({]?(\d{1,3}|\*{1,3}|[†‡])[\])}]?\s*")
SPACES = re.compile(r"\s+")


@dataclass(frozen=True, slots=True)
class Setting:
    """What an open element makes of the text inside it."""

    rank: int = PLAIN
    unread: bool = False
    preformatted: bool = False
    in_stanza: bool = False


class Page:
    """The target of lxml's parser: it gathers blocks, and the block at which each anchor stands."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.anchors: dict[str, int] = {}
        self.title = ""
        self.open: list[tuple[str, Setting]] = [("", Setting())]
        self.pieces: list[str] = []
        self.link: int | None = None  # the piece at which a link within the book began
        self.initial = ""  # a large first letter that is a picture

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        outer = self.open[-1][1]
        self.divide(tag, outer)
        self.open.append((tag, setting(tag, attributes, outer)))
        if anchor := attributes.get("id") or attributes.get("name"):
            self.anchors.setdefault(anchor, len(self.blocks))
        if tag == "br" and not outer.unread:
            self.pieces.append("\n")
        elif tag in ("td", "th"):
            self.pieces.append(" ")
        elif tag == "a" and "#" in attributes.get("href", ""):
            self.link = len(self.pieces)
        elif tag == "img":
            self.picture(attributes.get("alt", "").strip(), outer)

    def end(self, tag: str) -> None:
        if tag == "a" and self.link is not None:
            self.note_mark(self.link)
            self.link = None
        if len(self.open) > 1:
            self.divide(tag, self.open[-2][1])
            self.open.pop()

    def data(self, text: str) -> None:
        tag, inner = self.open[-1]
        if tag == "title" and not self.blocks:
            self.title += text
        if not inner.unread:
            self.pieces.append(text if inner.preformatted else SPACES.sub(" ", text))

    def close(self) -> None:
        self.flush()

    def note_mark(self, start: int) -> None:
        """A linked number within a paragraph points to a note. At the start of one, it begins the note."""
        mark = NOTE_MARK.fullmatch("".join(self.pieces[start:]))
        if mark and self.open[-1][1].rank == PLAIN:
            is_first = start < 4 and not "".join(self.pieces[:start]).strip()
            self.pieces[start:] = [f"[{mark[1]}] " if is_first else " " * mark[0].endswith(" ")]

    def picture(self, description: str, outer: Setting) -> None:
        if re.fullmatch(r"[“‘\"]?[A-Z]", description) and outer.rank == PLAIN:
            self.initial = description
        elif outer.rank > PLAIN and (found := numbering(description)) and found.kind:
            self.pieces.append(f"{description}\n")

    def divide(self, tag: str, outer: Setting) -> None:
        if tag not in BLOCK_TAGS or outer.unread:
            return
        if outer.in_stanza or outer.rank > STYLED:
            if self.pieces and "".join(self.pieces[-2:]).strip():
                self.pieces.append("\n")
        else:
            self.flush()

    def flush(self) -> None:
        inner = self.open[-1][1]
        raw, self.pieces = "".join(self.pieces), []
        if not (text := tidy(visible(raw))):
            return
        if self.initial and inner.rank == PLAIN:
            raw, text = (
                part if text.startswith(self.initial) else self.initial + part.lstrip() for part in (raw, text)
            )
            self.initial = ""
        if inner.rank > PLAIN and len(text) <= LONGEST_HEADING:
            self.blocks.append(Block(text, inner.rank))
        elif "\n" in text:
            first, *rest = text_blocks(raw)
            self.blocks += [Block(first.text), *rest]
        else:
            self.blocks.append(Block(text))


def setting(tag: str, attributes: Mapping[str, str], outer: Setting) -> Setting:
    classes = set(attributes.get("class", "").lower().split())
    meanings = set(f"{attributes.get('epub:type', '')} {attributes.get('role', '')}".replace("doc-", "").split())
    unread = tag in UNREAD_TAGS or "hidden" in attributes or UNREAD_SECTIONS & meanings
    # Some producers put the class of a page break on the paragraph that follows it.
    unread = unread or UNREAD_KINDS & (meanings | (classes - {"pagebreak"} if tag in BLOCK_TAGS else classes))
    rank = outer.rank
    if re.fullmatch("h[1-6]", tag):
        rank = heading_rank(int(tag[1]))
    elif tag in ("p", "div") and any(map(HEADING_CLASS.fullmatch, classes | meanings)):
        rank = max(rank, STYLED)
    return Setting(
        rank,
        outer.unread or bool(unread),
        outer.preformatted or tag == "pre",
        outer.in_stanza or bool(VERSE_CLASSES & classes),
    )


def parse_page(markup: str) -> Page:
    """lxml's HTML parser loads no DTD and expands no entity but HTML's own."""
    limits.check_tags(markup.count("<"))
    page = Page()
    parser = etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True)
    # XHTML may close these in one tag, which HTML would read as open to the end of the file.
    markup = re.sub(r"(?i)<(?:title|script|style|textarea|iframe)\b[^<>]*/>", "", markup)
    parser.feed(markup.encode("utf-8", "ignore") or b" ")
    parser.close()
    return page


def read_html(markup: str) -> Document:
    page = parse_page(markup)
    return Document(page.blocks, " ".join(page.title.split()) or None)
