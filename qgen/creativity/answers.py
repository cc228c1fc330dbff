"""An answer to a prompt, and what it scored."""

from dataclasses import dataclass
from typing import Literal

Flag = Literal["blank", "off_task", "repeats_prompt", "long", "padded"]
MOST_ANSWERS = 200_000
LONGEST_ANSWER = 10_000  # characters, and a prompt's limit too


@dataclass(frozen=True, slots=True)
class Answer:
    prompt: str
    response: str


@dataclass(frozen=True, slots=True)
class Score:
    """A rating on the scale of the model's training data, and its 80% interval. A blank answer has neither."""

    creativity: float | None
    creativity_low: float | None
    creativity_high: float | None
    flag: Flag | None
    words: int
