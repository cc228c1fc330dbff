"""Picking, from lines that carry numbers, the chain that best counts upwards."""

from dataclasses import dataclass

from qgen.books.document import PLAIN
from qgen.books.headings import Role
from qgen.books.numerals import LAST
from qgen.books.structure.body import Body


@dataclass(frozen=True, slots=True)
class Mark:
    """A block that may be a numbered heading."""

    index: int
    number: int


@dataclass(frozen=True, slots=True)
class Costs:
    """What each break in the counting costs, where a heading that looks right earns 1."""

    late_start: float
    restart: float
    skip: float
    jump: float


WORDED = Costs(late_start=0.3, restart=0.6, skip=0.3, jump=0.6)
BARE = Costs(late_start=1.5, restart=1.1, skip=0.8, jump=4)


def marks(body: Body, indices: list[int]) -> list[Mark]:
    found: list[Mark] = []
    for index in indices:
        number = body.numbered[index].number
        found.append(Mark(index, found[-1].number + 1 if number == LAST and found else number))
    return found


def runs(series: list[Mark]) -> list[list[Mark]]:
    """The series, cut wherever it starts again."""
    found: list[list[Mark]] = []
    for mark in series:
        if not found or mark.number <= min(1, found[-1][-1].number):
            found.append([])
        found[-1].append(mark)
    return found


def renumbered(series: list[Mark]) -> list[Mark]:
    """A heading between chapters 25 and 27 is chapter 26, whatever it says."""
    between = [
        Mark(mark.index, before.number + 1) if after.number == before.number + 2 else mark
        for before, mark, after in zip(series, series[1:], series[2:], strict=False)
    ]
    return [series[0], *between, series[-1]] if between else series


def best_chain(body: Body, found: list[Mark], weights: list[float], costs: Costs) -> list[Mark]:
    """The subsequence that earns most, found in one pass by keeping the best chain that ends at each number."""
    ending: dict[int, tuple[float, int]] = {}
    best = (0.0, -1)
    previous = []
    for at, (mark, weight) in enumerate(zip(found, weights, strict=True)):
        options = [(0.0 if mark.number <= 1 else -costs.late_start, -1)]
        for step in (1, 2, 3):
            if link := ending.get(mark.number - step):
                options.append((link[0] - costs.skip * (step - 1), link[1]))
        if best[1] >= 0:
            if mark.number == 1 and follows_part(body, mark.index):
                options.append((best[0] - 0.01, best[1]))
            elif found[best[1]].number != mark.number:
                options.append((best[0] - (costs.restart if mark.number == 1 else costs.jump), best[1]))
        score, before = max(options)
        previous.append(before)
        ending[mark.number] = max(ending.get(mark.number, (-9.0, -1)), (score + weight, at))
        best = max(best, (score + weight, at))
    chain, at = [], best[1]
    while at >= 0:
        chain.append(found[at])
        at = previous[at]
    return chain[::-1]


def follows_part(body: Body, index: int) -> bool:
    return any(
        (at in body.numbered and body.numbered[at].kind == "part") or body.named.get(at) is Role.FRAME
        for at in range(max(index - 6, 0), index)
        if body.words(at + 1, index) < 150 and (body.rank(at) > PLAIN or body.rank(index) > PLAIN or index - at < 3)
    )
