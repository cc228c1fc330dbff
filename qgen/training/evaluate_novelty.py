"""Holds the novelty network against scores that people gave. Nothing here goes into the shipped weights."""

import json
from itertools import accumulate
from pathlib import Path

import numpy as np
from scipy.stats import pearsonr
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold
from torch.nn.functional import mse_loss

from qgen.books.book import Span
from qgen.figures.features import FAMILIES, Evidence, Reading, features, matrix
from qgen.figures.figure import Pair
from qgen.figures.finder import workers
from qgen.figures.novelty import network
from qgen.figures.pairs import RELATIONS, pairs_of
from qgen.figures.quotes import quote_words
from qgen.figures.rank import examine
from qgen.training.novelty import fit_network

VERSION_2 = {"dobj": "obj", "nsubjpass": "nsubj:pass"}
Sentence = tuple[Evidence, list[int]]  # with the parse's word for each of the corpus's tokens


def evaluate_novelty(data: Path) -> dict[str, object]:
    def rows(name: str) -> list[dict]:
        return [json.loads(line) for line in (data / f"metaphor/{name}.jsonl").read_text("utf-8").splitlines()]

    return {
        "Parde and Nielsen's pairs, r": parde(
            [r for r in rows("parde_test") if None not in (r["score"], *r["positions"])]
        ),
        "Do Dinh's scores, VUA test": do_dinh([r for r in rows("vua") if r["split"] == "test"]),
        "Niculae's comparisons": niculae([r for r in rows("niculae_comparisons") if r["metaphor"] is not None]),
    }


def parde(rows: list[dict]) -> dict[str, float]:
    """Their training set is not published, so their network is cross-validated by sentence on their test pairs."""
    examined = examine_tokens([row["tokens"] for row in rows])
    described = [pair_features(sentence, row) for sentence, row in zip(examined, rows, strict=True)]
    scores = np.array([row["score"] for row in rows])
    results = {"pairs": len(rows), "shipped network": pearsonr(network().grades(matrix(described)).sum(1), scores)[0]}
    folds = list(GroupKFold(10, shuffle=True, random_state=0).split(rows, groups=[row["vua_id"] for row in rows]))
    for name, families in {"the paper's features": ["paper"], "transformers": FAMILIES[:2], "all": FAMILIES}.items():
        inputs, predicted = matrix(described, families), np.zeros(len(rows))
        for train, test in folds:
            fitted = fit_network(inputs[train], scores[train, None], np.ones(len(train)), mse_loss)
            predicted[test] = fitted.outputs(inputs[test])[:, 0]
        results[f"tenfold, {name}"] = pearsonr(predicted, scores)[0]
    return results


def do_dinh(rows: list[dict]) -> dict[str, float]:
    rated = [(row, at, score) for row in rows for at, score in enumerate(row["novelty"]) if score is not None]
    examined = examine_tokens([row["tokens"] for row, _, _ in rated])
    ours = np.array([word_novelty(sentence, at) for sentence, (_, at, _) in zip(examined, rated, strict=True)])
    theirs = np.array([score for _, _, score in rated])
    return {
        "words": len(rated),
        "r": pearsonr(ours, theirs)[0],
        "AUC for 0.5 and over": roc_auc_score(theirs >= 0.5, ours),
    }


def niculae(rows: list[dict]) -> dict[str, float]:
    examined = examine_tokens([row["tokens"] for row in rows])
    ours = [word_novelty(sentence, row["roles"]["vehicle"]) for sentence, row in zip(examined, rows, strict=True)]
    return {"comparisons": len(rows), "AUC": roc_auc_score([row["metaphor"] for row in rows], ours)}


def examine_tokens(sentences: list[list[str]]) -> list[Sentence]:
    distinct = list(dict.fromkeys(map(tuple, sentences)))
    lines = [" ".join(tokens) for tokens in distinct]
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))[:-1]
    spans = [Span(start, start + len(line)) for start, line in zip(starts, lines, strict=True)]
    known = {}
    with workers() as pool:
        for tokens, start, evidence in zip(
            distinct, starts, examine(" ".join(lines), spans, starts, pool, 0), strict=True
        ):
            assert evidence
            offsets = list(accumulate((len(token) + 1 for token in tokens), initial=start))
            ends = [word.span.end for word in evidence.parse.words[:-1]]
            known[tokens] = evidence, np.searchsorted(ends, offsets, side="right").tolist()
    return [known[tuple(tokens)] for tokens in sentences]


def pair_features(sentence: Sentence, row: dict) -> dict[str, list[float]]:
    evidence, words = sentence
    other, vehicle = (words[at] for at in row["positions"])
    relation = VERSION_2.get(row["relation"], row["relation"].partition(":")[0])
    ends = (vehicle, other) if evidence.parse.words[other].head == vehicle else (other, vehicle)
    pair = Pair(relation if relation in RELATIONS else "dep", *ends)
    return features(evidence, Reading(pair, vehicle, quote_words(evidence.parse, evidence.judge, vehicle)))


def word_novelty(sentence: Sentence, position: int) -> float:
    """The novelty of the best pair that has this token for its vehicle."""
    evidence, vehicle = sentence[0], sentence[1][position]
    quote = quote_words(evidence.parse, evidence.judge, vehicle)
    options = [features(evidence, Reading(pair, vehicle, quote)) for pair in pairs_of(evidence.parse, vehicle)]
    return network().grades(matrix(options)).sum(1).max() if options else 0.0
