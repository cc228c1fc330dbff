"""Weighs how much a stretch of the story gives readers to talk about."""

import re
from functools import cache

from qgen.books.book import Span
from qgen.questions.lexicon import listed

MARKS = bytes.maketrans(b",.;:!?\"'_()-", b" " * 12)
ENDINGS = ("", "s", "d", "ed", "ly", "ness")
# Words of feeling that are only manners or a figure of speech.
MANNERS = re.compile(
    r"\b(?:(?:am|['’]m) (?:\w+ )?(?:afraid|sorry|happy)|I (?:fear|hope|trust|regret|protest|confess|wish you|dare ?say)"
    r"|my love|(?:love|hate|hope)[ds]? (?:to|it|the|that|this|and)|(?:anxious|happy) (?:not )?to"
    r"|forgive me|(?:the|in) truth|by heart|upon my \w+|for fear|(?:all|in) my life|your honou?r|no doubt|in vain"
    r"|like (?:all )?fury|all my heart|all right|an? (?:great )?(?:pity|shame))\b"
)
TWO_WAYS = re.compile(r"[,;] (?:but|yet|and yet|though|although)\b|\bin spite of\b")
SWEEPING = re.compile(r"\b(?:never|always|no longer|any more|nobody|for ?ever|first time|no one)\b")
# A line that hangs on something unsaid, and one that stumbles or is in heavy dialect.
LEANS = re.compile(r"\b(?:it|that|this|them|so)$|^(?:\w+ ){0,5}(?:it|them|this|these|those)\b")
STUMBLES = re.compile(r"--|—|\.\.\.|\. \.|[(\[]|\d|\w['’] |\b(\w+),? \1\b")
WEIGHTY = 2.5  # the least charge of a passage that needs no cue
AROUND = 230  # characters on each side


def charge(words: str) -> float:
    """How many different words of feeling, conscience or fate there are. The milder ones count half."""
    weights = _weights()
    return sum(map(weights.__getitem__, weights.keys() & words.encode("ascii", "replace").translate(MARKS).split()))


def earnest_charge(words: str) -> float:
    return charge(MANNERS.sub("", words))


def around(paragraph: Span, quote: Span) -> Span:
    """About as much as will be shown with a quote."""
    return Span(max(quote.start - AROUND, paragraph.start), min(quote.end + AROUND, paragraph.end))


def interest(text: str, paragraph: Span, quote: Span) -> float:
    """Higher for a line that matters, pulls two ways, makes sense alone and lies in a passage with much at stake."""
    words = quote.of(text)
    return (
        0.09 * min(earnest_charge(words), 3)
        + 0.085 * min(earnest_charge(around(paragraph, quote).of(text)), 8)
        + 0.08 * bool(TWO_WAYS.search(words))
        + 0.08 * bool(SWEEPING.search(words))
        + 0.02 * min(words.count(" ") - 10, 0)
        - 0.08 * text.startswith(", ", quote.end)
        - 0.12 * bool(LEANS.search(words))
        - 0.25 * bool(STUMBLES.search(words))
    )


@cache
def _weights() -> dict[bytes, float]:
    lists = {"concerns": 0.5, "virtues": 0.5, **dict.fromkeys(("feeling_words", "faults", "stakes", "deeds"), 1.0)}
    return {
        f"{word}{ending}".encode(): weight
        for name, weight in lists.items()
        for word in listed(name)
        for ending in ENDINGS
    }
