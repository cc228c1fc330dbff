"""The first, fast reading: a small transformer scores every sentence."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, Future

import numpy as np
from tokenizers import Encoding

from qgen import settings
from qgen.books.book import Book, Chapter, Span
from qgen.books.sentences import sentences
from qgen.figures import heads
from qgen.figures.encoder import Encoder, batches, encoder_in
from qgen.figures.shortlist import Candidate

FLOOR = 0.07  # the least score of a candidate
BATCH = 320  # word pieces
BLOCK = 400  # sentences sorted by length together
FEWEST_WORDS = 3
LONGEST_SENTENCE = 800  # characters; of a longer one, only the best window goes on to the later stages


def scanner() -> Encoder:
    return encoder_in(settings.WEIGHTS / "scanner")


def scan(book: Book, chapters: Sequence[Chapter], pool: Executor) -> Iterator[list[Candidate]]:
    """Each chapter's candidates in turn. Batches never cross chapters, so a score depends on its own chapter alone."""
    pending: deque[list[Future[list[Candidate]]]] = deque()
    for chapter in chapters:
        pending.append(list(submit(book, chapter, pool)))
        # Stay a little ahead of the workers, so that they never wait and memory does not grow with the book.
        while sum(map(len, pending)) - len(pending[0]) > 16 * settings.cores():
            yield gather(pending.popleft())
    yield from map(gather, pending)


def submit(book: Book, chapter: Chapter, pool: Executor) -> Iterator[Future[list[Candidate]]]:
    model = scanner()

    def score(windows: list[tuple[Span, list[int]]]) -> list[Candidate]:
        scores = model.run([ids for _, ids in windows])
        found = (Candidate(chapter.number, span, promise(row)) for (span, _), row in zip(windows, scores, strict=True))
        return [candidate for candidate in found if candidate.scan >= FLOOR]

    spans = [s for s in sentences(book, chapter) if book.text.count(" ", s.start, s.end) + 1 >= FEWEST_WORDS]
    for first in range(0, len(spans), BLOCK):
        block = spans[first : first + BLOCK]
        encodings = model.encode([span.of(book.text) for span in block])
        windows = [
            (shown(book.text, span, window), window.ids)
            for span, encoding in zip(block, encodings, strict=True)
            for window in (encoding, *encoding.overflowing)
        ]
        for batch in batches([len(ids) for _, ids in windows], BATCH):
            yield pool.submit(score, [windows[index] for index in batch])


def promise(scores: np.ndarray) -> float:
    """How many of the grades live and striking a sentence is expected to reach."""
    return round(float(heads.probability(heads.pooled(scores))[1:].sum()), 4)


def shown(text: str, sentence: Span, window: Encoding) -> Span:
    """The sentence itself or, if it is very long, the whole words of one window."""
    if sentence.end - sentence.start <= LONGEST_SENTENCE or len(window) <= 2:
        return sentence
    start, end = sentence.start + window.offsets[1][0], sentence.start + window.offsets[-2][1]
    end = min(end, start + LONGEST_SENTENCE)
    if start > sentence.start:
        start = max(start, text.find(" ", start - 1, end) + 1)
    if end < sentence.end and (space := text.rfind(" ", start, end + 1)) > start:
        end = space
    return Span(start, end)


def gather(futures: list[Future[list[Candidate]]]) -> list[Candidate]:
    """A chapter's candidates in reading order. Of windows that overlap, the better stands."""
    kept: list[Candidate] = []
    for candidate in sorted((c for future in futures for c in future.result()), key=lambda c: c.sentence):
        if not kept or candidate.sentence.start >= kept[-1].sentence.end:
            kept.append(candidate)
        elif candidate.scan > kept[-1].scan:
            kept[-1] = candidate
    return kept
