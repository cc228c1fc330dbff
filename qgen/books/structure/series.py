"""Finding the numbered series that divides a book into chapters.

Any line can look like a heading. Real ones count upwards, look alike, and between them cover the book.
"""

from collections import defaultdict
from itertools import pairwise
from statistics import median

from qgen.books.document import PLAIN
from qgen.books.structure.body import Body
from qgen.books.structure.counting import BARE, WORDED, Mark, best_chain, follows_part, marks, renumbered, runs

# The kinds of division that make chapters, best first. Letters compete with bare numerals.
PREFERENCE = (("chapter",), ("act",), ("canto",), ("letter", ""), ("scene",), ("part",))
LEAST_COVER = 0.4
LONG_RUN = 10  # so many sections under one heading are chapters, not the sections of one


def chapter_series(body: Body) -> list[Mark]:
    """The headings of the book's chapters, or none if they are not numbered."""
    for kinds in PREFERENCE:
        rivals = [series for kind in kinds for series in candidates(body, kind) if is_sound(body, series)]
        if rivals:
            merits = [cover(body, series) * (1 - 3 * faults(body, series) / len(series)) for series in rivals]
            return max((s for s, merit in zip(rivals, merits, strict=True) if merit > max(merits) - 0.05), key=len)
    return []


def opening_chapters(body: Body) -> list[Mark]:
    """The chapter headings of an extract that starts with one, however few or uneven they are."""
    found = worded_series(body, marks(body, [at for at, each in body.numbered.items() if each.kind == "chapter"]))
    return found if found and body.words(0, found[0].index) < 100 else []


def candidates(body: Body, kind: str) -> list[list[Mark]]:
    """The ways in which the headings of one kind might be read as a series."""
    found = {at: each for at, each in body.numbered.items() if each.kind == kind}
    if kind:
        by_word = defaultdict(list)
        for at, each in found.items():
            # "ACT I. SCENE 2" does not begin an act.
            if not (kind == "act" and each.title.lower().startswith("sc") and not is_first_scene(each.title)):
                by_word[each.word.lower()[:3] if kind == "part" else ""].append(at)
        return [worded_series(body, without_contents(body, marks(body, group))) for group in by_word.values()]
    groups: dict[tuple[str, bool | None], list[int]] = defaultdict(list)
    for at, each in found.items():
        groups[each.style, None].append(at)
        groups[each.style, bool(each.title)].append(at)
    rivals = []
    for group in dict.fromkeys(map(tuple, groups.values())):
        for rank in sorted({body.rank(at) for at in group}):
            kept = without_contents(body, marks(body, [at for at in group if body.rank(at) >= rank]))
            rivals.append(best_chain(body, kept, [1 + body.rank(mark.index) / 100 for mark in kept], BARE))
    return rivals


def is_first_scene(title: str) -> bool:
    return title.lower().replace(".", " ").replace(":", " ").split()[1:2] in ([], ["i"], ["1"], ["one"], ["prima"])


def without_contents(body: Body, series: list[Mark]) -> list[Mark]:
    """A contents list repeats the headings with next to nothing between them. So do a poem's numbered stanzas."""
    stretches: list[list[Mark]] = []
    for mark in series:
        if not stretches or mark.number <= stretches[-1][-1].number:
            stretches.append([])
        stretches[-1].append(mark)
    places = [mark.index for mark in series]
    sizes = dict(zip(places, body.sizes(places), strict=True))
    usual = weighted_median(list(sizes.values()))
    kept = []
    for stretch in stretches:
        # What follows a list's last entry may be a whole preface.
        inner = [sizes[mark.index] for mark in stretch[:-1] or stretch]
        if median(inner) > min(250, usual / 8) or sum(inner) >= 0.15 * body.words():
            kept += stretch
    return kept


def weighted_median(sizes: list[int]) -> int:
    """The size of the section in which a typical word lies."""
    remaining = sum(sizes) / 2
    for size in sorted(sizes):
        if (remaining := remaining - size) <= 0:
            return size
    return 0


def worded_series(body: Body, found: list[Mark]) -> list[Mark]:
    """Headings such as "Chapter 5". One that looks unlike the others counts only where it fills a gap."""

    def look(mark: Mark) -> tuple[bool, str]:
        return body.rank(mark.index) > PLAIN, body.numbered[mark.index].style

    alike = defaultdict(list)
    for mark in found:
        alike[look(mark)].append(mark)
    chains = [best_chain(body, group, [1.0] * len(group), WORDED) for group in alike.values()]
    if not any(chains):
        return []
    model = max(
        filter(None, chains), key=lambda chain: cover(body, chain) * (3 if look(chain[0])[0] else 1) * len(chain)
    )
    stands_out, style = look(model[0])
    word = body.numbered[model[len(model) // 2].index].word

    def weight(mark: Mark) -> float:
        same_style = look(mark)[1] == style
        if look(mark)[0] >= stands_out:
            return (1 if same_style else 0.7) + body.rank(mark.index) / 1000
        return 0.1 if same_style and body.numbered[mark.index].word == word else -0.05

    chain = best_chain(body, found, [weight(mark) for mark in found], WORDED)
    return renumbered(with_misprints(body, chain, alike[True, style] if stands_out else []))


def with_misprints(body: Body, chain: list[Mark], lookalikes: list[Mark]) -> list[Mark]:
    """Restore real headings whose numbers are out of order."""
    chosen = set(chain)
    merged = sorted(chosen.union(lookalikes), key=lambda mark: mark.index)
    restored = merged[:1] if merged and merged[0] in chosen else []
    for at, mark in enumerate(merged[1:], 1):
        if mark in chosen:
            restored.append(mark)
        elif restored and at + 1 < len(merged) and "continued" not in body.blocks[mark.index].text.lower():
            before, after = restored[-1], merged[at + 1]
            if min(body.sizes([before.index, mark.index, after.index])[:2]) > 200:
                restored.append(mark)
    return restored


def cover(body: Body, series: list[Mark]) -> float:
    """The share of the book under these headings. A section far longer than the rest is mostly something else."""
    sizes = body.sizes([mark.index for mark in series])
    longest = max(6 * median(sizes[:-1] or sizes), 1000 if median(sizes) else 0)
    return sum(min(size, longest) + 1 for size in sizes) / body.words()


def is_sound(body: Body, series: list[Mark]) -> bool:
    if len(series) < 2 or cover(body, series) < LEAST_COVER:
        return False
    worded = body.numbered[series[0].index].kind
    counting = sum(b.number == a.number + 1 for a, b in pairwise(series))
    return bool(worded) or (2 * counting >= len(series) - 1 and (len(series) > 2 or series[0].number == 1))


def faults(body: Body, series: list[Mark]) -> int:
    """How often the series skips a number, or starts again for no reason that shows."""
    stretches = runs(series)
    restarts = sum(len(run) < LONG_RUN and not follows_part(body, after[0].index) for run, after in pairwise(stretches))
    return restarts + sum(b.number != a.number + 1 for run in stretches for a, b in pairwise(run))
