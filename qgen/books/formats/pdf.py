"""The text layer of a PDF, as lines with their places on the page."""

import math
import re
import threading
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double

import pypdfium2 as pdfium

from qgen.books import limits
from qgen.books.document import Document, tidy, visible
from qgen.books.formats.margins import without_margins
from qgen.books.formats.typeset import Line, typeset_blocks
from qgen.books.limits import Unreadable

# PDFium must not be called from two threads at once.
PDFIUM = threading.Lock()
# It joins a line that ends in a hyphen to the next, and marks the place.
HYPHEN_MARKS = "\ufffe\x02"
LINE = re.compile(rf"\S[^\r\n{HYPHEN_MARKS}]*[{HYPHEN_MARKS}]?")
SPELLED_OUT = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"} | dict.fromkeys(HYPHEN_MARKS, "-")
)


def read_pdf(content: bytes) -> Document:
    try:
        with PDFIUM, pdfium.PdfDocument(content) as pdf:
            pages, words = [], 0
            for number in range(len(pdf)):
                with closing(pdf[number]) as page, closing(page.get_textpage()) as text:
                    pages.append(list(page_lines(text, number)))
                limits.check_words(words := words + sum(line.text.count(" ") + 1 for line in pages[-1]))
            properties = pdf.get_metadata_dict()
    except (pdfium.PdfiumError, UnicodeError) as error:
        if getattr(error, "err_code", None) in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise Unreadable("is locked with a password or DRM. Save an unlocked copy first.") from None
        raise Unreadable("is a damaged or cut-off PDF. Download or copy it again.") from None
    kept = without_margins(pages)
    # A scan may still have a typed cover sheet, or a stamp on every page.
    if sum(map(bool, kept)) <= len(pages) // 5:
        raise Unreadable("has pictures of pages but no text. Run it through OCR first (for example ocrmypdf).")
    return Document(typeset_blocks([line for page in kept for line in page]), properties["Title"], properties["Author"])


def page_lines(page: pdfium.PdfTextPage, number: int) -> Iterator[Line]:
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
            yield Line(words, number, left, right, *baseline_and_size(page, index(middle)))


def baseline_and_size(page: pdfium.PdfTextPage, index: int) -> tuple[float, float]:
    """Some producers set all type at size 1 and scale it."""
    x, y, matrix = c_double(), c_double(), pdfium.raw.FS_MATRIX()
    pdfium.raw.FPDFText_GetCharOrigin(page, index, x, y)
    pdfium.raw.FPDFText_GetMatrix(page, index, matrix)
    size = abs(pdfium.raw.FPDFText_GetFontSize(page, index)) * math.hypot(matrix.c, matrix.d)
    return (y.value, size) if math.isfinite(y.value + size) else (0, 0)
