"""The headings around numbered chapters: parts, prefaces, epilogues, notes and other stories.

Between two chapters that follow each other, a line that looks like one of these is nearly always part of the story.
So most are believed only at a seam: before the first chapter, after the last, or where the numbering starts again.
"""

from bisect import bisect
from collections import Counter
from statistics import median_low

from qgen.books.document import PLAIN, SPACED
from qgen.books.headings import Role, is_prose
from qgen.books.structure.body import Body, Heading

PART_PAGE = 150  # words; no more than this stands between a part's heading and its first chapter


class Surroundings:
    def __init__(self, body: Body, chapters: list[Heading]) -> None:
        self.body = body
        self.chapters = chapters
        self.starts = [chapter.start for chapter in chapters]
        self.taken = {at for chapter in chapters for at in range(chapter.start, chapter.end)}
        self.usual_rank = median_low(map(body.rank, self.starts))

    def headings(self, listed: list[int]) -> list[Heading]:
        """`listed` are the headings that the contents list names."""
        body = self.body
        titles = self.peer_titles() | {at for at in listed if at not in body.numbered and self.stands_out(at)}
        places = sorted((titles | body.named.keys() | body.numbered.keys()) - self.taken)
        return [
            body.heading(at, role, body.numbered[at].number if role is Role.PART else None)
            for at in places
            if (role := self.role(at, at in titles))
        ]

    def role(self, index: int, is_peer: bool) -> Role | None:
        found = self.body.numbered.get(index)
        if found and found.kind == "part":
            return Role.PART if self.is_part(index) else None
        if index in self.body.named:
            return self.body.named[index] if self.is_named_section(index) else None
        tops_chapter = self.next_chapter(index) == index + 1 and self.body.rank(index) >= max(self.usual_rank, SPACED)
        if found and tops_chapter:
            return Role.PART
        return Role.TITLE if is_peer and (tops_chapter or self.is_at_seam(index)) else None

    def peer_titles(self) -> set[int]:
        """The titles that stand out as much as a chapter's heading, and more than those inside chapters."""
        body = self.body
        inside = [at for at in body.titles if not (self.is_at_seam(at) or {at, at + 1} & self.taken)]
        common = [rank for rank, count in Counter(map(body.rank, inside)).items() if count > 2]
        least = max(SPACED, self.usual_rank, max(common, default=0) + 1)
        return {at for at in body.titles if body.rank(at) >= (SPACED if at < self.starts[0] else least)}

    def is_part(self, index: int) -> bool:
        is_raised = self.body.rank(index) > PLAIN
        chapter = self.next_chapter(index)
        if chapter is not None and self.body.words(index + 1, chapter) <= PART_PAGE:
            return is_raised or not any(is_prose(block.text) for block in self.body.blocks[index + 1 : chapter])
        return is_raised and index > self.starts[0] and self.is_at_seam(index)

    def is_named_section(self, index: int) -> bool:
        text = self.body.blocks[index].text.lower().rstrip(".:")
        fits_anywhere = self.body.rank(index) > PLAIN and ("interlude" in text or text.endswith("notes"))
        return index < self.starts[0] or fits_anywhere or (self.stands_out(index) and self.is_at_seam(index))

    def stands_out(self, index: int) -> bool:
        return self.body.rank(index) >= min(self.usual_rank, SPACED)

    def next_chapter(self, index: int) -> int | None:
        after = bisect(self.starts, index)
        return self.starts[after] if after < len(self.starts) else None

    def is_at_seam(self, index: int) -> bool:
        after = bisect(self.starts, index)
        return after in (0, len(self.starts)) or self.chapters[after].number == 1
