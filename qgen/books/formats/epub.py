"""EPUB 2 and 3: the pages of the spine, with headings where the table of contents points."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from lxml import etree

from qgen.books import limits
from qgen.books.document import SET_APART, STYLED, Block, Document, heading_rank
from qgen.books.formats.archive import Archive
from qgen.books.formats.decoding import decode
from qgen.books.formats.html import Page, parse_page
from qgen.books.headings import is_prose, is_title, letters, numbering
from qgen.books.limits import Unreadable

CONTAINER = "META-INF/container.xml"
ENCRYPTION = "META-INF/encryption.xml"
ROLE = "{http://www.idpf.org/2007/opf}role"


@dataclass(frozen=True, slots=True)
class Link:
    """An entry in the table of contents."""

    label: str
    path: str
    anchor: str
    depth: int


def read_epub(archive: Archive, root: str) -> Document:
    """`root` is the folder that holds the book: empty, unless someone zipped the folder itself."""
    rootfile = archive.xml(root + CONTAINER).find(".//{*}rootfile")
    path = root + ("" if rootfile is None else rootfile.get("full-path", ""))
    package = archive.xml(path)
    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    spine = [
        items.get(ref.get("idref")) for ref in package.iterfind("{*}spine/{*}itemref") if ref.get("linear") != "no"
    ]
    names = [resolve(path, item) for item in spine if item is not None and "html" in item.get("media-type", "html")]
    refuse_locked(archive, root, set(names))
    links = defaultdict(list)
    for link in contents(archive, path, list(items.values())):
        links[link.path].append(link)
    blocks: list[Block] = []
    tags = words = 0
    for name in dict.fromkeys(names):
        markup = archive.read(name)
        limits.check_tags(tags := tags + markup.count(b"<"))
        page = with_headings(parse_page(decode(markup)), links[name])
        limits.check_words(words := words + sum(block.words for block in page))
        blocks += page
    creators = [name for name in package.iterfind(".//{*}creator") if name.get(ROLE, "aut") == "aut"]
    return Document(blocks, package.findtext(".//{*}title"), creators[0].text if creators else None)


def resolve(source: str, link: etree._Element, attribute: str = "href") -> str:
    """The name in the archive that a link in the file `source` points to."""
    target = unquote(link.get(attribute, "").partition("#")[0])
    return posixpath.normpath(posixpath.join(posixpath.dirname(source), target)).lower()


def refuse_locked(archive: Archive, root: str, pages: set[str]) -> None:
    """Many free books encrypt their fonts, so only an encrypted page counts."""
    ciphers = archive.xml(root + ENCRYPTION).iterfind(".//{*}CipherReference") if root + ENCRYPTION in archive else ()
    if any(resolve(root, cipher, "URI") in pages for cipher in ciphers):
        raise Unreadable("is locked with DRM. Use a copy without it, such as one from Project Gutenberg.")


def contents(archive: Archive, package: str, items: list[etree._Element]) -> list[Link]:
    """The entries of EPUB 3's navigation page, or else of EPUB 2's NCX. A book can be read without either."""
    pages = [(item, nav_links) for item in items if "nav" in item.get("properties", "").split()]
    ncxs = [(item, ncx_links) for item in items if "dtbncx" in item.get("media-type", "")]
    for item, links in pages[:1] + ncxs[:1]:
        try:
            return list(links(archive.xml(path := resolve(package, item)), path))
        except Unreadable:
            continue
    return []


def nav_links(page: etree._Element, path: str) -> Iterator[Link]:
    navs = page.findall(".//{*}nav")
    for nav in ([nav for nav in navs if "toc" in nav.attrib.values()] or navs)[:1]:
        for anchor in nav.iterfind(".//{*}li/{*}a"):
            yield link_from("".join(anchor.itertext()), anchor, "href", path, "{*}li")


def ncx_links(ncx: etree._Element, path: str) -> Iterator[Link]:
    for target in ncx.iterfind(".//{*}navPoint/{*}content"):
        yield link_from(target.getparent().findtext("{*}navLabel/{*}text", ""), target, "src", path, "{*}navPoint")


def link_from(label: str, target: etree._Element, attribute: str, path: str, nested_in: str) -> Link:
    anchor = unquote(target.get(attribute, "").partition("#")[2])
    depth = sum(1 for _ in target.iterancestors(nested_in))
    return Link(" ".join(label.split()), resolve(path, target, attribute), anchor, depth)


def with_headings(page: Page, links: list[Link]) -> list[Block]:
    """The page's blocks. Where the contents point at no heading, or at one without its number, they supply it."""
    targets = {page.anchors.get(link.anchor, -1) if link.anchor else 0: link for link in links if link.label}
    has_headings = any(block.rank > STYLED for block in page.blocks)
    blocks = []
    for index, block in enumerate(page.blocks):
        link = targets.get(index)
        # Within a page that has its own headings, a link to plain prose marks a picture or a page.
        if link and (index == 0 or not has_headings or not is_prose(block.text)):
            blocks += headed(block, page.blocks[index + 1 : index + 3], link)
        else:
            blocks.append(Block(block.text, SET_APART) if index == 0 and block.rank < SET_APART else block)
    return blocks


def headed(block: Block, following: list[Block], link: Link) -> list[Block]:
    rank = block.rank if block.rank > STYLED else heading_rank(link.depth + 1)
    if any(other.rank > STYLED and letters(other.text) == letters(link.label) for other in following):
        return [block]
    lacks_number = numbering(link.label) and not any(numbering(other.text) for other in [block, *following])
    repeats = letters(block.text) in letters(link.label)
    if not lacks_number and (repeats or block.rank > STYLED or numbering(block.text) or is_title(block.text)):
        return [Block(block.text, rank)]
    return [Block(link.label, rank)] if repeats else [Block(link.label, rank), block]
