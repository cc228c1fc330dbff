"""The scorer that the shipped model learns from: kernel ridge regression on a larger encoder and plain features."""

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
from qgen.training.fitting import mixed_precision

READER = "sentence-transformers/all-mpnet-base-v2", 7  # its middle layers predict ratings better than its last
COMPARER = "sentence-transformers/all-MiniLM-L6-v2", 6
RIDGE = 0.7
log = logging.getLogger(__name__)


def teach(rated: Sequence[Exercise], unrated: Sequence[Exercise]) -> tuple[np.ndarray, np.ndarray]:
    """Learn from `rated`. Gives scores for them and `unrated`, and for them alone with each stem left out."""
    items, known = [*rated, *unrated], slice(len(rated))
    log.info("the teacher is reading %d answers", len(items))
    plain = np.hstack([[wording(item) for item in items], closeness(items)]).astype(np.float32)
    plain = (plain - plain[known].mean(0)) / (plain[known].std(0) + 1e-6)
    squares, products = (plain**2).sum(1), plain @ plain[known].T
    kernel = 0.1 * products + 0.3 * np.exp((2 * products - squares[:, None] - squares[known]) / (2 * plain.shape[1]))
    vectors = embed([f"The {item.prompt} is {item.response}" for item in items], *READER)
    points = unit(vectors, vectors[known].mean(0), vectors[known].std(0) + 1e-4)
    kernel += 0.35 * np.exp((points @ points[known].T - 1) / 2)
    # Each stem has an offset of its own while fitting, which a new stem will not share.
    prompts, ratings = np.array([item.prompt for item in rated]), np.array([item.rating for item in rated])
    inverse = np.linalg.inv(kernel[known] + RIDGE * np.eye(len(rated)) + 0.03 * (prompts[:, None] == prompts))
    weights, left_out = inverse @ ratings, ratings.copy()
    for prompt in np.unique(prompts):
        rows = prompts == prompt
        left_out[rows] -= np.linalg.solve(inverse[np.ix_(rows, rows)], weights[rows])
    return kernel @ weights.astype(np.float32), left_out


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
    vectors = normalize(embed(texts.tolist(), *COMPARER))[places.reshape(len(items), -1)]
    return np.einsum("id,ipd->ip", vectors[:, 0], vectors[:, 1:])


@torch.inference_mode()
def embed(texts: Sequence[str], name: str, layer: int) -> np.ndarray:
    model, tokenizer = load_transformer(name, layer)
    rows = tokenizer(list(texts)).input_ids
    vectors = torch.empty(len(rows), model.config.hidden_size)
    with mixed_precision():
        for batch in equal_lengths(rows, 1024):
            vectors[batch] = model(torch.tensor([rows[at] for at in batch])).last_hidden_state.float().mean(1)
    return vectors.numpy()
