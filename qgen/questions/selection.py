"""Picks the moments of a set: the strongest, spread over the chapters, with nothing twice."""

import heapq
from bisect import bisect, insort
from collections import Counter, defaultdict
from collections.abc import Sequence
from math import inf
from random import Random

from qgen.books.book import Book
from qgen.questions.drawbacks import SERIOUS, drawbacks
from qgen.questions.moments import Moment
from qgen.questions.pool import Choice
from qgen.questions.question import Request
from qgen.questions.setting import Scene, scene_of

# All on the scale of a figure's novelty, where a stock figure is 1 and a live one 2.
CROWDING = {"figures": 0.15, "story": 0.15, "all": 0.3}  # for each question already in the same stretch of the book
NEIGHBOURING = {"figures": 0.25, "story": 0.8, "all": 0.8}  # for lying in a passage that is already shown
FLAWED = {"figures": 0, "story": 0.12, "all": 0.12}  # for each drawback
SAME_KIND = 0.12  # for each story question already of that kind
SAME_PLACE = 0.2  # and for a chapter's end, more again for each that is asked about
CHANCE = 0.35  # the most that a seed other than 0 adds


class Selection:
    def __init__(self, book: Book, request: Request, size: int) -> None:
        self.book, self.request, self.size = book, request, size
        self.random = Random(str(request.seed))
        self.scenes: list[Scene] = []
        self.held_back: set[int] = set()
        self.subjects: set[str] = set()
        self.by_chapter: defaultdict[int, list[Scene]] = defaultdict(list)
        self.crowds: Counter[int] = Counter()
        self.kinds: Counter[str] = Counter()
        self.themes: Counter[str | None] = Counter()
        self.most_on_a_theme = max(2, size // 5)  # chapters' ends, or one person's feelings

    def take(self, choices: Sequence[Choice], count: int, least: float = -inf, choosy: bool = False) -> int:
        """Add the best `count` of `choices`, or as many as are worth `least`. Returns how many that was.

        If `choosy`, none is taken that has serious drawbacks, or whose passage is already partly shown.
        """
        if count <= 0:
            return 0
        chance = CHANCE if self.request.seed else 0
        merits = [choice.merit + chance * self.random.random() for choice in choices]
        queue = [(-merit, order) for order, merit in enumerate(merits) if choices[order].merit >= least]
        heapq.heapify(queue)
        taken = 0
        while queue and taken < count:
            rank, order = heapq.heappop(queue)
            choice = choices[order]
            scene = scene_of(self.book, choice.moment)
            # Costs only rise, so they need be worked out only for a choice that reaches the top.
            if (now := self._cost(choice, scene) - merits[order]) > rank:
                heapq.heappush(queue, (now, order))
            elif choice.merit - self._flaws(scene) >= least and self._admit(scene, choosy):
                self.crowds[int(choice.place * self.size)] += 1
                taken += 1
        return taken

    def _cost(self, choice: Choice, scene: Scene) -> float:
        moment, about = choice.moment, self.request.about
        shown = self._overlaps(scene)
        crowd = 0 if self.request.per_chapter else self.crowds[int(choice.place * self.size)]
        kind = 0 if moment.figure else self._repeats(moment.kind)
        return CROWDING[about] * crowd + NEIGHBOURING[about] * shown + SAME_KIND * kind + self._flaws(scene)

    def _overlaps(self, scene: Scene) -> bool:
        near, passage = self.by_chapter[scene.moment.chapter], scene.passage
        if not near:
            return False
        at = bisect(near, _start(scene), key=_start)
        return any(
            s.passage.start < passage.end and passage.start < s.passage.end for s in near[max(at - 1, 0) : at + 1]
        )

    def _flaws(self, scene: Scene) -> float:
        """What makes a question worse in itself, wherever in the set it stands."""
        ends = self._repeats("chapter_end") if scene.moment.kind == "chapter_end" else 0
        return FLAWED[self.request.about] * self._drawbacks(scene) + SAME_PLACE * ends

    def _repeats(self, kind: str) -> float:
        """How many questions are of a kind already, for each twenty of the set."""
        return self.kinds[kind] / (1 + len(self.scenes) // 20)

    def _drawbacks(self, scene: Scene) -> float:
        return drawbacks(self.book, scene, self.request.level)

    def _admit(self, scene: Scene, choosy: bool) -> bool:
        moment = scene.moment
        near = self.by_chapter[moment.chapter]
        if moment.subject in self.subjects or moment.sentence.start in map(_start, near):
            return False
        if (theme := _theme(moment)) and self.themes[theme] >= self.most_on_a_theme:
            return False
        if self.request.exclude and not self.request.exclude.isdisjoint(moment.ids_here(self.book)):
            return False
        # A sentence's figure, or its link to an earlier one, may be worth showing a passage twice.
        apart = choosy or not (moment.figure or moment.earlier)
        if scene.quote is None or (apart and self._overlaps(scene)) or (choosy and self._drawbacks(scene) > SERIOUS):
            return False
        if scene.has_slur and not self.request.include_slurs:
            self.held_back.add(moment.sentence.start)
            return False
        self.scenes.append(scene)
        insort(near, scene, key=_start)
        self.subjects.update(filter(None, [moment.subject]))
        self.kinds[moment.kind] += 1
        self.themes[_theme(moment)] += 1
        return True


def _theme(moment: Moment) -> str | None:
    return {"chapter_end": moment.kind, "turn": moment.slots.get("TOPIC")}.get(moment.kind)


def _start(scene: Scene) -> int:
    return scene.moment.sentence.start
