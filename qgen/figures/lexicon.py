"""What is known of words out of context: norms, WordNet facts, vectors and company."""

from functools import cache
from pathlib import Path

import numpy as np

from qgen import settings

UNKNOWN = 0  # the row of a word that is not listed


class Lexicon:
    def __init__(self, path: Path) -> None:
        with np.load(path) as tables:
            self.rows = {word: row for row, word in enumerate(tables["words"].tobytes().decode().split("\n"))}
            self.norms = tables["norms"]  # concreteness, imageability, valence, arousal, familiarity
            self.senses = tables["senses"]
            self.fields = tables["fields"]  # the group of WordNet lexicographer files of the commonest sense
            self.ancestors = tables["ancestors"]  # that sense's hypernyms from the top, padded with 0
            self.vectors = tables["vectors"]
            self.counts = tables["counts"]
            self.company, self.company_counts = tables["company"], tables["company_counts"]

    def row(self, word: str) -> int:
        word = word.lower()
        return self.rows.get(word) or self.rows.get(word.rpartition("-")[2], UNKNOWN)

    def together(self, one: int, other: int) -> int:
        """How often two words stand within a few words of each other; 0 for less than twice."""
        key = np.uint32(min(one, other) << 16 | max(one, other))
        at = min(int(self.company.searchsorted(key)), len(self.company) - 1)
        return int(self.company_counts[at]) if self.company[at] == key else 0


@cache
def lexicon() -> Lexicon:
    return Lexicon(settings.WEIGHTS / "novelty/lexicon.npz")
