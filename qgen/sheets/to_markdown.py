"""Questions as CommonMark."""

import re
from collections.abc import Iterator
from itertools import groupby

from qgen.sheets.runs import Paragraph
from qgen.sheets.sheet import Item, Sheet, wording

_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$]")
_LIST_MARKER = re.compile(r"^(\d+(?=[.)])|(?=[-+]))")


def write(sheet: Sheet) -> bytes:
    blocks = [f"# {_escape(sheet.title)}", _block(_escape(sheet.subtitle)), _block(_escape(sheet.introduction))]
    for item in sheet.items:
        blocks += _item(item, sheet.guide)
    return ("\n\n".join(blocks) + "\n").encode()


def _item(item: Item, guide: bool) -> Iterator[str]:
    words = wording()
    yield f"## {item.number}. {_escape(item.heading)}".rstrip()
    for extract in item.extracts:
        if extract.caption:
            yield _block(_emphasise(_escape(extract.caption), "*"))
        yield "\n>\n".join(f"> {_block(_inline(paragraph))}" for paragraph in extract.paragraphs)
    for gloss in item.glosses:
        yield _block(f"{_emphasise(_escape(gloss.word), '*')}: {_escape(gloss.meaning)}")
    yield _block(_inline(item.text))
    if not guide:
        yield f"*{words['answer']}:*"
        return
    if item.follow_ups:
        yield f"**{words['follow_ups']}:**"
        yield "\n".join(f"- {_block(_inline(follow_up))}" for follow_up in item.follow_ups)
    for advice in item.advice:
        yield f"**{advice.label}:** {_inline(advice.text)}"


def _inline(paragraph: Paragraph) -> str:
    parts = []
    for marked, runs in groupby(paragraph, lambda run: run.marked):
        text = "".join(_emphasise(_escape(run.text), "_" * run.italic) for run in runs)
        parts.append(_emphasise(text, "**" * marked))
    return "".join(parts)


def _emphasise(text: str, marker: str) -> str:
    # Markdown ignores a marker whose inner side is a space, and some whose inner side is punctuation.
    return re.sub(r"(?:\\.|\w)(?:.*(?:\\.|\w))?", lambda words: f"{marker}{words[0]}{marker}", text, count=1)


def _escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _block(text: str) -> str:
    return _LIST_MARKER.sub(r"\1\\", text)
