"""The prose classifier of Zhang et al.: BERT sentence vectors, a CNN, the metaphor features and logistic regression."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

import msgspec
import numpy as np
import torch
from torch import nn

from qgen.creativity.batching import equal_lengths
from qgen.creativity.essays import Essay
from qgen.creativity.pretrained import load_transformer
from qgen.errors import QgenError
from qgen.progress import Progress, silent

MOST_SENTENCES = 50
MOST_PIECES = 64  # of a sentence
KERNELS, FILTERS = (2, 3, 4, 5), 150
DOCUMENT = 15  # the size of a document's vector
SETTINGS, WEIGHTS = "classifier.json", "classifier.pt"


@dataclass(frozen=True, slots=True)
class Regression:
    """A logistic regression on raw features, with a row of weights and an intercept for each label."""

    weights: list[list[float]]
    intercepts: list[float]

    def probabilities(self, features: np.ndarray) -> np.ndarray:
        return torch.softmax(torch.tensor(features @ np.transpose(self.weights) + self.intercepts), 1).numpy()


@dataclass(frozen=True, slots=True)
class Settings:
    base: str
    width: int
    labels: list[str]
    regression: Regression


class DocumentNetwork(nn.Module):
    """From the matrix of a text's sentence vectors to one short vector."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("centre", torch.zeros(width))
        self.register_buffer("spread", torch.ones(width))
        self.convolutions = nn.ModuleList(nn.Conv1d(width, FILTERS, size) for size in KERNELS)
        pooled = 2 * FILTERS * len(KERNELS)
        self.dropout = nn.Dropout(0.3)
        self.reduce = nn.Sequential(
            nn.Linear(pooled, 100), nn.ReLU(), nn.Linear(100, 50), nn.ReLU(), nn.Linear(50, DOCUMENT)
        )

    def forward(self, texts: Sequence[torch.Tensor]) -> torch.Tensor:
        """As if each text were padded with zeros to MOST_SENTENCES, without computing the windows that hold nothing."""
        rows = nn.utils.rnn.pad_sequence([(text - self.centre) / self.spread for text in texts], batch_first=True)
        room = min(max(KERNELS), MOST_SENTENCES - rows.shape[1])
        rows = nn.functional.pad(self.dropout(rows), (0, 0, 0, room)).transpose(1, 2)
        pools = []
        for convolution, size in zip(self.convolutions, KERNELS, strict=True):
            maps = convolution(rows).relu()
            windows = MOST_SENTENCES - size + 1
            pools += [maps.amax(2), (maps.sum(2) + (windows - maps.shape[2]) * convolution.bias.relu()) / windows]
        return self.reduce(self.dropout(torch.cat(pools, 1)))

    @torch.inference_mode()
    def vectors(self, texts: Sequence[torch.Tensor]) -> np.ndarray:
        return torch.cat([self([text]) for text in texts]).numpy()


@torch.inference_mode()
def sentence_vectors(essays: Sequence[Essay], base: str, progress: Progress = silent) -> list[torch.Tensor]:
    """For each essay, the mean of the last layer for each of its first sentences."""
    model, tokenizer = load_transformer(base)
    texts = [[span.of(essay.text) for span in essay.sentences[:MOST_SENTENCES]] or ["."] for essay in essays]
    rows = tokenizer([s for text in texts for s in text], truncation=True, max_length=MOST_PIECES).input_ids
    vectors, done = torch.empty(len(rows), model.config.hidden_size), 0
    for batch in equal_lengths(rows, 1024):
        vectors[batch] = model(torch.tensor([rows[at] for at in batch])).last_hidden_state.float().mean(1)
        progress("Encoding sentences", done := done + len(batch), len(rows))
    return list(vectors.split([len(text) for text in texts]))


def metaphor_features(essays: Sequence[Essay]) -> np.ndarray:
    return np.array([astuple(essay.features) for essay in essays])


@dataclass(frozen=True, slots=True)
class Classifier:
    settings: Settings
    network: DocumentNetwork

    def classify(self, essays: Sequence[Essay], progress: Progress = silent) -> list[tuple[str | None, float | None]]:
        """Each essay's likeliest label, and that label's probability. An empty essay has neither."""
        documents = self.network.vectors(sentence_vectors(essays, self.settings.base, progress))
        chances = self.settings.regression.probabilities(np.hstack([documents, metaphor_features(essays)]))
        return [
            (self.settings.labels[row.argmax()], round(float(row.max()), 3)) if essay.words else (None, None)
            for essay, row in zip(essays, chances, strict=True)
        ]


def save_classifier(classifier: Classifier, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    torch.save(classifier.network.state_dict(), folder / WEIGHTS)
    (folder / SETTINGS).write_bytes(msgspec.json.encode(classifier.settings))


def load_classifier(folder: Path) -> Classifier:
    try:
        settings = msgspec.json.decode((folder / SETTINGS).read_bytes(), type=Settings)
    except (OSError, msgspec.DecodeError):
        raise QgenError(f"{folder} holds no model for essays. `qgen train prose` makes one.") from None
    network = DocumentNetwork(settings.width)
    network.load_state_dict(torch.load(folder / WEIGHTS, weights_only=True))
    return Classifier(settings, network.eval())
