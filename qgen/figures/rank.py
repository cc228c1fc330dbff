"""From shortlisted sentences to figures: judge, parse, pair and rank."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import chain

from qgen.books.book import Book, Span
from qgen.figures import heads
from qgen.figures.encoder import batches
from qgen.figures.features import MEMORY, Evidence, Reading, features, matrix, readings
from qgen.figures.figure import Figure, Parse
from qgen.figures.judge import Look, View, judge, look
from qgen.figures.pairs import partner
from qgen.figures.parsing import parse_all
from qgen.figures.quotes import span_of
from qgen.figures.scan import scanner
from qgen.figures.shortlist import Candidate

HOPELESS = 0.1  # a sentence less likely than this to be live, by the judge, is not parsed
FIGURATIVE = 0.55  # a pair less likely than this to be even a stock figure is taken for literal
ROUND = 128  # sentences that are judged and then parsed, so that memory does not grow with the book
PARSED_TOGETHER = 2500  # characters
COMPARES = re.compile(r".*like.*|as|than|so|such|way|(?:seem|resembl|remind|compar|similar|suggest|look|might).*")


def rank(book: Book, candidates: Sequence[Candidate], pool: Executor) -> Iterator[Figure | None]:
    """Each candidate's best figure in turn, or None where it has none."""
    sentences = [candidate.sentence for candidate in candidates]
    openings = [book.chapters[candidate.chapter - 1].span.start for candidate in candidates]
    for candidate, evidence in zip(candidates, examine(book.text, sentences, openings, pool), strict=True):
        yield best_figure(candidate, evidence) if evidence else None


def examine(
    text: str, sentences: Sequence[Span], openings: Sequence[int], pool: Executor, least: float = HOPELESS
) -> Iterator[Evidence | None]:
    """The evidence on each sentence, whose chapter begins at its opening; None if the judge gives it under `least`."""
    small, large = scanner(), judge()

    def look_twice(sentence: Span) -> tuple[Look, Look] | None:
        judged = look(large, text, sentence)
        return (look(small, text, sentence), judged) if judged.live >= least else None

    for first in range(0, len(sentences), ROUND):
        block = sentences[first : first + ROUND]
        looks = list(pool.map(look_twice, block))
        parses = parse_in(pool, text, [sentence for sentence, seen in zip(block, looks, strict=True) if seen])
        for sentence, opening, seen in zip(block, openings[first : first + ROUND], looks, strict=True):
            if seen:
                parse, before = parses[sentence], text[max(opening, sentence.start - MEMORY) : sentence.start]
                yield Evidence(parse, View(seen[0], parse), View(seen[1], parse), before.lower())
            else:
                yield None


def parse_in(pool: Executor, text: str, sentences: list[Span]) -> dict[Span, Parse]:
    """Parse on every core, in batches of like length."""
    lengths = [sentence.end - sentence.start for sentence in sentences]
    groups = [[sentences[index] for index in batch] for batch in batches(lengths, PARSED_TOGETHER)]
    return dict(zip(chain(*groups), chain(*pool.map(partial(parse_all, text), groups)), strict=True))


def best_figure(candidate: Candidate, evidence: Evidence) -> Figure | None:
    from qgen.figures.novelty import network  # torch is still being imported, in another thread, when this module is

    options = list(readings(evidence))
    if not options:
        return None
    grades = network().grades(matrix(features(evidence, reading) for reading in options))
    best = int(grades.sum(1).argmax())
    if grades[best, 0] < FIGURATIVE:
        return None
    parse, view, vehicle = evidence.parse, evidence.judge, options[best].vehicle
    kinds, topics = view.kinds(vehicle), view.point(vehicle, heads.TOPIC)
    topics[vehicle] = 0
    if not any(COMPARES.fullmatch(word.text.lower()) for word in parse.words):
        # The judge hears "her voice was a rusty gate" as a simile, but nothing in it says so.
        kinds[heads.KIND_NAMES.index("simile")] = 0
        kinds /= kinds.sum()
    topic = int(topics.argmax())

    def telling(option: tuple[Reading, float]) -> tuple[bool, bool, bool, bool, float]:
        """Of the vehicle's pairs, a question is best put to the one that shows what is described."""
        reading, novelty = option
        other = partner(reading.pair, vehicle)
        return (
            reading.vehicle == vehicle,
            other == topic,
            other in reading.quote,
            other == reading.pair.governor,
            novelty,
        )

    reading, _ = max(zip(options, grades.sum(1), strict=True), key=telling)
    return Figure(
        chapter=candidate.chapter,
        sentence=candidate.sentence,
        quote=span_of(parse, reading.quote),
        parse=parse,
        pair=reading.pair,
        vehicle=vehicle,
        topic=topic if topic < len(parse.words) else None,
        topic_confidence=round(float(topics[topic]), 3),
        kind=heads.KIND_NAMES[kinds.argmax()],
        kind_confidence=round(float(kinds.max()), 3),
        novelty=round(float(grades[best].sum()), 3),
        live=round(float(grades[best, 1]), 3),
        scan=candidate.scan,
    )
