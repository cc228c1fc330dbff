"""A PDF with a text layer."""

import json
import os
import subprocess
import sys
from collections.abc import Generator
from contextlib import closing, suppress
from typing import Any

from qgen.books import limits
from qgen.books.document import Document
from qgen.books.formats.margins import without_margins
from qgen.books.formats.typeset import Line, typeset_blocks
from qgen.books.limits import Unreadable

FAULTS = {
    "locked": "is locked with a password or DRM. Save an unlocked copy first.",
    "damaged": "is a damaged or cut-off PDF. Download or copy it again.",
}


def read_pdf(content: bytes) -> Document:
    pages: list[list[Line]] = []
    words = 0
    with closing(records_of(content)) as records:
        for record in records:
            if "fault" in record:
                raise Unreadable(FAULTS[record["fault"]])
            if "lines" not in record:
                return typeset(pages, record["title"], record["author"])
            pages.append([Line(text, len(pages), *place) for text, *place in record["lines"]])
            limits.check_words(words := words + sum(line.text.count(" ") + 1 for line in pages[-1]))
    raise Unreadable(
        f"unpacks to more than {limits.UNPACKED_BYTES // 10**6} MB, or is damaged. Split it, or save it as plain text."
    )


def records_of(content: bytes) -> Generator[dict[str, Any], None, None]:
    """What `pdf_lines` finds. PDFium unpacks whatever it is given, so it runs in a process whose memory is limited."""
    call = [sys.executable, "-P", "-m", "qgen.books.formats.pdf_lines", str(limits.UNPACKED_BYTES)]
    env, pipe = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}, subprocess.PIPE
    with subprocess.Popen(call, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=env) as reader:
        assert reader.stdin and reader.stdout
        try:
            with suppress(OSError), reader.stdin:
                reader.stdin.write(content)
            size = 0
            for line in reader.stdout:
                limits.check_unpacked(size := size + len(line))
                if line.endswith(b"\n"):
                    yield json.loads(line)
        finally:
            reader.kill()


def typeset(pages: list[list[Line]], title: str, author: str) -> Document:
    kept = without_margins(pages)
    # A scan may still have a typed cover sheet, or a stamp on every page.
    if sum(map(bool, kept)) <= len(pages) // 5:
        raise Unreadable("has pictures of pages but no text. Run it through OCR first (for example ocrmypdf).")
    return Document(typeset_blocks([line for page in kept for line in page]), title, author)
