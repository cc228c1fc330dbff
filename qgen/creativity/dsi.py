"""Divergent semantic integration (Johnson et al., 2023): the mean distance between a text's word-piece vectors."""

import string
from collections.abc import Sequence

import numpy as np

from qgen.creativity.batching import equal_lengths
from qgen.creativity.pretrained import load_transformer, optional
from qgen.progress import Progress, silent

MODEL = "google-bert/bert-large-uncased"
LAYERS = (6, 7)
MOST_PIECES = 50  # of a sentence, with [CLS] and [SEP]
NO_PUNCTUATION = str.maketrans("", "", string.punctuation)
BLOCK = 1_000  # texts


def dsi(texts: Sequence[str], progress: Progress = silent) -> list[float | None]:
    """Each text's DSI, or None for one with no words. The first call downloads BERT-large (1.3 GB)."""
    import torch

    splitter = optional("nltk.tokenize.punkt").PunktSentenceTokenizer()  # untrained, as in the definition
    model, tokenizer = load_transformer(MODEL, max(LAYERS))
    distinct = list(dict.fromkeys(texts))
    found: dict[str, float | None] = {}
    for first in range(0, len(distinct), BLOCK):
        block = distinct[first : first + BLOCK]
        sentences = [
            (at, s.translate(NO_PUNCTUATION)) for at, text in enumerate(block) for s in splitter.tokenize(text)
        ]
        rows = [tokenizer(sentence, truncation=True, max_length=MOST_PIECES).input_ids for _, sentence in sentences]
        sums, counts = np.zeros((len(block), model.config.hidden_size)), np.zeros(len(block), int)
        done = 0
        for batch in equal_lengths(rows, 1024):
            progress("Measuring DSI", first + done * len(block) // len(rows), len(distinct))
            with torch.inference_mode():
                states = model(torch.tensor([rows[at] for at in batch]), output_hidden_states=True).hidden_states
            vectors = torch.nn.functional.normalize(torch.cat([states[layer][:, 1:-1] for layer in LAYERS], 1), dim=2)
            owners = [sentences[at][0] for at in batch]
            np.add.at(sums, owners, vectors.sum(1).numpy())
            np.add.at(counts, owners, vectors.shape[1])
            done += len(batch)
        found.update(zip(block, map(mean_distance, sums, counts), strict=True))
    return [found[text] for text in texts]


def mean_distance(total: np.ndarray, count: int) -> float | None:
    """The mean of 1 - cosine over all pairs of `count` unit vectors, from their sum alone."""
    return round(float(1 - (total @ total - count) / (count * (count - 1))), 6) if count else None
