"""Answers for the shipped model to practise on: written ones with grades, and made-up ones for its teacher to score."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np
from wordfreq import top_n_list

from qgen.creativity.answers import Answer
from qgen.creativity.phrasing import FUNCTION_WORDS, keywords, own_words
from qgen.training.labels import Labelled

# The rated answers hardly show that a long answer can be literal or stale, so grades move the teacher's score.
BY_GRADE = (-0.9, -0.5, 0.0, 0.25)
VOCABULARY = 30_000
NEAREST = 150  # words that may replace a word
SINGLE, VARIED, SWAPPED, FIGURES = 6_000, 10_000, 4_000, 2_000  # answers of each kind
SHAPES = ("{}", "{}", "a {}", "like a {}")
COMPARISON = re.compile(r"\b(?:like|as \w+ as|as if|as though) .+|(?<=\bwas )an? .+|(?<=\bis )an? .+")


@dataclass(frozen=True, slots=True)
class Exercise:
    prompt: str
    response: str
    rating: float = 0.0  # NaN for none; before the teacher has spoken, a grade, or what to add to its score
    off_task: bool = False
    filler: tuple[tuple[int, int], ...] = ()  # where it starts and ends in the response


@cache
def phrases(name: str) -> list[str]:
    return (Path(__file__).with_name("phrases") / f"{name}.txt").read_text("utf-8").splitlines()


def exercise(answer: Answer, rating: float = 0.0) -> Exercise:
    return Exercise(keywords(answer.prompt), own_words(answer), rating)


def written_metaphors() -> list[Exercise]:
    lines = (line.split("|") for line in phrases("metaphors"))
    return [exercise(Answer(prompt, cell[2:]), int(cell[0])) for prompt, *cells in lines for cell in cells]


def common_words(texts: Sequence[str]) -> list[str]:
    """The frequent words of English that `texts` have in lower case, as they do not have names."""
    seen = set(re.findall(r"\b[a-z]{3,}\b", " ".join(texts))) - FUNCTION_WORDS
    return [word for word in top_n_list("en", VOCABULARY) if word in seen]


def new_answers(
    known: Sequence[Exercise], vocabulary: Sequence[str], vectors: np.ndarray, chance: random.Random
) -> Iterator[Exercise]:
    """Single words, and `known` answers with other words or under other prompts. `vectors` are the vocabulary's."""
    prompts, places = sorted({item.prompt for item in known}), {word: at for at, word in enumerate(vocabulary)}

    @cache
    def nearest(word: str) -> list[str]:
        others = (vocabulary[at] for at in np.argsort(-vectors @ vectors[places[word]]))
        return list(islice((o for o in others if o[:4] != word[:4] and ending(o) == ending(word)), NEAREST))

    def near(word: str) -> str:
        return nearest(word)[int(NEAREST ** chance.random()) - 1] if word in places else word

    def varied(text: str, keep: Sequence[str] = ()) -> str:
        changeable = [word for word in text.split() if word in places and word not in keep]
        return with_articles(replaced(text, old := chance.choice(changeable), near(old))) if changeable else text

    for word in chance.sample(vocabulary, min(SINGLE, len(vocabulary))):
        shape = chance.choice(SHAPES) if not ending(word) else "{}"
        yield Exercise(chance.choice(prompts), with_articles(shape.format(word)))
    for item in chance.choices(known, k=VARIED):
        yield Exercise(item.prompt, varied(item.response, item.prompt.split()))
    for item in chance.choices(known, k=SWAPPED):
        prompt = chance.choice(prompts) if chance.random() < 0.6 else varied(item.prompt)
        yield Exercise(prompt, replaced(item.response, item.prompt.split()[0], prompt.split()[0]))


def ending(word: str) -> str:
    """Words that end alike can mostly stand in each other's place."""
    return match[0] if (match := re.search(r"(?:ing|ed|ly|(?<![su])s)$", word)) else ""


def replaced(text: str, old: str, new: str) -> str:
    return " ".join(new if word == old else word for word in text.split())


def with_articles(text: str) -> str:
    return re.sub(r"\ban? (?=(\w))", lambda match: "an " if match[1] in "aeiou" else "a ", text)


def figures_of_novels(sentences: Sequence[Labelled], chance: random.Random) -> Iterator[Exercise]:
    figures = [(sentence.text, figure) for sentence in sentences for figure in sentence.figures]
    prompts = [line.partition("|")[0] for line in phrases("metaphors")]
    for text, figure in chance.sample(figures, min(FIGURES, len(figures))):
        quote, vehicle = figure.quote.of(text), figure.vehicle.of(text)
        image = next((match[0] for match in COMPARISON.finditer(quote) if vehicle in match[0]), quote)
        subject = keywords(figure.topic.of(text)) if figure.topic else ""
        yield exercise(Answer(subject or chance.choice(prompts), image), BY_GRADE[figure.grade])


def reworded(item: Exercise, remarks: Sequence[str], chance: random.Random) -> Exercise:
    """Now and then with no prompt, a bare noun or a wordy one, as users' files have."""
    other = keywords(f"{item.prompt} {chance.choice(remarks)}")
    options = (item.prompt, "", item.prompt.rpartition(" ")[2], other)
    return replace(item, prompt=chance.choices(options, (91, 3, 3, 3))[0])


def misspelt(item: Exercise, chance: random.Random) -> Exercise:
    """With a letter dropped or two swapped, lest a word in odd pieces be taken for filler."""
    if not (places := [match.start() for match in re.finditer(r"(?<=\w)(?=\w{3})", item.response)]):
        return item
    at, text = chance.choice(places), item.response
    return replace(item, response=text[:at] + text[at + 1] + chance.choice(["", text[at]]) + text[at + 2 :])
