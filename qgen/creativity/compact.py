"""The shipped model for answers, which marks filler and rates an answer without it."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain, compress

import numpy as np

from qgen import settings
from qgen.creativity.answers import Answer, Flag
from qgen.creativity.batching import equal_lengths
from qgen.creativity.phrasing import framed, own_words, plain_fault
from qgen.creativity.profile import FILLER, OFF_TASK, RATING, UNPADDED, Profile
from qgen.figures.encoder import Encoder

BATCH = 512  # word pieces
# These are log odds, chosen on stems and filler that were left out of training.
NO_ATTEMPT = 0.0
PADDED = 0.0  # an answer with a word above this is padded
DOUBTFUL = -5.0  # and then its words above this earn nothing
SURELY_PADDED = 4.0
FILLER_COST = 0.4  # points of score, once sure; it covers filler that is missed beside filler that is found


@dataclass(frozen=True, slots=True)
class Compact:
    """An int8 network whose scales are fixed, so that a batch has no effect on its members."""

    profile: Profile
    encoder: Encoder

    def estimate(self, answers: Sequence[Answer]) -> tuple[np.ndarray, list[Flag | None]]:
        """Each answer's rating and flag. A padded one is read again without its filler, and the least rating stands."""
        outputs = self.read(answers)
        means = np.array([pieces.mean(0, float) for pieces in outputs])
        suspects = (at for at, pieces in enumerate(outputs) if pieces[:, FILLER].max() > PADDED)
        marks = {at: self.by_word(answers[at], outputs[at][:, FILLER]) for at in suspects}
        cores = {at: core(answers[at], odds) for at, odds in marks.items() if len(odds) > 1 and odds.max() > PADDED}
        for (at, answer), pieces in zip(cores.items(), self.read(list(cores.values())), strict=True):
            again = pieces.mean(0, float)
            least = min(*means[at, [RATING, UNPADDED]], *again[[RATING, UNPADDED]])
            if plain_fault(answer) or again[OFF_TASK] > NO_ATTEMPT:
                least = min(least, self.profile.floor)
            means[at, RATING] = least - np.interp(marks[at].max(), (PADDED, SURELY_PADDED), (0, FILLER_COST))
        return means[:, RATING], [
            "off_task" if odds > NO_ATTEMPT else "padded" if at in cores else None
            for at, odds in enumerate(means[:, OFF_TASK])
        ]

    def text(self, answer: Answer) -> str:
        return framed(self.profile.frame, answer.prompt, own_words(answer))

    def read(self, answers: Sequence[Answer]) -> list[np.ndarray]:
        """The outputs for each piece of each answer."""
        rows = [encoding.ids for encoding in self.encoder.tokenizer.encode_batch_fast(list(map(self.text, answers)))]
        batches = list(equal_lengths(rows, BATCH))
        with ThreadPoolExecutor(settings.cores()) as pool:
            results = pool.map(lambda batch: self.encoder.run([rows[at] for at in batch]), batches)
            found = dict(zip(chain.from_iterable(batches), chain.from_iterable(results), strict=True))
        return [found[at] for at in range(len(rows))]

    def by_word(self, answer: Answer, values: np.ndarray) -> np.ndarray:
        """The mean of the pieces' `values` for each own word of an answer. A word that is not read has the least."""
        text, count = self.text(answer), len(own_words(answer).split())
        lead = text.count(" ") + 1 - count
        places = np.array(
            [text.count(" ", 0, start) - lead for start, _ in self.encoder.tokenizer.encode(text).offsets]
        )
        return np.array([values[own].mean() if (own := places == at).any() else values.min() for at in range(count)])


def core(answer: Answer, odds: np.ndarray) -> Answer:
    """`answer` without the words whose `odds` of being filler are high. The least doubtful always stay."""
    return Answer(answer.prompt, " ".join(compress(own_words(answer).split(), odds < max(DOUBTFUL, odds.min() + 0.5))))
