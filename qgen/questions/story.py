"""Finds the moments of a story that readers talk about: passages with much at stake, and lines that a cue marks."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import nlargest
from itertools import chain
from typing import NamedTuple

from qgen.books.book import Book, Span
from qgen.books.sentences import sentences
from qgen.questions.cast import cast, is_place_or_group
from qgen.questions.credit import LEADING, NAMED, credit_cued
from qgen.questions.cues import cues_in
from qgen.questions.focus import credit_weighty, own_turn
from qgen.questions.lines import cued_line, shape, weightiest_line
from qgen.questions.memory import once_a_chapter, remembered
from qgen.questions.moments import Moment
from qgen.questions.quoting import length
from qgen.questions.speech import telling_of
from qgen.questions.stakes import WEIGHTY, around, charge, earnest_charge, interest

WEAKEST = 0.6
UNCUED = 0.2  # the worth of a passage that has no cue
ANOTHER = 1_200  # characters; a paragraph may give one more moment for each
SUBSTANTIAL = 35  # words in a paragraph
SHOWN = 550  # characters; about a passage
PORTRAIT = 2.5  # added to the promise of a paragraph that describes someone, which seldom has much at stake
DESCRIBES = re.compile(r" was an? (?:[a-z-]+,? ){1,6}(?:man|woman|girl|boy|lady|gentleman|fellow|person|creature)\b")
REFERS_BACK = re.compile(r"Which\b|(?:Of|For|To|At|In|On) (?:which|this|that,)")
# A paragraph that runs for pages is taken a few sentences at a time.
PARAGRAPH = re.compile(r"\S(?:.{0,4000}(?:$|(?<=[a-z]{3})[.!?](?= [A-Z]))|.{0,4000})", re.MULTILINE)


class Paragraph(NamedTuple):
    chapter: int
    span: Span
    weight: float  # its charge
    promise: float


def story_moments(book: Book, chapters: Sequence[int], most: int | None = None, each: bool = False) -> list[Moment]:
    """Turns, decisions, portraits, remarks, verdicts and claims. Those of main characters are the strongest.

    Only the `most` promising paragraphs are searched: of all the chapters, or of `each`.
    """
    people = cast(book, chapters[-1])
    lead = max(people.values(), default=1)

    def weighed(moment: Moment) -> Moment:
        if (name := moment.slots.get("NAME")) is None:
            return moment
        part = NAMED + LEADING * (people[name] / lead) ** 0.5
        # A name that never speaks or thinks may be a town's or a ship's.
        titled = name.startswith(("Mr", "Miss ", "Dr.")) and _recurs(book, moment.chapter, name)
        acts = name in people and not is_place_or_group(book, moment.chapter, name)
        someone = acts or titled or moment.kind in ("remark", "verdict")
        return moment.plus(part if someone else -moment.strength)

    searched = _most_promising(book, chapters, most, each)
    moments = (weighed(moment) for paragraph in searched for moment in _strongest(book, paragraph))
    return [moment for moment in moments if moment.strength >= WEAKEST]


def plain_moments(book: Book, chapters: Sequence[int], most: int, each: bool) -> Iterator[Moment]:
    """The weightiest line of each paragraph that has anything at stake, for a set that would otherwise be short."""
    text = book.text
    for paragraph in _most_promising(book, chapters, most, each):
        if length(text, paragraph.span) >= SUBSTANTIAL and earnest_charge(paragraph.span.of(text)):
            spans = sentences(book, replace(book.chapters[paragraph.chapter - 1], span=paragraph.span))
            for sentence in nlargest(3, spans, key=lambda sentence: earnest_charge(sentence.of(text))):
                if quote := weightiest_line(text, sentence):
                    strength, facts = interest(text, paragraph.span, quote), shape(text, sentence, quote)
                    yield Moment("passage", paragraph.chapter, sentence, quote, strength, facts=facts | {"weighty"})
                    break


def _most_promising(book: Book, chapters: Sequence[int], most: int | None, each: bool) -> list[Paragraph]:
    groups = [_paragraphs(book, chapter) for chapter in chapters]
    groups = groups if each else [sorted(chain(*groups), key=lambda paragraph: -paragraph.promise)]
    return sorted((paragraph for group in groups for paragraph in group[:most]), key=lambda p: p.span.start)


def _recurs(book: Book, chapter: int, name: str) -> bool:
    span = book.chapters[chapter - 1].span
    return book.text.count(name, span.start, span.end) > 2


@once_a_chapter
def _paragraphs(book: Book, chapter: int) -> list[Paragraph]:
    """Those with anything at stake, the most promising first."""
    span, found = book.chapters[chapter - 1].span, []
    for match in PARAGRAPH.finditer(book.text, span.start, span.end):
        if weight := charge(words := match[0]):
            promise = weight * min(1, SHOWN / len(words)) + (words[0] in "“\"‘'")
            promise += PORTRAIT * bool(DESCRIBES.search(words))
            found.append(Paragraph(chapter, Span(*match.span()), weight, promise))
    return sorted(found, key=lambda paragraph: -paragraph.promise)


@remembered(5_000)
def _strongest(book: Book, paragraph: Paragraph) -> list[Moment]:
    moments = filter(None, _in_paragraph(book, paragraph.chapter, paragraph.span, paragraph.weight))
    free = (moment for moment in moments if not REFERS_BACK.match(book.text, moment.sentence.start))
    return nlargest(1 + (paragraph.span.end - paragraph.span.start) // ANOTHER, free, key=lambda m: m.strength)


def _in_paragraph(book: Book, chapter: int, paragraph: Span, weight: float) -> Iterator[Moment | None]:
    text = book.text
    cues = [(cue, match) for cue, match in cues_in(text, paragraph) if weight >= cue.charge]
    if not cues and weight < WEIGHTY:
        return
    spans = sentences(book, replace(book.chapters[chapter - 1], span=paragraph))
    for cue, match in cues:
        start = match.start("clause")
        if cue.family != "general" and (cue.family == "spoken") == (telling_of(book, chapter).speech_at(start) is None):
            continue
        sentence = spans[bisect(spans, start, key=lambda sentence: sentence.start) - 1]
        quote = cued_line(text, sentence, Span(start, match.end()))
        if quote and charge(quote.of(text)) >= cue.charge / 2:
            facts = shape(text, sentence, quote) | {cue.name}
            strength = cue.worth + interest(text, paragraph, quote)
            moment = Moment(cue.kind, chapter, sentence, quote, strength, facts=facts)
            if credited := credit_cued(book, moment, cue.family, match):
                yield own_turn(book, credited, around(paragraph, quote))
    if weight >= WEIGHTY:
        yield from _uncued(book, chapter, paragraph, spans)


def _uncued(book: Book, chapter: int, paragraph: Span, spans: list[Span]) -> Iterator[Moment | None]:
    text = book.text
    for sentence in nlargest(2 + len(spans) // 3, spans, key=lambda sentence: charge(sentence.of(text))):
        quote = weightiest_line(text, sentence) if earnest_charge(sentence.of(text)) >= 1 else None
        if not quote or not earnest_charge(quote.of(text)):
            continue
        if earnest_charge((shown := around(paragraph, quote)).of(text)) >= WEIGHTY:
            facts = shape(text, sentence, quote)
            moment = Moment("turn", chapter, sentence, quote, UNCUED + interest(text, paragraph, quote), facts=facts)
            yield credit_weighty(book, moment, shown)
