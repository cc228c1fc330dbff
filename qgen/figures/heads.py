"""What the scores of the scanner and the judge mean. Training and inference share this layout.

Each word piece is scored as the vehicle of a figure. The scanner gives only its grades. The judge also gives the
figure's kind, and points from the vehicle to the topic (the first piece, if there is none) and to the quote's ends.
"""

from typing import Any

import numpy as np

from qgen.figures.figure import Kind

GRADES = slice(0, 3)  # log odds of at least stock, at least live, and striking
KINDS = slice(3, 6)
KIND_NAMES: tuple[Kind, ...] = ("metaphor", "simile", "personification")
TOPIC, QUOTE_START, QUOTE_END = POINTERS = range(3)
KEY = 32  # the size of a pointer's query, and of its key
REACH = 24  # a pointer also scores each distance up to this many pieces either way
POINTER = 2 * KEY + 2 * REACH + 1
WIDTH = KINDS.stop + len(POINTERS) * POINTER


def point(scores: Any, rows: Any, vehicles: Any, pieces: Any, pointer: int) -> Any:
    """The logit of each piece as the target of `pointer`, from one vehicle in each row of a batch, in NumPy or torch.

    `rows` and `vehicles` are columns, or plain numbers; `pieces` counts along a row.
    """
    own = scores[..., KINDS.stop + pointer * POINTER :][..., :POINTER]
    agreement = (own[..., KEY : 2 * KEY] * own[rows, vehicles, :KEY]).sum(-1) / KEY**0.5
    return agreement + own[rows, vehicles, 2 * KEY + REACH + (pieces - vehicles).clip(-REACH, REACH)]


def pooled(scores: np.ndarray) -> np.ndarray:
    """The log odds of each grade for a run of pieces, whichever of them is the vehicle."""
    return np.logaddexp.reduce(scores[:, GRADES], axis=0)


def probability(log_odds: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))
