"""Word vectors for the tagger, the parser and the novelty network.

Half of each vector says what a word means (RoBERTa's embeddings) and half how it is used (its near neighbours in
the training novels, by position), which covers the old and rare words that RoBERTa spells in pieces.
"""

from collections import Counter
from pathlib import Path

import numpy as np
import torch
from scipy import sparse
from sklearn.decomposition import PCA, TruncatedSVD
from sklearn.preprocessing import normalize
from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab
from stanza.models.common.vocab import VOCAB_PREFIX
from transformers import AutoModel, AutoTokenizer

from qgen.training.novels import running_words

WORDS = 32_000
CONTEXTS = 2_000
MEANING, USAGE = 56, 40
TREEBANK_WEIGHT = 10  # the treebank is small, and the only source of modern words


def build_vectors(data: Path, treebank_words: list[str], target: Path) -> None:
    """Write a Stanza pretrain file."""
    text = running_words(data)
    counts = Counter(text) + Counter(treebank_words * TREEBANK_WEIGHT)
    words = [word for word, _ in counts.most_common(WORDS)]
    vectors = np.hstack([normalize(meaning(words)), normalize(usage(words, text + treebank_words))]) * 3
    table = torch.cat([torch.zeros(len(VOCAB_PREFIX), MEANING + USAGE), torch.tensor(vectors, dtype=torch.float32)])
    # Sixteenths lose nothing that matters, and compress to a fifth.
    Pretrain(vocab=PretrainedWordVocab(words), emb=(table * 16).round() / 16).save(str(target))


def meaning(words: list[str]) -> np.ndarray:
    name = "FacebookAI/roberta-base"
    table = AutoModel.from_pretrained(name).get_input_embeddings().weight.detach().numpy()
    pieces = AutoTokenizer.from_pretrained(name)([f" {word}" for word in words], add_special_tokens=False).input_ids
    return PCA(MEANING, random_state=0).fit_transform(np.stack([table[ids].mean(0) for ids in pieces]))


def usage(words: list[str], text: list[str]) -> np.ndarray:
    index = {word: number for number, word in enumerate(words)}
    ids = np.array([index.get(word, -1) for word in text])
    blocks = []
    for offset in (-2, -1, 1, 2):
        neighbours = np.roll(ids, offset)
        known = (ids >= 0) & (neighbours >= 0) & (neighbours < CONTEXTS)
        cells = (np.ones(known.sum(), np.float32), (ids[known], neighbours[known]))
        blocks.append(sparse.csr_matrix(cells, shape=(len(words), CONTEXTS)))
    return TruncatedSVD(USAGE, random_state=0).fit_transform(normalize(sparse.hstack(blocks).tocsr().sqrt()))
