"""The second look: a larger transformer reads one shortlisted sentence, and marks out its figure."""

from dataclasses import dataclass

import numpy as np

from qgen import settings
from qgen.books.book import Span
from qgen.figures import heads
from qgen.figures.encoder import Encoder, encoder_in
from qgen.figures.figure import Parse

NEVER = -20.0  # log odds


def judge() -> Encoder:
    return encoder_in(settings.WEIGHTS / "judge")


@dataclass(frozen=True, slots=True)
class Look:
    """A model's scores for the word pieces of one sentence."""

    scores: np.ndarray
    starts: np.ndarray  # where each piece begins in the book's text; -1 for the marks at either end

    @property
    def live(self) -> float:
        return float(heads.probability(heads.pooled(self.scores))[1])


def look(model: Encoder, text: str, sentence: Span) -> Look:
    """Each sentence is run alone, so that its scores never depend on what else was asked for."""
    (encoding,) = model.encode([sentence.of(text)])
    windows = [encoding, *encoding.overflowing]
    starts = [sentence.start + start if end > start else -1 for window in windows for start, end in window.offsets]
    scores, fresh = np.concatenate(model.run([window.ids for window in windows])), np.array(starts)
    # Windows overlap: keep the first reading of each piece.
    keep = (fresh >= np.maximum.accumulate(fresh)) | (np.arange(len(fresh)) == 0)
    return Look(scores[keep], fresh[keep])


class View:
    """A look at a sentence, word by word of its parse."""

    def __init__(self, seen: Look, parse: Parse) -> None:
        self.scores = seen.scores
        self.owner = np.searchsorted([word.span.start for word in parse.words], seen.starts, side="right") - 1
        self.words = len(parse.words)
        # The last row takes the pieces that belong to no word.
        grades = np.full((self.words + 1, 3), NEVER)
        np.logaddexp.at(grades, self.owner, seen.scores[:, heads.GRADES])
        self.grades = grades[:-1]

    def piece(self, word: int) -> int:
        """The piece by which `word` carries its image."""
        return int(np.where(self.owner == word, self.scores[:, 0], -np.inf).argmax())

    def kinds(self, vehicle: int) -> np.ndarray:
        return softmax(self.scores[self.piece(vehicle), heads.KINDS])

    def point(self, vehicle: int, pointer: int) -> np.ndarray:
        """The probability of each word as the pointer's target and, last, of no word."""
        (logits,) = heads.point(self.scores[None], 0, self.piece(vehicle), np.arange(len(self.scores)), pointer)
        return np.bincount(self.owner % (self.words + 1), softmax(logits), self.words + 1)


def softmax(logits: np.ndarray) -> np.ndarray:
    odds = np.exp(logits - logits.max())
    return odds / odds.sum()
