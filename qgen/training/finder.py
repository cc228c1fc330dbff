"""A transformer that finds figures, and how it learns its lessons. The teachers, judge and scanner are all such."""

import random
from dataclasses import dataclass
from pathlib import Path

import torch
from torch.nn.functional import binary_cross_entropy_with_logits, cosine_similarity
from transformers import AutoModel, AutoTokenizer, BertConfig, BertModel

from qgen.figures import heads
from qgen.training.export import export_encoder
from qgen.training.fitting import best_device, fit, shuffled_batches
from qgen.training.lessons import FIGURES, KIND, SKETCH, TARGETS, WEIGHT, Lessons, Pieces

GRADE_WEIGHTS = (0.7, 1.0, 0.7)
PRIORS = (-5.0, -5.7, -7.3)  # about how rare each grade of vehicle is among word pieces, in log odds
DETAIL_WEIGHT = 0.25  # of the kind and of each pointer
SKETCH_SIZE = 96
NEVER = -1e4  # log odds


@dataclass(frozen=True, slots=True)
class Recipe:
    base: str
    layers: int  # the lowest are kept
    rate: float
    epochs: int
    pieces: int  # in a batch
    window: int = 512  # pieces read at once
    outputs: int = heads.WIDTH  # how much of the head is trained and shipped
    width: int | None = None  # if given, the layers are new and this wide; only the word embeddings are the base's
    decay: float = 1.0  # of the rate, from each layer to the one below
    imitation: float = 0.0  # the weight, for each piece, of matching a teacher's hidden state
    dropout: float = 0.1


class Finder(torch.nn.Module):
    def __init__(self, recipe: Recipe, seed: int = 0) -> None:
        super().__init__()
        torch.manual_seed(seed)
        self.recipe, self.seed, self.device = recipe, seed, best_device()
        self.tokenizer = AutoTokenizer.from_pretrained(recipe.base).backend_tokenizer
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(512)
        self.encoder = encoder_for(recipe)
        self.encoder.embeddings.requires_grad_(recipe.width is not None)
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, recipe.outputs)
        self.head.bias.data[heads.GRADES] = torch.tensor(PRIORS)
        self.sketch = torch.nn.Linear(self.encoder.config.hidden_size, SKETCH_SIZE)
        self.register_buffer("grade_weights", torch.tensor(GRADE_WEIGHTS))
        self.to(self.device)

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> tuple[torch.Tensor, tuple[torch.Tensor, ...]]:
        """The scores of each piece, and every layer's states."""
        ids = ids.masked_fill(~mask, self.encoder.config.pad_token_id)
        states = self.encoder(input_ids=ids, attention_mask=mask, output_hidden_states=True).hidden_states
        with torch.autocast(self.device, enabled=False):
            return self.head(states[-1].float()), states

    def learn(self, lessons: Lessons, chances: list[float], checkpoint: Path) -> None:
        """In each epoch, read each text with its chance."""
        recipe, chance = self.recipe, random.Random(self.seed)
        pieces = Pieces(self.tokenizer, lessons.texts, self.device)
        marks, grades = pieces.marked(lessons), lessons.grades.to(self.device)
        steps = []
        for _ in range(recipe.epochs):
            drawn = [row for row, share in enumerate(chances) if chance.random() < share]
            steps += shuffled_batches(drawn, pieces.lengths.__getitem__, recipe.pieces, chance)

        def loss(rows: list[int]) -> torch.Tensor:
            at, mask = pieces.batch(rows)
            return self.loss(pieces.ids[at], mask, marks[at].float() * mask[..., None], grades[rows])

        parts = enumerate(reversed([self.encoder.embeddings, *self.encoder.encoder.layer]))
        groups = [{"params": list(part.parameters()), "lr": recipe.rate * recipe.decay**depth} for depth, part in parts]
        groups.append({"params": [*self.head.parameters(), *self.sketch.parameters()], "lr": 1e-3})
        fit(self, groups, steps, loss, checkpoint)

    def loss(self, ids: torch.Tensor, mask: torch.Tensor, marks: torch.Tensor, grades: torch.Tensor) -> torch.Tensor:
        """Grades are scored by piece and again for the whole sentence, since several words often carry one image."""
        scores, states = self(ids, mask)
        own, truth = grades_of(scores, mask), marks[..., heads.GRADES].clamp(max=1)
        error = 0.5 * binary_cross_entropy_with_logits(own, truth, self.grade_weights, reduction="sum")
        error += binary_cross_entropy_with_logits(own.logsumexp(1), grades, self.grade_weights, reduction="sum")
        if self.recipe.outputs == heads.WIDTH:
            error += DETAIL_WEIGHT * sum(detail_loss(scores, mask, marks[..., columns]) for columns in FIGURES)
        if self.recipe.imitation:
            likeness = cosine_similarity(self.sketch(states[-1]).float(), marks[..., SKETCH], dim=-1)
            error += self.recipe.imitation * ((1 - likeness) * mask).sum()
        return error * 32 / self.recipe.pieces

    def export(self, folder: Path, samples: list[str]) -> None:
        self.tokenizer.enable_truncation(self.recipe.window, stride=self.recipe.window // 4)
        self.cpu()
        export_encoder(self.encoder, self.head, self.tokenizer, folder, samples)


def encoder_for(recipe: Recipe) -> torch.nn.Module:
    options = {
        "num_hidden_layers": recipe.layers,
        "hidden_dropout_prob": recipe.dropout,
        "attention_probs_dropout_prob": recipe.dropout,
    }
    base = AutoModel.from_pretrained(recipe.base, add_pooling_layer=False, **options)
    if not (width := recipe.width):
        return base
    words = base.embeddings.word_embeddings.weight.detach()
    sizes = {"hidden_size": width, "num_attention_heads": width // 64, "intermediate_size": 512}
    narrow = BertModel(BertConfig(vocab_size=len(words), **sizes, **options), add_pooling_layer=False)
    narrow.embeddings.word_embeddings.weight.data = (words - words.mean(0)) @ torch.pca_lowrank(words, width)[2]
    return narrow


def grades_of(scores: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    return scores[..., heads.GRADES].masked_fill(~mask[..., None], NEVER)


def details(scores: torch.Tensor, mask: torch.Tensor, vehicles: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """For one vehicle a row, the log probability of each kind, and of each piece as the target of each pointer."""
    rows, pieces = (torch.arange(size, device=scores.device) for size in mask.shape)
    pointed = [heads.point(scores, rows[:, None], vehicles[:, None], pieces, pointer) for pointer in heads.POINTERS]
    targets = torch.stack(pointed, -1).masked_fill(~mask[..., None], NEVER)
    return scores[..., heads.KINDS][rows, vehicles].log_softmax(-1), targets.log_softmax(1)


def detail_loss(scores: torch.Tensor, mask: torch.Tensor, figure: torch.Tensor) -> torch.Tensor:
    weights, vehicles = figure[..., WEIGHT].max(1)
    kinds, targets = details(scores, mask, vehicles)
    likelihood = (figure[..., KIND].sum(1) * kinds).sum(1) + (figure[..., TARGETS] * targets).sum((1, 2))
    return -(weights * likelihood).sum()
