"""Trains the prose classifier on labelled texts, and measures it by cross-validation."""

import logging
import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedKFold
from sklearn.preprocessing import StandardScaler

from qgen.books.load import fetch
from qgen.creativity.classifier import (
    DOCUMENT,
    Classifier,
    DocumentNetwork,
    Regression,
    Settings,
    metaphor_features,
    sentence_vectors,
)
from qgen.creativity.columns import RATINGS, Columns, require
from qgen.creativity.essays import Essay, essay_files, essays_in, read_essay
from qgen.creativity.table import column_key
from qgen.creativity.tables import read_table
from qgen.errors import QgenError
from qgen.training.creativity.measures import share
from qgen.training.creativity.ratings import MISSING, numbers
from qgen.training.fitting import fit, mixed_precision

FOLDS = 10
MOST_LABELS = 5  # ratings with more values than this are cut in two at the median
EPOCHS, BATCH, LEARNING_RATE = 8, 16, 5e-4
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Corpus:
    base: str
    essays: list[Essay]
    sentences: list[torch.Tensor]
    labels: list[str]
    classes: np.ndarray  # each essay's index into `labels`


def read_corpus(source: str, columns: Columns, base: str) -> Corpus:
    """From a table of texts and ratings, or a folder with a folder of essays for each label."""
    folder = Path(source)
    if folder.is_dir():
        paths = essay_files(folder)
        if loose := [path for path in paths if path.parent == folder]:
            raise QgenError(f"{loose[0]} has no label. Put each essay in a folder named for its label.")
        labels = checked([path.relative_to(folder).parts[0] for path in paths], source)
        essays = [read_essay(*fetch(str(path))) for path in paths]
    else:
        table = read_table(*fetch(source), columns.names)
        cells = [column_key(cell) for cell in require(table, RATINGS, columns.rating, "--rating-column")]
        rows = [at for at, cell in enumerate(cells) if cell not in MISSING]
        labels = checked(labels_from(cells, rows, table.name), source)
        every = essays_in(table, columns)
        essays = [every[at] for at in rows]
    log.info("encoding the sentences of %d texts: %s", len(essays), dict(Counter(labels)))
    base = str(Path(base).resolve()) if Path(base).exists() else base
    with mixed_precision():
        sentences = sentence_vectors(essays, base)
    names, classes = np.unique(labels, return_inverse=True)
    return Corpus(base, essays, sentences, names.tolist(), classes)


def labels_from(cells: Sequence[str], rows: Sequence[int], name: str) -> list[str]:
    if len({cells[at] for at in rows}) <= MOST_LABELS:
        return [cells[at] for at in rows]
    ratings = numbers(cells, name)[list(rows)]
    median = np.median(ratings)
    # Many texts may have the median rating: they go to the side that leaves the halves more even.
    high = min(ratings > median, ratings >= median, key=lambda side: abs(side.mean() - 0.5))
    return ["high" if is_high else "low" for is_high in high]


def checked(labels: list[str], source: str) -> list[str]:
    counts = Counter(labels)
    if len(counts) < 2 or min(counts.values()) < FOLDS:
        raise QgenError(f"{source} needs two labels or more, with {FOLDS} texts for each. It has {dict(counts)}.")
    return labels


def train_classifier(corpus: Corpus) -> Classifier:
    network = fit_network(corpus, range(len(corpus.essays)))
    features = np.hstack([network.vectors(corpus.sentences), metaphor_features(corpus.essays)])
    regression = fit_regression(features, corpus.classes)
    return Classifier(Settings(corpus.base, len(network.centre), corpus.labels, regression), network)


def fit_network(corpus: Corpus, rows: Sequence[int]) -> DocumentNetwork:
    torch.manual_seed(0)
    chance, seen = random.Random(0), torch.cat([corpus.sentences[at] for at in rows])
    network, head = DocumentNetwork(seen.shape[1]), torch.nn.Linear(DOCUMENT, len(corpus.labels))
    network.centre, network.spread = seen.mean(0), seen.std(0) + 1e-4
    steps = []
    for _ in range(EPOCHS):
        order = chance.sample(rows, len(rows))
        steps += [order[first : first + BATCH] for first in range(0, len(order), BATCH)]

    def loss(batch: list[int]) -> torch.Tensor:
        logits = head(network([corpus.sentences[at] for at in batch]))
        return torch.nn.functional.cross_entropy(logits, torch.tensor(corpus.classes[batch]))

    both = torch.nn.ModuleList([network, head])
    fit(both, [{"params": list(both.parameters()), "lr": LEARNING_RATE}], steps, loss)
    return network


def fit_regression(features: np.ndarray, classes: np.ndarray) -> Regression:
    scaler = StandardScaler().fit(features)
    model = LogisticRegression(C=1.0, solver="newton-cg").fit(scaler.transform(features), classes)
    weights = model.coef_ / scaler.scale_
    intercepts = model.intercept_ - weights @ scaler.mean_
    if len(weights) == 1:
        weights, intercepts = np.vstack([0 * weights, weights]), np.append(0, intercepts)
    return Regression(weights.tolist(), intercepts.tolist())


def cross_validate(corpus: Corpus) -> dict[str, object]:
    """Tenfold accuracy and macro F1 for each set of features. The CNN is trained afresh in every fold."""
    metaphors = metaphor_features(corpus.essays)
    length = np.log1p([[essay.words] for essay in corpus.essays])
    guesses: dict[str, np.ndarray] = defaultdict(lambda: np.zeros_like(corpus.classes))
    for train, test in StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(length, corpus.classes):
        documents = fit_network(corpus, train.tolist()).vectors(corpus.sentences)
        merged = np.hstack([documents, metaphors])
        for name, features in {
            "length": length,
            "metaphor": metaphors,
            "document": documents,
            "merged": merged,
        }.items():
            regression = fit_regression(features[train], corpus.classes[train])
            guesses[name][test] = regression.probabilities(features[test]).argmax(1)
    return {
        "texts": len(corpus.essays),
        "majority": share(corpus.classes == np.bincount(corpus.classes).argmax()),
        **{name: agreement(corpus.classes, found) for name, found in guesses.items()},
    }


def agreement(classes: np.ndarray, guesses: np.ndarray) -> dict[str, float]:
    return {"accuracy": share(classes == guesses), "f1": round(float(f1_score(classes, guesses, average="macro")), 4)}
