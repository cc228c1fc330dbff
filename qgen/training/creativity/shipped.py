"""The recipe of the shipped model: a small encoder learns from the ratings, a teacher and made-up exercises."""

import logging
import random
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec
import numpy as np
import torch
from tokenizers import Tokenizer
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from qgen.creativity.columns import Columns, answers_in
from qgen.creativity.network import Network
from qgen.creativity.phrasing import framed
from qgen.creativity.profile import FILLER, OFF_TASK, RATING, Interval, write_profile
from qgen.creativity.table import Table
from qgen.creativity.tables import read_table
from qgen.training.creativity import practice
from qgen.training.creativity.calibration import fit_interval, profile_for
from qgen.training.creativity.measures import correlation
from qgen.training.creativity.practice import Exercise
from qgen.training.creativity.ratings import Rated, read_ratings
from qgen.training.creativity.steady import fix_scales
from qgen.training.creativity.teacher import teach
from qgen.training.creativity.tuning import freeze, mean_of, rates
from qgen.training.export import export_encoder
from qgen.training.fitting import fit, pad, shuffled_batches
from qgen.training.labels import Labelled, read_labels

BASE = "sentence-transformers/all-MiniLM-L6-v2"
LAYERS = 4
PARTS = ("train", "val")  # leave out "val" to try a change to the recipe
FRAME = "{keywords}: {response}"
MOST_PIECES = 96
EPOCHS = 3
LEARNING_RATE = 2e-4
BATCH = 512  # word pieces
OWN_RATING = 0.3  # the share of a rated answer's target that is its noisy rating; the rest is the teacher's score
PADDED, STRAYS = 3_000, 1_200  # in each epoch
log = logging.getLogger(__name__)

Lesson = tuple[Exercise, list[int], list[bool]]  # with its piece ids, and which of them are filler


@dataclass(frozen=True, slots=True)
class Syllabus:
    core: list[Exercise]  # rated by people, or written for qgen
    extra: list[Exercise]
    interval: Interval  # from the teacher's errors on all the stems; the six of validation are too few to size it


def train_creativity(data: Path, work: Path, weights: Path) -> None:
    """Write the model to `weights`/creativity. The teacher's scores and a checkpoint are kept in `work`."""
    parts = read_ratings(table_in(data, "metaphors.csv"), Columns())
    sentences = [s for name in ("train", "mined") for s in read_labels(data / f"figures/{name}.jsonl")]
    train = Rated(
        [a for part in PARTS for a in parts[part].answers], np.hstack([parts[part].ratings for part in PARTS])
    )
    profile, remarks = profile_for(FRAME, train), practice.literal_remarks(sentences)
    syllabus = taught(data, train, sentences, work / "creativity-teacher.json")
    torch.manual_seed(0)
    chance, network = random.Random(0), Network(BASE, LAYERS, outputs=3)
    freeze(network, 0)
    groups = rates(network, LEARNING_RATE)
    tokenizer = Tokenizer.from_str(network.tokenizer.backend_tokenizer.to_str())
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_PIECES)
    steps = []
    for _ in range(EPOCHS):
        lessons = [
            lesson(item, tokenizer) for item in epoch(syllabus.core, syllabus.extra, remarks, profile.floor, chance)
        ]
        steps += shuffled_batches(lessons, lambda item: len(item[1]), BATCH, chance)
    fit(network, groups, steps, lambda batch: loss(network, batch), work / "creativity.pt")
    folder = weights / "creativity"
    export_encoder(network.encoder, network.head, tokenizer, folder)
    fix_scales(folder / "model.onnx", [ids for _, ids, _ in chance.sample(lessons, 600)])
    write_profile(replace(profile, interval=syllabus.interval), folder)


def table_in(data: Path, name: str) -> Table:
    path = data / "creativity" / name
    return read_table(path.read_bytes(), str(path))


def taught(data: Path, train: Rated, sentences: list[Labelled], kept: Path) -> Syllabus:
    if not kept.exists():
        rated = list(map(practice.exercise, train.answers, train.ratings.tolist()))
        modern = [answer.response for answer in answers_in(table_in(data, "alternate_uses.csv"), Columns())]
        written = practice.written_metaphors()
        unrated = [*written, *practice.new_answers(rated, sentences, modern, random.Random(0))]
        scores, left_out = teach(rated, unrated)
        log.info("the teacher's r on stems left out: %s", correlation(left_out, train.ratings))
        scores = scores.clip(train.ratings.min(), np.quantile(train.ratings, 0.98))
        added = np.array([item.rating for item in (*rated, *unrated)])
        added[: len(rated)] = OWN_RATING * (added - scores)[: len(rated)]
        items = [replace(item, rating=float(y)) for item, y in zip((*rated, *unrated), scores + added, strict=True)]
        first = len(rated) + len(written)
        core = items[:first] + items[len(rated) : first] * 2
        kept.write_bytes(msgspec.json.encode(Syllabus(core, items[first:], fit_interval(left_out, train.ratings))))
    return msgspec.json.decode(kept.read_bytes(), type=Syllabus)


def epoch(
    core: list[Exercise], extra: list[Exercise], remarks: list[str], floor: float, chance: random.Random
) -> list[Exercise]:
    bases = chance.choices(core, k=PADDED * 2 // 3) + chance.choices(extra, k=PADDED // 3)
    padded = [practice.padded(item, remarks, chance) for item in bases]
    strays = [practice.stray(item.prompt, floor, remarks, chance) for item in chance.choices(core, k=STRAYS)]
    return [practice.reworded(item, remarks, chance) for item in (*core, *extra, *padded, *strays)]


def lesson(item: Exercise, tokenizer: Tokenizer) -> Lesson:
    text = framed(FRAME, item.prompt, item.before + item.response + item.after)
    end = len(text) - len(item.after)
    start = end - len(item.response)
    encoding = tokenizer.encode(text)
    return item, encoding.ids, [at >= end or start - len(item.before) <= at < start for at, _ in encoding.offsets]


def loss(network: Network, batch: list[Lesson]) -> torch.Tensor:
    items, rows, marks = zip(*batch, strict=True)
    ids, mask = pad(rows, 0)
    outputs = network(ids, mask)
    means = mean_of(outputs, mask)
    off_task = torch.tensor([item.off_task for item in items])
    attempts = mask & ~off_task[:, None]
    filler = cross_entropy(outputs[..., FILLER], pad(marks, False)[0].float(), attempts.float())
    rating = torch.nn.functional.mse_loss(means[:, RATING], torch.tensor([item.rating for item in items]))
    return rating + 0.3 * cross_entropy(means[:, OFF_TASK], off_task.float()) + 0.3 * filler
