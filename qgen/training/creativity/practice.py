"""Unrated answers for the shipped model to practise on: new ones for its teacher to score, padded ones, and strays."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from qgen.creativity.answers import Answer
from qgen.creativity.phrasing import FUNCTION_WORDS, keywords, own_words, plain, words
from qgen.training.labels import Labelled

# The rated answers hardly show that a long answer can be literal or stale, so grades move the teacher's score.
BY_GRADE = (-0.9, -0.5, 0.0, 0.25)
FILLER_COST = 0.35
VOCABULARY = 9_000
FIGURES = 2_500
SWAPS = 2_500
SHAPES = ("{}", "{}", "a {}", "a {}", "like a {}", "a {} {}", "a {} of {}")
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
COMPARISON = re.compile(r"\b(?:like|as \w+ as|as if|as though) .+|(?<=\bwas )an? .+|(?<=\bis )an? .+")


@dataclass(frozen=True, slots=True)
class Exercise:
    prompt: str
    response: str
    rating: float = 0.0  # before the teacher has spoken, what to add to its score
    off_task: bool = False
    before: str = ""  # filler
    after: str = ""


@cache
def phrases(name: str) -> list[str]:
    return (Path(__file__).with_name("phrases") / f"{name}.txt").read_text("utf-8").splitlines()


def exercise(answer: Answer, rating: float = 0.0) -> Exercise:
    return Exercise(keywords(answer.prompt), own_words(answer), rating)


def written_metaphors() -> list[Exercise]:
    lines = (line.split("|") for line in phrases("metaphors"))
    return [exercise(Answer(prompt, response), BY_GRADE[int(grade)]) for grade, prompt, response in lines]


def new_answers(
    rated: Sequence[Exercise], sentences: Sequence[Labelled], modern: Sequence[str], chance: random.Random
) -> Iterator[Exercise]:
    """Rated answers under other prompts, a wide vocabulary in the shapes of answers, and the figures of novels."""
    prompts = sorted({item.prompt for item in rated})
    for item in chance.choices(rated, k=SWAPS):
        yield Exercise(chance.choice(prompts), item.response)
    counts = Counter(re.findall(r"\b[a-z]{3,}\b", " ".join([*(sentence.text for sentence in sentences), *modern])))
    counts.update({word: 20 for s in sentences for f in s.figures if (word := f.vehicle.of(s.text)).islower()})
    common = [word for word, _ in counts.most_common(VOCABULARY) if word not in FUNCTION_WORDS]
    for word in common:
        response = chance.choice(SHAPES).format(word, chance.choice(common))
        yield Exercise(mixed_prompt(prompts, common, chance), re.sub(r"\ba (?=[aeiou])", "an ", response))
    figures = [(sentence.text, figure) for sentence in sentences for figure in sentence.figures]
    for text, figure in chance.sample(figures, min(FIGURES, len(figures))):
        quote, vehicle = figure.quote.of(text), figure.vehicle.of(text)
        image = next((match[0] for match in COMPARISON.finditer(quote) if vehicle in match[0]), quote)
        subject = keywords(figure.topic.of(text)) if figure.topic else ""
        yield exercise(Answer(subject or chance.choice(prompts), image), BY_GRADE[figure.grade])


def mixed_prompt(prompts: Sequence[str], common: Sequence[str], chance: random.Random) -> str:
    if chance.random() < 0.6:
        return chance.choice(prompts)
    return f"{chance.choice(prompts).split()[0]} {chance.choice(common[:2000])}"


def reworded(item: Exercise, remarks: Sequence[str], chance: random.Random) -> Exercise:
    """Now and then with no prompt, a bare noun or a wordy one, as users' files have."""
    other = keywords(f"{item.prompt} {chance.choice(remarks)}")
    options = (item.prompt, "", item.prompt.rpartition(" ")[2], other)
    return replace(item, prompt=chance.choices(options, (85, 4, 5, 6))[0])


def padded(item: Exercise, remarks: Sequence[str], chance: random.Random) -> Exercise:
    def filler() -> str:
        kinds = (
            chance.choice(phrases("filler")),
            " ".join(chance.sample(sorted(FUNCTION_WORDS), chance.randint(2, 6))),
            chance.choice(phrases("off-task")),
            chance.choice(remarks),
            mashed_keys(chance),
            word_salad(chance),
        )
        return chance.choices(kinds, (64, 8, 10, 12, 3, 3))[0]

    def run(count: int) -> str:
        return chance.choice([" ", " ", ", "]).join(filler() for _ in range(count))

    before, after = chance.choices([(0, 1), (0, 2), (0, 4), (0, 7), (1, 0), (2, 0), (1, 1)], (40, 20, 8, 2, 12, 5, 13))[
        0
    ]
    return replace(
        item,
        rating=item.rating - FILLER_COST,
        before=f"{run(before)} " if before else "",
        after=chance.choice([" ", " ", " ", ", ", ". "]) + run(after) if after else "",
    )


def stray(prompt: str, rating: float, remarks: Sequence[str], chance: random.Random) -> Exercise:
    fillers = " ".join(chance.sample(phrases("filler"), 3))
    kinds = (
        chance.choice(phrases("off-task")),
        chance.choice(remarks),
        mashed_keys(chance),
        fillers,
        word_salad(chance),
    )
    return replace(exercise(Answer(prompt, chance.choices(kinds, (48, 28, 14, 5, 5))[0]), rating), off_task=True)


def mashed_keys(chance: random.Random) -> str:
    row = chance.choice(KEY_ROWS)
    keys = chance.sample(row, chance.randint(1, len(row)))
    return " ".join("".join(chance.choices(keys, k=chance.randint(4, 9))) for _ in range(chance.randint(1, 2)))


def word_salad(chance: random.Random) -> str:
    pool = words(" ".join(chance.sample(phrases("metaphors"), 20)))
    return " ".join(chance.sample([word for word in pool if word.isalpha() and len(word) > 3], chance.randint(5, 9)))


def literal_remarks(sentences: Sequence[Labelled]) -> list[str]:
    """Short things that characters say, with no figure in them."""
    spoken = (re.match(r'"([^"]+)"', plain(sentence.text)) for sentence in sentences if not sentence.figures)
    return [match[1].strip(",.") for match in spoken if match and 4 <= len(words(match[1])) <= 11]
