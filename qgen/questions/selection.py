"""Picks the moments of a set: the strongest, spread over the chapters, with nothing twice."""

import heapq
from bisect import bisect
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from random import Random

from qgen.books.book import Book
from qgen.questions.care import is_sensitive
from qgen.questions.glossary import hard_words
from qgen.questions.moments import Moment
from qgen.questions.question import Request
from qgen.questions.quoting import length, quotable
from qgen.questions.setting import Scene, scene_of

# All on the scale of a figure's novelty, where a stock figure is 1 and a live one 2.
CROWDING = 0.15  # for each question already in the same stretch of the book
NEIGHBOURING = {"figures": 0.25, "story": 0.8, "all": 0.8}  # for lying in a passage that is already shown
SAME_KIND = 0.5  # for each story question already of that kind
CHANCE = 0.5  # the most that a seed other than 0 adds
CONTEXT = 200  # characters before a sentence that are likely to be shown with it
EASY_SENTENCE = {"child": 20, "teen": 40, "adult": 70}  # words


class Selection:
    def __init__(self, book: Book, request: Request, size: int) -> None:
        self.book = book
        self.request = request
        self.scenes: list[Scene] = []
        self.held_back: set[int] = set()
        self.subjects: set[str | None] = set()
        self.by_chapter: dict[int, list[Scene]] = {chapter: [] for chapter in request.chapters}
        self.crowds: Counter[int] = Counter()
        self.kinds: Counter[str] = Counter()
        spans = [book.chapters[chapter - 1].span for chapter in request.chapters]
        before = [0, *accumulate(span.end - span.start for span in spans)]
        self.skipped = {c: span.start - read for c, span, read in zip(request.chapters, spans, before, strict=False)}
        self.stretch = max(before[-1] / max(size, 1), 1)

    def take(self, moments: Iterable[Moment], count: int) -> int:
        """Add the best `count` of `moments`, or as many as will do. Returns how many that was."""
        if count <= 0:
            return 0
        merits = [(self._merit(moment), moment) for moment in moments]
        queue = [(self._cost(moment) - merit, order) for order, (merit, moment) in enumerate(merits)]
        heapq.heapify(queue)
        taken = 0
        while queue and taken < count:
            rank, order = heapq.heappop(queue)
            merit, moment = merits[order]
            # Costs only rise, so a moment need be ranked again only when it reaches the top.
            if (now := self._cost(moment) - merit) > rank:
                heapq.heappush(queue, (now, order))
            else:
                taken += self._admit(moment)
        return taken

    def _merit(self, moment: Moment) -> float:
        text, level = self.book.text, self.request.level
        merit = moment.strength - 0.01 * max(length(text, moment.sentence) - EASY_SENTENCE[level], 0)
        if level == "child":
            start = max(moment.sentence.start - CONTEXT, self.book.chapters[moment.chapter - 1].span.start)
            shown = text[start : moment.sentence.end]
            merit -= 0.08 * len(hard_words(shown, level)) + 0.5 * is_sensitive(shown)
        if self.request.seed:
            merit += CHANCE * Random(f"{self.request.seed} {moment.sentence.start}").random()
        return merit

    def _cost(self, moment: Moment) -> float:
        near = self.by_chapter[moment.chapter]
        at = bisect(near, moment.sentence, key=lambda scene: scene.moment.sentence)
        shown = any(scene.passage.holds(moment.sentence) for scene in near[max(at - 1, 0) : at + 1])
        crowd = 0 if self.request.per_chapter else self.crowds[self._stretch(moment)]
        kind = 0 if moment.figure else self.kinds[moment.kind] / (1 + len(self.scenes) // 20)
        return CROWDING * crowd + NEIGHBOURING[self.request.about] * shown + SAME_KIND * kind

    def _stretch(self, moment: Moment) -> int:
        return int((moment.sentence.start - self.skipped[moment.chapter]) / self.stretch)

    def _admit(self, moment: Moment) -> bool:
        book, near = self.book, self.by_chapter[moment.chapter]
        if moment.subject in self.subjects or any(scene.moment.sentence == moment.sentence for scene in near):
            return False
        if self.request.exclude and not self.request.exclude.isdisjoint(moment.ids_here(book)):
            return False
        scene = scene_of(book, moment)
        if quotable(book.text, scene.moment.quote) is None:
            return False
        if not self.request.include_slurs and scene.has_slur(book.text):
            self.held_back.add(moment.sentence.start)
            return False
        self.scenes.append(scene)
        near.insert(bisect(near, moment.sentence, key=lambda scene: scene.moment.sentence), scene)
        self.subjects |= {moment.subject} - {None}
        self.crowds[self._stretch(moment)] += 1
        self.kinds[moment.kind] += 1
        return True
