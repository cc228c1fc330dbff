"""Taking running heads, page numbers and footnotes off typeset pages."""

import re
from collections import Counter, defaultdict

from qgen.books.formats.typeset import LARGER, SMALLER, Line, body_size
from qgen.books.headings import numbering
from qgen.books.numerals import ROMAN

FOLIO = re.compile(r"\W*(?:page )?([0-9]{1,4})(?: ?(?:of|/) ?\d+)?\W*", re.IGNORECASE)
FOOTNOTE = re.compile(r"[\d*†‡¹²³]|\[\d")


def without_margins(pages: list[list[Line]]) -> list[list[Line]]:
    size = body_size([line for page in pages for line in page])
    edges = [line for page in pages for line in edge_lines(page) if line.size < size * LARGER]
    furniture = running_heads(edges, len(pages)) | folios(edges, len(pages))
    return [without_footnotes([line for line in page if line not in furniture], size) for page in pages]


def edge_lines(page: list[Line]) -> set[Line]:
    ordered = sorted(page, key=lambda line: line.bottom)
    return {*ordered[:2], *ordered[-2:]}


def running_heads(edges: list[Line], pages: int) -> set[Line]:
    """The lines at any height where most pages repeat themselves. That takes the head of a one-page chapter too."""
    heights = defaultdict(list)
    for line in edges:
        heights[round(line.bottom / 3)].append(line)
    heads = set()
    for lines in heights.values():
        counts = Counter(wording(line) for line in lines)
        repeated = sum(count for count in counts.values() if count > 1)
        if repeated >= max(2, 0.25 * pages, 0.6 * len(lines)):
            heads.update(lines)
    return heads


def wording(line: Line) -> str:
    """A line without its page number."""
    if (found := numbering(line.text)) and found.kind and not re.search(r"\d$", found.title):
        return line.text
    return re.sub(rf"\d+|^{ROMAN}$", "", line.text).strip()


def folios(edges: list[Line], pages: int) -> set[Line]:
    """Numbers that keep step with the pages, wherever they stand."""
    offsets = {line: int(found[1]) - line.page for line in edges if (found := FOLIO.fullmatch(line.text))}
    counts = Counter(offsets.values())
    return {line for line, offset in offsets.items() if counts[offset] >= min(3, pages)}


def without_footnotes(page: list[Line], size: float) -> list[Line]:
    small = len(page)
    while small and page[small - 1].size < size * SMALLER:
        small -= 1
    first_note = next((at for at in range(small, len(page)) if FOOTNOTE.match(page[at].text)), None)
    return page[:first_note] if small else page
