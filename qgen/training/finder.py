"""Trains the two transformers that find figures: the scanner, which reads everything, and the judge."""

import random
from dataclasses import dataclass
from pathlib import Path

import torch
from tokenizers import Encoding
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from transformers import AutoModel, AutoTokenizer

from qgen.books.book import Span
from qgen.figures import heads
from qgen.figures.encoder import PLAIN_QUOTES
from qgen.training.export import export_encoder
from qgen.training.fitting import fit, pad, shuffled_batches
from qgen.training.labels import Label, Labelled

GRADE_WEIGHTS = (0.7, 1.0, 0.7)
PRIORS = (-5.0, -5.7, -7.3)  # about how rare each grade of vehicle is among word pieces, in log odds
DETAIL_WEIGHT = 0.25  # of the kind and of each pointer
FORGET = 0.4  # the share of the first round that is undone
SECOND_RATE = 0.3  # of the first round's
LONGEST = 200  # pieces; the few longer sentences are left out of training


@dataclass(frozen=True, slots=True)
class Recipe:
    base: str
    layers: int  # the lowest are kept
    frozen: int  # layers that do not learn, above the embeddings
    rate: float
    epochs: int
    pieces: int  # in a batch
    window: int  # pieces read at once
    outputs: int  # how much of the head is shipped
    blockwise: bool = False  # how it is quantised


SCANNER = Recipe("sentence-transformers/all-MiniLM-L6-v2", 4, 0, 3e-4, 3, 1024, 128, heads.GRADES.stop)
JUDGE = Recipe("FacebookAI/roberta-base", 9, 2, 7e-5, 3, 900, 512, heads.WIDTH, blockwise=True)


@dataclass(frozen=True, slots=True)
class Example:
    sentence: Labelled
    pieces: Encoding
    chance: float  # of being read in an epoch


class Finder(torch.nn.Module):
    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        self.recipe = recipe
        self.tokenizer = AutoTokenizer.from_pretrained(recipe.base).backend_tokenizer
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(recipe.window, stride=recipe.window // 4)
        # Dropout is slow on a CPU.
        self.encoder = AutoModel.from_pretrained(
            recipe.base,
            num_hidden_layers=recipe.layers,
            add_pooling_layer=False,
            attention_probs_dropout_prob=0.0,
            hidden_dropout_prob=0.0,
        )
        for part in (self.encoder.embeddings, *self.encoder.encoder.layer[: recipe.frozen]):
            part.requires_grad_(False)
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, heads.WIDTH)
        self.head.bias.data[heads.GRADES] = torch.tensor(PRIORS)

    def forward(self, batch: list[Example]) -> list[torch.Tensor]:
        ids, mask = pad([example.pieces.ids for example in batch], self.encoder.config.pad_token_id)
        states = self.encoder(input_ids=ids, attention_mask=mask).last_hidden_state
        with torch.autocast("cpu", enabled=False):
            return list(self.head(states[mask].float()).split(mask.sum(1).tolist()))

    def loss(self, batch: list[Example]) -> torch.Tensor:
        scores = self(batch)
        with torch.autocast("cpu", enabled=False):
            return sum(map(sentence_loss, scores, batch)) * 32 / self.recipe.pieces

    def export(self, folder: Path) -> None:
        shipped = torch.nn.Linear(self.head.in_features, self.recipe.outputs)
        shipped.load_state_dict({name: value[: self.recipe.outputs] for name, value in self.head.state_dict().items()})
        export_encoder(self.encoder, shipped, self.tokenizer, folder, blockwise=self.recipe.blockwise)


def train_finder(
    recipe: Recipe, sentences: list[Labelled], chances: list[float], fresh: list[Labelled], checkpoint: Path
) -> Finder:
    """Fine-tune on `sentences`, reading each in an epoch with its chance, and then once on `fresh` ones.

    The first round learns its noisy labels by heart. Moving the weights part of the way back to the pretrained ones,
    and then meeting new sentences, undoes that.
    """
    torch.manual_seed(0)
    finder = Finder(recipe)
    pretrained = [weight.detach().clone() for weight in finder.encoder.parameters()]
    learn(finder, sentences, chances, recipe.epochs, recipe.rate, checkpoint)
    for weight, before in zip(finder.encoder.parameters(), pretrained, strict=True):
        weight.data.lerp_(before, FORGET)
    learn(finder, fresh, [1] * len(fresh), 1, recipe.rate * SECOND_RATE, checkpoint.with_suffix(".fresh.pt"))
    return finder


def learn(
    finder: Finder, sentences: list[Labelled], chances: list[float], epochs: int, rate: float, checkpoint: Path
) -> None:
    chance = random.Random(0)
    encoded = finder.tokenizer.encode_batch([sentence.text.translate(PLAIN_QUOTES) for sentence in sentences])
    examples = [Example(*parts) for parts in zip(sentences, encoded, chances, strict=True)]
    examples = [e for e in examples if len(e.pieces) <= LONGEST and not e.pieces.overflowing]
    steps = []
    for _ in range(epochs):
        drawn = [example for example in examples if chance.random() < example.chance]
        steps += shuffled_batches(drawn, lambda example: len(example.pieces), finder.recipe.pieces, chance)
    layers = enumerate(reversed(finder.encoder.encoder.layer[finder.recipe.frozen :]))
    groups = [{"params": list(layer.parameters()), "lr": rate * 0.92**depth} for depth, layer in layers]
    groups.append({"params": list(finder.head.parameters()), "lr": 1e-3 * rate / finder.recipe.rate})
    fit(finder, groups, steps, finder.loss, checkpoint)


def sentence_loss(scores: torch.Tensor, example: Example) -> torch.Tensor:
    """Grades are scored by piece and again for the whole sentence, since several words often carry one image."""
    grades, truth = scores[:, heads.GRADES], torch.zeros(len(scores), 3)
    details = torch.zeros(())
    for figure in example.sentence.figures:
        vehicle = piece_at(example.pieces, figure.vehicle.start)
        truth[vehicle, : figure.grade] = 1
        details = details + detail_loss(scores, vehicle, figure, example.pieces) * (1 if figure.grade > 1 else 0.5)
    weights = torch.tensor(GRADE_WEIGHTS)
    by_piece = binary_cross_entropy_with_logits(grades, truth, weights, reduction="sum")
    whole = binary_cross_entropy_with_logits(grades.logsumexp(0), truth.amax(0), weights, reduction="sum")
    return 0.5 * by_piece + whole + DETAIL_WEIGHT * details


def detail_loss(scores: torch.Tensor, vehicle: int, figure: Label, pieces: Encoding) -> torch.Tensor:
    topic = piece_at(pieces, figure.topic.start) if isinstance(figure.topic, Span) else 0
    targets = [topic, piece_at(pieces, figure.quote.start), piece_at(pieces, figure.quote.end - 1)]
    pointed = torch.stack([heads.point(scores, vehicle, pointer) for pointer in heads.POINTERS])
    kind = cross_entropy(scores[vehicle, heads.KINDS], torch.tensor(figure.kind))
    return kind + cross_entropy(pointed, torch.tensor(targets), reduction="sum")


def piece_at(pieces: Encoding, character: int) -> int:
    return next((at for at, (_, end) in enumerate(pieces.offsets) if end > character), len(pieces) - 2)
