"""Answers that should earn nothing: padded ones, and strays that make no attempt."""

import math
import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from qgen.creativity.answers import Answer
from qgen.creativity.phrasing import FUNCTION_WORDS, plain, words
from qgen.training.creativity.practice import Exercise, exercise, phrases
from qgen.training.labels import Labelled

# How many phrases go before, within and after an answer, and how often.
PLACES = {
    (0, 0, 1): 40,
    (0, 0, 2): 14,
    (0, 0, 4): 3,
    (1, 0, 0): 16,
    (2, 0, 0): 3,
    (1, 0, 1): 8,
    (0, 1, 0): 12,
    (0, 1, 1): 4,
}
KEY_ROWS = (
    "qwertyuiop",
    "asdfghjkl;",
    "zxcvbnm",
    "asdfjkl",
    "abcdefghijklmnopqrstuvwxyz",
    "asdf1234567890",
    "фывапролд",
    "一二大中日月",
)


@dataclass(frozen=True, slots=True)
class Remarks:
    """Bits of novels with no figure in them. They are too many to learn by heart, as a list of filler can be."""

    spoken: list[str]
    clauses: list[str]


def padded(item: Exercise, remarks: Remarks, chance: random.Random) -> Exercise:
    (places,) = chance.choices(list(PLACES), list(PLACES.values()))
    before, within, after = ([filler(item, remarks, chance) for _ in range(count)] for count in places)
    if before and chance.random() < 0.3:
        before[-1] = filled_in("openings", item, chance)
    if within and chance.random() < 0.6:
        within = chance.sample(phrases("intensifiers"), chance.choice([1, 1, 2]))
    said = item.response.split()
    cut = chance.randrange(1, len(said)) if len(said) > 1 else 0
    comma = chance.choice(["", "", "", "", ",", ",", ".", " -"])
    parts = [
        " ".join(before) + f"{comma} " * bool(before),
        "".join(f"{word} " for word in said[:cut]),
        "".join(f"{phrase} " for phrase in within),
        " ".join(said[cut:]),
        "".join(f"{comma} {phrase}" for phrase in after),
    ]
    ends = list(accumulate(map(len, parts), initial=0))
    spans = tuple(zip(ends[::2], ends[1::2], strict=True))
    return replace(item, response="".join(parts), filler=spans)


def filler(item: Exercise, remarks: Remarks, chance: random.Random) -> str:
    first, second = (phrase.split() for phrase in chance.sample(phrases("filler"), 2))
    kinds = {
        " ".join(first): 56,
        " ".join(first[: chance.randint(1, len(first))] + second[chance.randrange(len(second)) :]): 10,
        filled_in("restating", item, chance): 9,
        chance.choice(remarks.spoken): 4,
        chance.choice(remarks.clauses): 20,
        chance.choice(phrases("off-task")): 4,
        chance.choice(phrases("intensifiers")): 3,
        " ".join(chance.sample(sorted(FUNCTION_WORDS), chance.randint(2, 6))): 3,
        mashed_keys(chance): 2,
        word_salad(chance): 1,
    }
    return chance.choices(list(kinds), list(kinds.values()))[0]


def filled_in(name: str, item: Exercise, chance: random.Random) -> str:
    given = item.prompt.split() or ["it"]
    return chance.choice(phrases(name)).format(quality=given[0], thing=given[-1], answer=item.response)


def stray(prompt: str, remarks: Remarks, chance: random.Random) -> Exercise:
    kinds = {
        chance.choice(phrases("off-task")): 48,
        chance.choice(remarks.spoken): 24,
        mashed_keys(chance): 12,
        " ".join(chance.sample(phrases("filler"), chance.randint(2, 3))): 11,
        word_salad(chance): 5,
    }
    (response,) = chance.choices(list(kinds), list(kinds.values()))
    return replace(exercise(Answer(prompt, response), math.nan), off_task=True)


def mashed_keys(chance: random.Random) -> str:
    row = chance.choice(KEY_ROWS)
    keys = chance.sample(row, chance.randint(1, len(row)))
    return " ".join("".join(chance.choices(keys, k=chance.randint(4, 9))) for _ in range(chance.randint(1, 2)))


def word_salad(chance: random.Random) -> str:
    pool = words(" ".join(chance.sample(phrases("metaphors"), 3)))
    return " ".join(chance.choices([word for word in pool if word.isalpha() and len(word) > 3], k=chance.randint(5, 9)))


def remarks_in(sentences: Sequence[Labelled]) -> Remarks:
    literal = [plain(sentence.text) for sentence in sentences if not sentence.figures]
    spoken = (match[1].strip(",.") for text in literal if (match := re.match(r'"([^"]+)"', text)))
    clauses = (clause.strip() for text in literal for clause in re.split(r'[,.;:!?"()_—]|--', text))
    return Remarks(
        [text for text in spoken if 4 <= len(words(text)) <= 11],
        [text for text in clauses if 1 <= len(words(text)) <= 7 and not re.search(r"\b(?:like|than|as an?)\b", text)],
    )
