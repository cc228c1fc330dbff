"""The scorer that the shipped model learns from: kernel ridge regression on a larger encoder's middle layer."""

import logging
from collections.abc import Sequence

import numpy as np
import torch

from qgen.creativity.batching import equal_lengths
from qgen.creativity.neighbours import unit
from qgen.creativity.phrasing import words
from qgen.creativity.pretrained import load_transformer
from qgen.training.creativity.practice import Exercise
from qgen.training.fitting import mixed_precision

ENCODER, LAYER = "sentence-transformers/all-mpnet-base-v2", 7
RIDGE = 0.5
log = logging.getLogger(__name__)


def teach(rated: Sequence[Exercise], unrated: Sequence[Exercise]) -> np.ndarray:
    """Learn from `rated`, and score them and then `unrated`."""
    items, known = [*rated, *unrated], slice(len(rated))
    texts = [f"The {item.prompt} is {item.response}" for item in items]
    surface = np.array([surface_features(item) for item in items], np.float32)
    surface = (surface - surface[known].mean(0)) / surface[known].std(0)
    squares = (surface**2).sum(1)
    products = surface @ surface[known].T
    kernel = 0.1 * products + 0.3 * np.exp((2 * products - squares[:, None] - squares[known]) / 8)
    log.info("the teacher is reading %d answers", len(texts))
    vectors = embed(texts)
    points = unit(vectors, vectors[known].mean(0), vectors[known].std(0) + 1e-4)
    kernel += 0.35 * np.exp((points @ points[known].T - 1) / 2)
    # Each stem has an offset of its own while fitting, which a new stem will not share.
    prompts = np.array([item.prompt for item in rated])
    noise = RIDGE * np.eye(len(rated)) + 0.03 * (prompts[:, None] == prompts)
    return kernel @ np.linalg.solve(kernel[known] + noise, [item.rating for item in rated]).astype(np.float32)


def surface_features(item: Exercise) -> np.ndarray:
    said = words(item.response)
    new = [word for word in said if word not in item.prompt.split()]
    return np.log1p([len(said), len(new), len(" ".join(new)), max(map(len, new), default=0)])


@torch.inference_mode()
def embed(texts: Sequence[str]) -> np.ndarray:
    model, tokenizer = load_transformer(ENCODER, LAYER)
    rows = tokenizer(list(texts)).input_ids
    vectors = torch.empty(len(rows), model.config.hidden_size)
    with mixed_precision():
        for batch in equal_lengths(rows, 1024):
            vectors[batch] = model(torch.tensor([rows[at] for at in batch])).last_hidden_state.float().mean(1)
    return vectors.numpy()
