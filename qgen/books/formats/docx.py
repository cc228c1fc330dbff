"""Word documents: the body alone, with tracked changes accepted."""

import re

from lxml import etree

from qgen.books.document import PLAIN, SET_APART, STYLED, Block, Document, heading_rank, tidy, visible
from qgen.books.formats.archive import Archive
from qgen.books.formats.text import is_cut_into_lines, text_blocks
from qgen.books.headings import LONGEST_HEADING, numbering

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
UNREAD_STYLES = re.compile(r"toc \d|(?:image )?caption|(?:foot|end)note text|header|footer")


def read_docx(archive: Archive, body: str) -> Document:
    styles = part(archive, "word/styles.xml")
    names = {style.get(f"{W}styleId"): (setting(style, "name") or "").lower() for style in styles}
    levels = {style.get(f"{W}styleId"): setting(style, "pPr/outlineLvl") for style in styles}
    counters = Counters(part(archive, "word/numbering.xml"), styles)
    document = archive.xml(body)
    etree.strip_elements(document, "{*}txbxContent", "{*}del", "{*}moveFrom", with_tail=False)
    blocks: list[Block] = []
    lines: list[str] = []
    empty = SET_APART
    for paragraph in document.iter("{*}p"):
        style = setting(paragraph, "pPr/pStyle")
        name = names.get(style) or (style or "").lower()
        raw = visible("".join(map(characters, paragraph.iterfind(".//{*}r/*"))))
        if not (text := tidy(raw)):
            empty += 1
            lines.append("")
        elif not UNREAD_STYLES.fullmatch(name):
            rank = paragraph_rank(paragraph, name, levels.get(style)) if len(text) <= LONGEST_HEADING else PLAIN
            if rank > PLAIN:
                blocks.append(Block(counters.numbered(paragraph, style, text), rank))
            else:
                first, *rest = text_blocks(raw) if "\n" in text else [Block(text)]
                blocks += [Block(first.text, min(max(empty, PLAIN), SET_APART)), *rest]
            empty = 0
            lines.append(f"\n\n{blocks[-1].text}\n" if rank > PLAIN else raw)
    if is_cut_into_lines(blocks):
        blocks = text_blocks("\n".join(lines))
    properties = part(archive, "docProps/core.xml")
    return Document(blocks, properties.findtext("{*}title"), properties.findtext("{*}creator"))


def part(archive: Archive, name: str) -> etree._Element:
    return archive.xml(name) if name in archive else etree.Element("absent")


def setting(element: etree._Element, path: str) -> str | None:
    """The value of a property such as "pPr/jc". One that is merely present is on."""
    found = element.find(W + path.replace("/", f"/{W}"))
    return None if found is None else found.get(f"{W}val", "1")


def characters(element: etree._Element) -> str:
    tag = str(element.tag).rpartition("}")[2]
    return element.text or "" if tag == "t" else CHARACTERS.get(tag, "")


def paragraph_rank(paragraph: etree._Element, style: str, style_level: str | None) -> int:
    if style == "title":
        return heading_rank(0)
    if found := re.fullmatch(r"heading ?([1-9])", style):
        return heading_rank(int(found[1]))
    if re.fullmatch("[0-8]", level := setting(paragraph, "pPr/outlineLvl") or style_level or ""):
        return heading_rank(int(level) + 1)
    runs = [run for run in paragraph.iter(f"{W}r") if run.findtext(f"{W}t", "").strip()]
    bold = bool(runs) and all(setting(run, "rPr/b") in ("1", "true", "on") for run in runs)
    return STYLED if bold or setting(paragraph, "pPr/jc") == "center" or "chapter" in style else PLAIN


class Counters:
    """The numbers that Word puts before headings by itself, which are not in their text."""

    def __init__(self, lists: etree._Element, styles: etree._Element) -> None:
        first_levels = {
            shape.get(f"{W}abstractNumId"): setting(shape, "lvl/lvlText") for shape in lists.iterfind(f"{W}abstractNum")
        }
        self.patterns = {
            item.get(f"{W}numId"): first_levels.get(setting(item, "abstractNumId"))
            for item in lists.iterfind(f"{W}num")
        }
        self.styles = {style.get(f"{W}styleId"): style for style in styles}
        self.counts: dict[str | None, int] = {}

    def numbered(self, paragraph: etree._Element, style: str | None, text: str) -> str:
        source = paragraph if setting(paragraph, "pPr/numPr/numId") else self.styles.get(style, paragraph)
        series = setting(source, "pPr/numPr/numId")
        pattern = self.patterns.get(series) or ""
        if "%1" not in pattern or setting(source, "pPr/numPr/ilvl") not in (None, "0") or numbering(text):
            return text
        self.counts[series] = self.counts.get(series, 0) + 1
        return tidy(f"{pattern.replace('%1', str(self.counts[series]))} {text}")
