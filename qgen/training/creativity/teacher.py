"""The scorer that the shipped model learns from: kernel ridge regression on large encoders and plain features."""

import logging
from collections.abc import Sequence

import numpy as np
import torch
from sklearn.preprocessing import normalize
from wordfreq import zipf_frequency

from qgen.creativity.batching import equal_lengths
from qgen.creativity.neighbours import unit
from qgen.creativity.phrasing import FUNCTION_WORDS, words
from qgen.creativity.pretrained import load_transformer
from qgen.training.creativity.practice import Exercise
from qgen.training.creativity.tuning import mean_of
from qgen.training.fitting import mixed_precision

# Their middle layers predict ratings better than their last.
READERS = ("sentence-transformers/all-mpnet-base-v2", (5, 6, 7, 8)), ("FacebookAI/roberta-large", (13, 14, 15))
COMPARER = "sentence-transformers/all-MiniLM-L6-v2", (6,)
RIDGE = 0.7
GRADE_RIDGE = 0.15
GRADES = 0.25  # the share of a score that comes from the grades of written answers; the rest is from people's ratings
log = logging.getLogger(__name__)


def teach(
    rated: Sequence[Exercise], graded: Sequence[Exercise], unrated: Sequence[Exercise]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Learn from people's ratings and from a model's grades.

    Gives scores for all three groups, scores for `rated` with each stem left out, and the grades as ratings.
    """
    items, first, last = [*rated, *graded, *unrated], len(rated), len(rated) + len(graded)
    log.info("the teacher is reading %d answers", len(items))
    kernel = likeness(items, last)
    ratings, grades = (np.array([item.rating for item in group]) for group in (rated, graded))
    scores, left_out = by_ratings(kernel[:, :first], ratings, np.array([item.prompt for item in rated]))
    weights = np.linalg.solve(kernel[first:last, first:] + GRADE_RIDGE * np.eye(len(graded)), grades - grades.mean())
    guesses = kernel[:, first:] @ weights.astype(np.float32) + grades.mean()
    as_rating = np.polynomial.Polynomial.fit(guesses[:first], ratings, 1)
    scores += GRADES * (as_rating(guesses) - scores)
    left_out += GRADES * (as_rating(guesses[:first]) - left_out)
    return scores, left_out, as_rating(grades)


def by_ratings(kernel: np.ndarray, ratings: np.ndarray, prompts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A score for each row of `kernel`, and for its first rows, the rated ones, with each prompt left out."""
    # Each stem has an offset of its own while fitting, which a new stem will not share.
    offsets = 0.03 * (prompts[:, None] == prompts)
    inverse = np.linalg.inv(kernel[: len(ratings)] + RIDGE * np.eye(len(ratings)) + offsets)
    weights, left_out = inverse @ ratings, ratings.copy()
    for prompt in np.unique(prompts):
        rows = prompts == prompt
        left_out[rows] -= np.linalg.solve(inverse[np.ix_(rows, rows)], weights[rows])
    return kernel @ weights.astype(np.float32), left_out


def likeness(items: Sequence[Exercise], known: int) -> np.ndarray:
    """The kernel between all the items and the first `known`."""
    plain = np.hstack([[wording(item) for item in items], closeness(items)]).astype(np.float32)
    plain = (plain - plain[:known].mean(0)) / (plain[:known].std(0) + 1e-6)
    squares, products = (plain**2).sum(1), plain @ plain[:known].T
    kernel = 0.05 * products + 0.2 * np.exp((2 * products - squares[:, None] - squares[:known]) / (2 * plain.shape[1]))
    for reader in READERS:
        vectors = embed([(f"The {item.prompt} is ", f"{item.response.lower()}.") for item in items], *reader)
        points = unit(vectors, vectors[:known].mean(0), vectors[:known].std(0) + 1e-4)
        kernel += 0.2 * np.exp((points @ points[:known].T - 1) / 2)
    return kernel


def wording(item: Exercise) -> list[float]:
    """How long an answer is, and how rare its words are."""
    said = words(item.response)
    new = [word for word in said if word not in item.prompt.split()]
    zipfs = np.array([zipf_frequency(word, "en") for word in new if word not in FUNCTION_WORDS])
    sizes = np.log1p([len(said), len(new), len(" ".join(new)), len(zipfs), (8 - zipfs.clip(2.5)).sum()])
    return [*sizes, zipfs.clip(2.5).min(initial=6), (zipfs < 2).sum() / max(1, len(zipfs))]


def closeness(items: Sequence[Exercise]) -> np.ndarray:
    """The cosine of each response with its prompt's first word, its last, and the whole."""
    groups = [(i.response, i.prompt.partition(" ")[0], i.prompt.rpartition(" ")[2], i.prompt) for i in items]
    texts, places = np.unique(groups, return_inverse=True)
    vectors = meanings(texts.tolist())[places.reshape(len(items), -1)]
    return np.einsum("id,ipd->ip", vectors[:, 0], vectors[:, 1:])


def meanings(texts: Sequence[str]) -> np.ndarray:
    """Unit vectors, whose products say how near two texts are in meaning."""
    return normalize(embed([("", text) for text in texts], *COMPARER))


@torch.inference_mode()
def embed(texts: Sequence[tuple[str, str]], name: str, layers: Sequence[int]) -> np.ndarray:
    """For each lead and text, the mean of the text's pieces over `layers`, when it is read after the lead."""
    model, tokenizer = load_transformer(name, max(layers))
    encoded = tokenizer(list(map("".join, texts)), return_offsets_mapping=True)
    rows, vectors = encoded.input_ids, torch.empty(len(texts), model.config.hidden_size)
    with mixed_precision():
        for batch in equal_lengths(rows, 1024):
            states = model(torch.tensor([rows[at] for at in batch]), output_hidden_states=True).hidden_states
            own = torch.tensor([[end >= len(texts[at][0]) for _, end in encoded.offset_mapping[at]] for at in batch])
            vectors[batch] = mean_of(torch.stack([states[layer].float() for layer in layers]).mean(0), own)
    return vectors.numpy()
