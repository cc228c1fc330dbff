"""Measures the shipped finder on the model-labelled dev passages."""

from collections.abc import Sequence
from itertools import accumulate, groupby
from pathlib import Path

import numpy as np
from sklearn.metrics import average_precision_score

from qgen.books.book import Span
from qgen.figures import heads
from qgen.figures.encoder import Encoder, batches
from qgen.figures.features import Evidence, matrix
from qgen.figures.figure import LIVE, Figure
from qgen.figures.finder import workers
from qgen.figures.judge import judge
from qgen.figures.rank import best_figure, examine
from qgen.figures.scan import BATCH, FLOOR, promise, scanner
from qgen.figures.shortlist import Candidate
from qgen.training.labels import Label, Labelled, read_labels, read_own_labels
from qgen.training.novelty import examine_in_novels, labelled_rows, train_network

Examined = tuple[Labelled, Span, Evidence]
ABLATIONS = {
    "the paper's features": ["paper"],
    "the scanner": ["scanner"],
    "the paper's features and the scanner": ["paper", "scanner"],
    "the judge": ["judge"],
    "both transformers": ["judge", "scanner"],
    "all": ["judge", "scanner", "context", "paper"],
}


def evaluate_figures(data: Path) -> dict[str, object]:
    """How well each stage ranks sentences, and how well the figures that would be asked about are marked out."""
    sentences = read_labels(data / "figures/dev.jsonl")
    scans = scanned(sentences, scanner())
    examined = examine_passages(sentences, scans)
    found = [(s, span, f) for s, span, evidence in examined if (f := best_figure(Candidate(1, span, 0), evidence))]
    matched = [(figure, label, span.start) for s, span, figure in found if (label := match(figure, s, span.start))]
    topics = [(figure, label.topic.start + start) for figure, label, start in matched if label.topic]
    bins = [(low, [s.grade > 1 for s, _, f in found if low <= f.live < low + 0.2001]) for low in np.arange(5) / 5]
    return {
        "average precision": {
            "scanner": precision(sentences, scans, sentences),
            "judge": precision(sentences, scanned(sentences, judge()), sentences),
        },
        "candidates": {
            "of all sentences": np.mean(scans >= FLOOR),
            "of live ones": np.mean(scans[[sentence.grade > 1 for sentence in sentences]] >= FLOOR),
        },
        "live figures found": len(matched),
        "live sentences": sum(sentence.grade > 1 for sentence in sentences),
        "kind accuracy": np.mean([figure.kind == heads.KIND_NAMES[label.kind] for figure, label, _ in matched]),
        "topic accuracy": np.mean([figure.topic == word_at(figure, at) for figure, at in topics]),
        "quote F1": np.mean([overlap(figure, label.quote, start) for figure, label, start in matched]),
        "share live, by predicted probability": {f"{low:.1f}+": np.mean(hits) for low, hits in bins if len(hits) >= 10},
    }


def evaluate_ablation(data: Path) -> dict[str, float]:
    """Average precision on the dev passages of networks trained on some families of features."""
    sentences = read_labels(data / "figures/dev.jsonl")
    tests = labelled_rows(examine_passages(sentences, scanned(sentences, scanner())))
    rows = labelled_rows(list(examine_in_novels(read_own_labels(data, held_out=True), data)))
    results = {}
    for name, families in ABLATIONS.items():
        novelty = train_network(rows, families).grades(matrix([row.families for row in tests], families)).sum(1)
        groups = groupby(zip(tests, novelty, strict=True), lambda scored: scored[0].sentence)
        best = [(sentence, max(score for _, score in group)) for sentence, group in groups]
        results[name] = precision([s for s, _ in best], [score for _, score in best], sentences)
    return results


def scanned(sentences: list[Labelled], model: Encoder) -> np.ndarray:
    """A model's score for each sentence's first window."""
    ids = [encoding.ids for encoding in model.encode([sentence.text for sentence in sentences])]
    scores = np.zeros(len(ids))
    for batch in batches([len(row) for row in ids], BATCH):
        scores[batch] = [promise(row) for row in model.run([ids[at] for at in batch])]
    return scores


def examine_passages(sentences: list[Labelled], scans: np.ndarray) -> list[Examined]:
    """The evidence on the sentences that pass the scanner and the judge, taking each passage for a chapter."""
    starts = list(accumulate((len(sentence.text) + 1 for sentence in sentences), initial=0))
    openings = {sentence.passage: start for sentence, start in reversed(list(zip(sentences, starts, strict=False)))}
    chosen = [
        (s, Span(at, at + len(s.text))) for s, at, scan in zip(sentences, starts, scans, strict=False) if scan >= FLOOR
    ]
    text = " ".join(sentence.text for sentence in sentences)
    with workers() as pool:
        evidence = examine(text, [span for _, span in chosen], [openings[s.passage] for s, _ in chosen], pool)
        return [(sentence, span, seen) for (sentence, span), seen in zip(chosen, evidence, strict=True) if seen]


def precision(ranked: list[Labelled], scores: Sequence[float] | np.ndarray, everything: list[Labelled]) -> float:
    """Average precision for live sentences. One that was never ranked counts as missed."""
    live = [sentence.grade > 1 for sentence in ranked]
    return average_precision_score(live, scores) * sum(live) / sum(sentence.grade > 1 for sentence in everything)


def match(figure: Figure, sentence: Labelled, start: int) -> Label | None:
    """The live label that `figure` would ask about: the nearest to its vehicle whose own vehicle is in its quote."""
    vehicle = figure.parse.words[figure.vehicle].span.start - start
    inside = [
        f for f in sentence.figures if f.grade > 1 and figure.quote.start <= start + f.vehicle.start < figure.quote.end
    ]
    return min(inside, key=lambda f: abs(f.vehicle.start - vehicle), default=None) if figure.live >= LIVE else None


def word_at(figure: Figure, character: int) -> int:
    return next(word.index for word in figure.parse.words if word.span.end > character)


def overlap(figure: Figure, quote: Span, start: int) -> float:
    words = [word.span for word in figure.parse.words if word.text[0].isalnum()]
    ours = {span for span in words if figure.quote.holds(span)}
    theirs = {span for span in words if quote.start + start < span.end and span.start < quote.end + start}
    return 2 * len(ours & theirs) / (len(ours) + len(theirs))
