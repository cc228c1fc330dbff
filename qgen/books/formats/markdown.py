"""Markdown, by way of HTML."""

import re

from markdown_it import MarkdownIt

from qgen.books.document import UNSEEN, Document, lines_of
from qgen.books.formats.html import parse_page
from qgen.books.formats.text import text_blocks

FRONT_MATTER = re.compile(r"---[ \t]*\n((?:[\w -][^\n]*\n){1,50}?)(?:---|\.\.\.)[ \t]*\n")
FOOTNOTE = re.compile(r"^\[\^[^\]\n]{1,30}\]:.*(?:\n.+)*|\[\^[^\]\n]{1,30}\]", re.MULTILINE)


def read_markdown(text: str) -> Document:
    text = "\n".join([*lines_of(UNSEEN.sub("", text).replace("\xa0", " ")), ""])
    front = FRONT_MATTER.match(text)
    fields = text_blocks(re.sub(r"""(?m)(?<=: )["']|["']$""", "", front[1])) if front and ": " in front[1] else []
    # Lists stay as typed, since "1." may number a chapter and "-" may open a speech.
    parser = MarkdownIt("commonmark", {"breaks": True}).disable(["list", "code"])
    markup = parser.render(FOOTNOTE.sub("", text[front.end() :] if front and fields else text))
    return Document(fields + parse_page(markup).blocks)
