"""A book's title and author. Where the file does not say, they stay unknown."""

import re
from itertools import takewhile

from qgen.books.document import STYLED, Block, Document
from qgen.books.headings import MINOR_WORDS, is_prose, is_titled, named_role, numbering

FIELD = re.compile(r"^(title|authors?) ?: ?(\S.*(?:\n(?![\w ]{2,25}:).+)?)", re.IGNORECASE | re.MULTILINE)
HEADER_FIELD = re.compile(
    r"(?:title|authors?|translator|illustrator|editor|language|date|release date) ?:", re.IGNORECASE
)
BANNER = re.compile(
    r"project gutenberg(?:['’]s(?! e-?text)|(?:['’]s)? e-?(?:text|book)(?: of|,)?) ([^*]{2,150}?)"
    r"(?:,? by ([^*#\[]{3,60}))?(?:[*#\[]|$)",
    re.IGNORECASE,
)
BYLINE = re.compile(r"(?:^|\n|,? )by[ \n:]+([^\n\[\d]{3,60})(?:\n|\[|$)", re.IGNORECASE)
OTHER_HAND = re.compile(
    r"(?:illustrat|translat|edit|introduc|publish|print|produc|prepar|decorat)(?:ed|ions?)\b.{0,30}$"
    r"|(?:preface|foreword|notes|drawings|pictures|copyright\W+\d+)\W*$",
    re.IGNORECASE | re.DOTALL,
)
SUBTITLE = re.compile(r"(?<=\w)\n(?=An? )")
UNKNOWN = frozenset({"unknown", "untitled", "unknown author", "unknown title", "none"})


def title_and_author(document: Document, header: list[Block], work: list[Block]) -> tuple[str | None, str | None]:
    """The first that is given of: header fields, the file's properties, Gutenberg's banner and the title page."""
    top = header[:60] + list(takewhile(lambda block: len(block.text) < 400, work[:8]))
    fields = {key.lower()[:5]: text for block in reversed(top) for key, text in FIELD.findall(block.text[:2000])}
    banner = next((found for block in header[:3] if (found := BANNER.search(block.line[:400]))), None)
    sources = [
        (fields.get("title"), " and ".join(map(natural_order, fields.get("autho", "").split("\n")))),
        (document.title, document.author),
        (banner[1], banner[2]) if banner else (None, None),
        title_page(work),
    ]
    title = next(filter(None, (cleaned(title) for title, _ in sources)), None)
    author = next(filter(None, (cleaned(natural_order(author or "")) for _, author in sources)), None)
    if title and (numbering(title) or named_role(title)) and title != cleaned(fields.get("title") or document.title):
        title = None
    return title, author


def without_fields(work: list[Block]) -> list[Block]:
    """The work without the lines such as "Title: ..." that open it."""
    fields = takewhile(lambda block: len(block.text) < 400 and HEADER_FIELD.match(block.text), work)
    return work[len(list(fields)) :]


def title_page(work: list[Block]) -> tuple[str | None, str | None]:
    page = list(takewhile(lambda block: not ends_title_page(block), work[:12]))
    for index, block in enumerate(page):
        text = "\n".join(each.text for each in page[index : index + 2]) if block.text.lower() == "by" else block.text
        byline = BYLINE.search(text)
        if not byline or not is_titled(byline[1].rstrip(",")) or re.match(r"(?i)the |an? ", byline[1]):
            continue
        # "Bitten by Frost" is a title: within a line, it takes a comma or a full name to make a by-line.
        if byline[0].startswith(" ") and (len(byline[1].split()) < 2 or not byline[0].startswith(" by")):
            continue
        if OTHER_HAND.search((text[: byline.start()] or (page[index - 1].text if index else ""))[-60:]):
            continue
        titles = [each for each in page[:index] if is_titled(each.text.rstrip(";,"))]
        # The title is the highest heading, or else the first of the lines that stand nearest.
        title = max(reversed(titles), key=lambda each: each.rank, default=None)
        return text[: byline.start()] or (title.text if title else None), byline[1]
    if page and page[0].rank > STYLED and all(block.rank < page[0].rank for block in work[1:]):
        return page[0].text, None
    return None, None


def ends_title_page(block: Block) -> bool:
    heading = numbering(block.text)
    return bool(heading and heading.kind) or (block.words > 25 and is_prose(block.text))


def natural_order(author: str) -> str:
    """A catalogue's "Wells, H. G. (Herbert George), 1866-1946" becomes "H. G. Wells"."""
    name = re.sub(r" ?\([^()]*\)|,? \d{3,4}\??-\d{0,4}\??", "", author[:200]).strip(" ,")
    surname, *rest = name.split(", ")
    if not rest or re.fullmatch(r"(?i)(?:jr|sr|esq|m\.?d|ph\.?d)\.?", rest[0]):
        return name
    is_inverted = all(word.islower() for word in surname.split()[:-1]) or surname.startswith(("Du ", "De ", "Van "))
    return f"{rest[0]} {surname}" if is_inverted else name


def cleaned(name: str | None) -> str | None:
    name = " ".join(SUBTITLE.sub(": ", name or "").split())[:300].strip(" ,;*")
    name = re.sub(r"(?<=\w{4})\.$", "", name)
    if not name or name.lower() in UNKNOWN or "gutenberg" in name.lower():
        return None
    if not name.isupper():
        return name
    titled = re.sub(r"[^\W\d_]+(?:['’]S\b)?", lambda word: word[0].capitalize(), name)
    return re.sub(
        r"(?<=\w )\w+\b(?!\.)", lambda word: word[0].lower() if word[0].lower() in MINOR_WORDS else word[0], titled
    )
