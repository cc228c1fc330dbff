"""Builds the novelty network's lexicon from the Glasgow norms, WordNet, the word vectors and the training novels."""

import csv
from pathlib import Path

import numpy as np
from nltk.corpus import wordnet
from scipy import sparse
from sklearn.kernel_ridge import KernelRidge
from sklearn.preprocessing import normalize
from stanza.models.common.pretrain import Pretrain
from stanza.models.common.vocab import VOCAB_PREFIX

from qgen.training.novels import running_words, words_of
from qgen.training.vectors import MEANING

NORMS = ("concreteness", "imageability", "valence", "arousal", "familiarity")
FIELD_GROUPS = (
    "noun.person noun.group",
    "noun.animal noun.plant",
    "noun.artifact noun.food",
    "noun.object noun.phenomenon noun.substance noun.location noun.shape",
    "noun.body verb.body verb.consumption",
    "noun.feeling noun.cognition noun.state noun.attribute noun.motive verb.emotion verb.cognition",
    "verb.motion verb.contact verb.weather verb.change verb.creation",
    "verb.communication verb.social verb.competition verb.perception noun.communication",
)
FIELD_OF = {name: field for field, names in enumerate(FIELD_GROUPS, 1) for name in names.split()}
OTHER_FIELD = len(FIELD_GROUPS) + 1
DEPTH = 8
WINDOW = 4
FUNCTION_WORDS = 60  # the commonest words keep company with everything


def build_lexicon(data: Path, held_out: list[str], weights: Path) -> None:
    """The `held_out` sentences are left out of the counts, as a new book's would be, for the network trains on them."""
    pretrain = Pretrain(str(weights / "stanza/en/pretrain/compact.pt"))
    words = ["", *list(pretrain.vocab)[len(VOCAB_PREFIX) :]]
    vectors = pretrain.emb[len(VOCAB_PREFIX) - 1 :].numpy()
    rows = {word: row for row, word in enumerate(words)}
    text, own = (np.array([rows.get(w, 0) for w in run]) for run in (running_words(data), words_of(" ".join(held_out))))
    near = (company(text, len(words)) - company(own, len(words))).tocoo()
    keys, repeated = near.row.astype(np.uint32) << 16 | near.col.astype(np.uint32), near.data >= 2
    order = keys[repeated].argsort()
    senses, fields, ancestors = zip(*map(wordnet_facts, words), strict=True)
    (weights / "novelty").mkdir(exist_ok=True)
    np.savez(
        weights / "novelty/lexicon.npz",
        words=np.frombuffer("\n".join(words).encode(), np.uint8),
        norms=extended_norms(data, rows, vectors).astype(np.float16),
        senses=np.array(senses, np.uint8),
        fields=np.array(fields, np.uint8),
        ancestors=np.array(ancestors, np.uint16),
        vectors=(normalize(vectors[:, :MEANING]) * 127).round().astype(np.int8),
        counts=np.r_[0, np.bincount(text, minlength=len(words))[1:]].astype(np.uint32),
        company=keys[repeated][order],
        company_counts=near.data[repeated][order].clip(max=255).astype(np.uint8),
    )


def company(text: np.ndarray, size: int) -> sparse.csr_matrix:
    counts = sparse.csr_matrix((size, size), dtype=np.int32)
    for gap in range(1, WINDOW + 1):
        low, high = np.minimum(text[gap:], text[:-gap]), np.maximum(text[gap:], text[:-gap])
        kept = low > FUNCTION_WORDS
        counts += sparse.csr_matrix((np.ones(kept.sum(), np.int32), (low[kept], high[kept])), shape=(size, size))
    return counts


def extended_norms(data: Path, rows: dict[str, int], vectors: np.ndarray) -> np.ndarray:
    """Standardised ratings: people's where they exist, and elsewhere a regression on the vectors."""
    with (data / "metaphor/norms/glasgow.csv").open(encoding="utf-8", newline="") as file:
        rated = [row for row in csv.DictReader(file) if not row["sense"] and row["word"] in rows]
    known = [rows[row["word"]] for row in rated]
    ratings = np.array([[float(row[name]) for name in NORMS] for row in rated])
    ratings = (ratings - ratings.mean(0)) / ratings.std(0)
    model = KernelRidge(kernel="rbf", gamma=0.03, alpha=0.5).fit(vectors[known], ratings)
    norms = np.concatenate([model.predict(part) for part in np.array_split(vectors, 16)])
    norms[known], norms[0] = ratings, 0
    return norms


def wordnet_facts(word: str) -> tuple[int, int, list[int]]:
    senses = wordnet.synsets(word) if word else []
    if not senses:
        return 0, 0, [0] * DEPTH
    commonest = max(
        senses, key=lambda sense: sum(lemma.count() for lemma in sense.lemmas() if lemma.name()[:3] == word[:3])
    )
    path = [sense.offset() % 65_535 + 1 for sense in commonest.hypernym_paths()[0]]
    return len(senses), FIELD_OF.get(commonest.lexname(), OTHER_FIELD), (path + [0] * DEPTH)[:DEPTH]
