"""Turns spans of the book into words that may stand inside quotation marks."""

import re

from qgen.books.book import Span

# An apostrophe is no quotation mark: it has a letter on both sides, or ends a plural.
QUOTATION_MARK = re.compile(r"""[“”"‘`«»]|(?<![^\W_])['’]|(?<![sn])['’](?![^\W_])""")
LOOSE_EDGE = " \n,;:.!?…—–-()[]“”\"‘’'`«»*_"
BREAK = re.compile(r"[,;:]\s|\s?(?:—|--|–)\s?|[()]")
DROPPED_G = re.compile(r"[a-z][b-z]in['’]$")
SET_OFF = re.compile(r"(?<!\w)[‘'`][a-z][^‘’'.,;!?]*$")  # a phrase in single marks, which the next one closes
WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")


def quotable(text: str, span: Span) -> str | None:
    """The words of `span` without the marks at their edges, or None if quoting them would leave a mark unpaired."""
    run = trim(text, span).of(text).replace("_", "")
    if QUOTATION_MARK.search(run) or run.count("(") != run.count(")") or run.count("[") != run.count("]"):
        return None
    return run or None


def trim(text: str, span: Span) -> Span:
    run = span.of(text)
    start = span.start + len(run) - len(run.lstrip(LOOSE_EDGE))
    end = start + len(run.strip(LOOSE_EDGE))
    elided = DROPPED_G.search(text, max(end - 4, start), end + 1) and not SET_OFF.search(text, max(end - 40, 0), end)
    return Span(start, end + bool(elided))


def between_marks(text: str, span: Span, inner: Span) -> Span:
    """The part of `span` around `inner` that can be quoted."""
    marks = [mark.start() for mark in QUOTATION_MARK.finditer(text, span.start, span.end)]
    kept = _around(text, span, inner, marks)
    if quotable(text, kept) is None:
        kept = _around(text, kept, inner, [at for at in range(kept.start, kept.end) if text[at] in "()[]"])
    return kept


def _around(text: str, span: Span, inner: Span, stops: list[int]) -> Span:
    start = max((at + 1 for at in stops if at < inner.start), default=span.start)
    return trim(text, Span(start, min((at for at in stops if at >= inner.end), default=span.end)))


def clauses(text: str, span: Span) -> list[Span]:
    """`span`, cut at its commas, dashes and the like."""
    edges = [span.start, *(at for mark in BREAK.finditer(text, span.start, span.end) for at in mark.span()), span.end]
    return [Span(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end]


def opening_words(text: str, span: Span, most: int) -> Span:
    """As many whole clauses from the start of `span` as fit in `most` words, or just that many words if none fits."""
    words = list(re.finditer(r"\S+", span.of(text)))
    if len(words) <= most:
        return trim(text, span)
    limit = span.start + words[most - 1].end()
    ends = [clause.end for clause in clauses(text, span) if clause.end <= limit]
    strong = [end for end in ends if text[end] in ";:"]
    return trim(text, Span(span.start, (strong or ends or [limit])[-1]))


def length(text: str, span: Span) -> int:
    """How many words `span` holds."""
    return text.count(" ", span.start, span.end) + 1
