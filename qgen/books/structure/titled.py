"""The headings of a book whose stories, poems or chapters have titles but no numbers."""

from collections import Counter
from collections.abc import Container
from dataclasses import replace
from statistics import median_low

from qgen.books.document import PLAIN, SPACED, STYLED
from qgen.books.headings import Role, is_title, letters
from qgen.books.structure.body import Body, Heading

LARGEST_SHARE = 0.85  # of the story, for one section of a book that is really divided


def division(body: Body, listed: list[int]) -> list[int]:
    """The indices of the titles that divide the book, or none if it is all one story."""
    return from_contents(body, listed) or from_ranks(body)


def titled_headings(body: Body, starts: list[int]) -> list[Heading]:
    least = min(median_low(map(body.rank, starts)), SPACED) if starts else PLAIN
    named = [at for at in body.named if body.rank(at) >= least or body.named[at] is Role.LISTING]
    # One story still needs the heading that parts it from a preface.
    starts = starts or [at for at in body.titles if body.rank(at) > PLAIN]
    parts = [at for at, found in body.numbered.items() if found.kind == "part" and body.rank(at) >= max(least, SPACED)]
    roles = dict.fromkeys(starts, Role.TITLE) | dict.fromkeys(parts, Role.PART) | {at: body.named[at] for at in named}
    return [with_subtitle(body, body.heading(at, roles[at]), roles) for at in sorted(roles)]


def from_contents(body: Body, listed: list[int]) -> list[int]:
    if not listed:
        return []
    usual = min(median_low(map(body.rank, listed)), SPACED)
    capitals = 3 * sum(body.blocks[at].text.isupper() for at in listed) > 2 * len(listed)
    starts = [
        at for at in listed if body.rank(at) > PLAIN or (usual == PLAIN and body.blocks[at].text.isupper() >= capitals)
    ]
    sizes = story_sizes(body, starts)
    is_whole = divides(body, starts, 2) and sizes[-1] < 3 * max(sizes[:-1])
    return starts if is_whole and not are_parts(body, starts, sorted({*starts, *body.titles})) else []


def from_ranks(body: Body) -> list[int]:
    """The highest rank of title that divides the book, unless those titles only group the next rank."""
    # The name above each speech of a play, or under each letter, comes again and again.
    counts = Counter(letters(body.blocks[at].text) for at in body.titles)
    titles = [at for at in body.titles if counts[letters(body.blocks[at].text)] < 4 or body.rank(at) > SPACED]
    chosen: list[int] = []
    for rank in sorted({body.rank(at) for at in titles}, reverse=True):
        starts = [at for at in titles if body.rank(at) >= rank]
        if chosen:
            if rank < STYLED or not are_parts(body, chosen, starts):
                break
            chosen = starts
        elif divides(body, starts, 2 if rank > PLAIN else 3) and (rank > SPACED or opens_with_one(body, starts)):
            chosen = starts
    return chosen


def story_sizes(body: Body, starts: list[int]) -> list[int]:
    """The sizes of the sections that are more than a title page or a preface."""
    apparatus = {at for at, role in body.named.items() if role is not Role.FRAME and body.rank(at) > PLAIN}
    bounds = sorted({*starts, *apparatus})
    sizes = [size for at, size in zip(bounds, body.sizes(bounds), strict=True) if at not in apparatus]
    least = min(30, max(sizes, default=0) / 10)
    return [size for size in sizes if size > least]


def divides(body: Body, starts: list[int], fewest: int) -> bool:
    sizes = story_sizes(body, starts)
    untitled = body.words(0, min(starts[0], *body.named, len(body))) if starts else 0
    return len(sizes) >= fewest and max(*sizes, untitled) <= LARGEST_SHARE * (sum(sizes) + untitled)


def opens_with_one(body: Body, starts: list[int]) -> bool:
    """Titles that hardly stand out are believed only if the story starts with one, and few of them are crowded."""
    sizes = body.sizes(starts)
    crowded = sum(size < 10 for at, size in zip(starts, sizes, strict=True) if body.words(0, at) > 300)
    return body.words(0, min(starts[0], *body.named, len(body))) < 100 and 3 * crowded < len(starts)


def are_parts(body: Body, upper: list[int], both: list[int]) -> bool:
    sizes = dict(zip(both, body.sizes(both), strict=True))
    filled = [at for at, size in zip(upper, body.sizes(upper), strict=True) if size > 100 and at not in body.named]
    topping = sum(sizes[at] < 10 for at in filled)
    return 3 * topping > 2 * len(filled) and len(story_sizes(body, both)) >= 2 * len(filled)


def with_subtitle(body: Body, heading: Heading, chosen: Container[int]) -> Heading:
    after = heading.end
    if heading.role is not Role.TITLE or after + 1 >= len(body) or after in chosen or after in body.numbered:
        return heading
    text = body.blocks[after].text
    if not is_title(text) or "\n" in text or not (body.rank(after) > PLAIN or text.isupper()):
        return heading
    return replace(heading, end=after + 1, text=f"{heading.text.rstrip('.:')}: {text}")
