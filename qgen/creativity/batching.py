"""Batches that need no padding, so that no text's result depends on the others."""

from collections.abc import Iterator, Sequence
from itertools import groupby


def equal_lengths(rows: Sequence[Sequence[int]], pieces: int) -> Iterator[list[int]]:
    """Indexes into `rows`, in batches of one length and about `pieces` word pieces."""
    for length, group in groupby(sorted(range(len(rows)), key=lambda at: len(rows[at])), lambda at: len(rows[at])):
        members, size = list(group), max(1, pieces // length)
        for first in range(0, len(members), size):
            yield members[first : first + size]
