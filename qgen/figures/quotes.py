"""Chooses the run of words that a teacher would read out for a figure."""

import re
from itertools import pairwise

import numpy as np

from qgen.books.book import Span
from qgen.figures import heads
from qgen.figures.figure import LONGEST_QUOTE, Parse
from qgen.figures.judge import View, softmax

CLITIC = re.compile(r"n['’]t|['’](?:s|d|m|ll|re|ve)", re.IGNORECASE)
SPEECH_MARKS = frozenset('"“”')
# A phrase does not end on these.
LEADS_ON = frozenset({"CC", "DT", "PRP$", "WP$"})
IMAGERY = 2.0  # how much it counts to take in the other words that may carry the image
SHARPNESS = 0.5  # how much an end's own probability counts, beside the overlap that the quote can expect


def quote_words(parse: Parse, view: View, vehicle: int) -> range:
    """The words of the quote: the run that is likely to overlap most with a teacher's, and has likely ends."""
    words = parse.words
    first, last = vehicle, vehicle
    while first > 0 and words[first - 1].text not in SPEECH_MARKS:
        first -= 1
    while last + 1 < len(words) and words[last + 1].text not in SPEECH_MARKS:
        last += 1
    starts, ends = np.arange(first, vehicle + 1), np.arange(vehicle, last + 1)
    start_chance, end_chance = (
        view.point(vehicle, heads.QUOTE_START)[starts],
        view.point(vehicle, heads.QUOTE_END)[ends],
    )
    start_chance, end_chance = ((chance + 1e-6) / (chance + 1e-6).sum() for chance in (start_chance, end_chance))

    inside_before, inside_after = start_chance.cumsum(), end_chance[::-1].cumsum()[::-1]
    overlap = inside_before[::-1].cumsum()[::-1, None] + inside_after.cumsum() - 1
    lengths = ends - starts[:, None] + 1
    worth = 2 * overlap / (lengths + overlap[0, -1]) + SHARPNESS * (start_chance[:, None] + end_chance)

    imagery = np.r_[0, softmax(view.grades[:, 1]).cumsum()]
    worth += IMAGERY * (imagery[ends + 1] - imagery[starts, None])

    solid = np.array([any(letter.isalnum() for letter in word.text) for word in words])
    attached = np.array([bool(CLITIC.fullmatch(word.text)) for word in words] + [False])
    leads_on = np.array([word.xpos in LEADS_ON for word in words])
    worth -= (~solid | attached[:-1])[starts, None] * 2.0 + (~solid | attached[1:] | leads_on)[ends] * 2.0
    spaced = np.cumsum([0] + [a.span.end < b.span.start for a, b in pairwise(words)])
    counts = spaced[ends] - spaced[starts, None] + 1
    brackets = np.cumsum([0] + [(word.text in "([") - (word.text in ")]") for word in words])
    worth -= (counts < 2) + (counts > LONGEST_QUOTE) * 10.0 + (brackets[ends + 1] != brackets[starts, None])
    start, end = np.unravel_index(worth.argmax(), worth.shape)
    return range(starts[start], ends[end] + 1)


def span_of(parse: Parse, words: range) -> Span:
    return Span(parse.words[words[0]].span.start, parse.words[words[-1]].span.end)
