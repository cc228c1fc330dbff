"""A program that reads a PDF on standard input, and prints a line of JSON for each page and one for its properties.

Its argument is the most bytes that a stream may unpack to. A file that needs more ends the process.
"""

import json
import math
import re
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from ctypes import c_double

import pypdfium2 as pdfium

from qgen.books.document import tidy, visible

OWN_MEMORY = 100_000_000  # bytes, for Python, PDFium and fonts
# Of processor time. Pages may share one stream, so a small file could otherwise be unpacked without end.
SECONDS, SECONDS_A_MB = 20, 30
# PDFium joins a line that ends in a hyphen to the next, and marks the place.
HYPHEN_MARKS = "\ufffe\x02"
LINE = re.compile(rf"\S[^\r\n{HYPHEN_MARKS}]*[{HYPHEN_MARKS}]?")
SPELLED_OUT = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"} | dict.fromkeys(HYPHEN_MARKS, "-")
)


def main() -> None:
    content = sys.stdin.buffer.read()
    # PDFium holds a stream twice while it unpacks it.
    restrain(OWN_MEMORY + 2 * (len(content) + int(sys.argv[1])), SECONDS + SECONDS_A_MB * len(content) // 10**6)
    for record in records(content):
        print(json.dumps(record))


def restrain(memory: int, seconds: int) -> None:
    if sys.platform != "win32":
        import resource

        for kind, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_CPU, seconds), (resource.RLIMIT_DATA, memory)):
            with suppress(ValueError):  # a lower limit is in force, or the system has none of this kind
                resource.setrlimit(kind, (most, most))


def records(content: bytes) -> Iterator[dict[str, object]]:
    try:
        with pdfium.PdfDocument(content) as pdf:
            for number in range(len(pdf)):
                with closing(pdf[number]) as page, closing(page.get_textpage()) as text:
                    yield {"lines": list(page_lines(text))}
            properties = pdf.get_metadata_dict()
            yield {"title": properties["Title"], "author": properties["Author"]}
    except (pdfium.PdfiumError, UnicodeError) as error:
        locked = getattr(error, "err_code", None) in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
        yield {"fault": "locked" if locked else "damaged"}


def page_lines(page: pdfium.PdfTextPage) -> Iterator[tuple[str, float, float, float, float]]:
    """Each line's words, left and right edges, baseline and size."""
    text = page.get_text_range()
    count = page.count_chars()

    def index(place: int) -> int:
        found = pdfium.raw.FPDFText_GetCharIndexFromTextIndex(page, place) if len(text) != count else place
        return min(max(found, 0), count - 1)

    for found in LINE.finditer(text):
        raw, start = found[0].rstrip(), found.start()
        if words := tidy(visible(re.sub("\xad$", "-", raw).translate(SPELLED_OUT))):
            left = page.get_charbox(index(start), loose=True)[0]
            right = page.get_charbox(index(start + len(raw) - 1), loose=True)[2]
            # The first letter may be a large initial, so the size is taken further in.
            middle = start + len(raw[: len(raw) // 2 + 1].rstrip()) - 1
            yield words, left, right, *baseline_and_size(page, index(middle))


def baseline_and_size(page: pdfium.PdfTextPage, index: int) -> tuple[float, float]:
    """Some producers set all type at size 1 and scale it."""
    x, y, matrix = c_double(), c_double(), pdfium.raw.FS_MATRIX()
    pdfium.raw.FPDFText_GetCharOrigin(page, index, x, y)
    pdfium.raw.FPDFText_GetMatrix(page, index, matrix)
    size = abs(pdfium.raw.FPDFText_GetFontSize(page, index)) * math.hypot(matrix.c, matrix.d)
    return (y.value, size) if math.isfinite(y.value + size) else (0, 0)


if __name__ == "__main__":
    main()
