"""What `qgen train` runs for each of the models that find figures."""

from pathlib import Path

import numpy as np
import torch

from qgen.figures import heads
from qgen.figures.encoder import batches
from qgen.figures.scan import BATCH, scanner
from qgen.training.finder import JUDGE, SCANNER, train_finder
from qgen.training.labels import Labelled, read_labels, read_own_labels
from qgen.training.lexicon import build_lexicon
from qgen.training.novelty import examine_in_novels, labelled_rows, train_network

LITERAL_SHARE = 0.3  # of the whole passages' literal sentences that the scanner reads in an epoch


def train_scanner(data: Path, work: Path, weights: Path) -> None:
    whole, mined = read_labels(data / "figures/train.jsonl"), read_labels(data / "figures/mined.jsonl")
    chances = [1 if sentence.figures else LITERAL_SHARE for sentence in whole] + [1] * len(mined)
    fresh = read_own_labels(data, held_out=False)
    train_finder(SCANNER, whole + mined, chances, fresh, work / "scanner.pt").export(weights / "scanner")


def train_judge(data: Path, work: Path, weights: Path) -> None:
    """The judge meets only what the scanner passes on, so it skips most of the sentences that are plainly literal."""
    sentences = read_labels(data / "figures/train.jsonl") + read_labels(data / "figures/mined.jsonl")
    doubts = scanned(sentences)[:, 0]
    chances = [
        1 if s.figures else float(np.clip(4 * doubt, 0.02, 1)) for s, doubt in zip(sentences, doubts, strict=True)
    ]
    fresh = read_own_labels(data, held_out=False)
    train_finder(JUDGE, sentences, chances, fresh, work / "judge.pt").export(weights / "judge")


def train_novelty(data: Path, work: Path, weights: Path) -> None:
    sentences = read_own_labels(data, held_out=True)
    build_lexicon(data, [sentence.text for sentence in sentences], weights)
    rows = labelled_rows(list(examine_in_novels(sentences, data)))
    torch.save(train_network(rows).state_dict(), weights / "novelty/network.pt")


def scanned(sentences: list[Labelled]) -> np.ndarray:
    """The scanner's probability of each grade, for each sentence's first window."""
    ids = [encoding.ids for encoding in scanner().encode([sentence.text for sentence in sentences])]
    chances = np.zeros((len(ids), 3))
    for batch in batches([len(row) for row in ids], BATCH):
        chances[batch] = [heads.probability(heads.pooled(row)) for row in scanner().run([ids[at] for at in batch])]
    return chances
