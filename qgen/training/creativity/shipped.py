"""The recipe of the shipped model: a small encoder learns from the ratings, a teacher and made-up exercises."""

import logging
import math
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
from qgen.creativity.profile import FILLER, OFF_TASK, RATING, UNPADDED, Interval, Profile, write_profile
from qgen.creativity.table import Table
from qgen.creativity.tables import read_table
from qgen.training.creativity import padding, practice
from qgen.training.creativity.calibration import fit_interval, profile_for
from qgen.training.creativity.measures import correlation
from qgen.training.creativity.practice import Exercise
from qgen.training.creativity.ratings import Rated, read_ratings
from qgen.training.creativity.steady import fix_scales
from qgen.training.creativity.teacher import meanings, teach
from qgen.training.creativity.tuning import freeze, mean_of, rates
from qgen.training.export import export_encoder
from qgen.training.fitting import fit, pad, shuffled_batches
from qgen.training.labels import Labelled, read_labels

BASE = "sentence-transformers/all-MiniLM-L12-v2"
LAYERS = 8
PARTS = ("train", "val")  # leave out "val" to try a change to the recipe
FRAME = "{keywords}: {response}"
MOST_PIECES = 96
EPOCHS = 4
LEARNING_RATE = 2.5e-4
BATCH = 512  # word pieces
OWN_RATING = 0.3  # the share of a rated answer's target that is its noisy rating; the rest is the teacher's score
MISSPELT, PADDED, STRAYS = 1_500, 8_500, 1_200  # in each epoch
LONG = 5  # words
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
    if not (kept := work / "creativity-teacher.json").exists():
        modern = [answer.response for answer in answers_in(table_in(data, "alternate_uses.csv"), Columns())]
        rated = list(map(practice.exercise, train.answers, train.ratings.tolist()))
        written = practice.written_metaphors()
        kept.write_bytes(msgspec.json.encode(taught(rated, written, made_up(rated + written, sentences, modern))))
    syllabus = msgspec.json.decode(kept.read_bytes(), type=Syllabus)
    profile = replace(profile_for(FRAME, train), interval=syllabus.interval)
    study(syllabus, sentences, profile, work / "creativity.pt", weights / "creativity")


def table_in(data: Path, name: str) -> Table:
    path = data / "creativity" / name
    return read_table(path.read_bytes(), str(path))


def made_up(known: list[Exercise], sentences: list[Labelled], modern: list[str]) -> list[Exercise]:
    chance = random.Random(0)
    vocabulary = practice.common_words([*(s.text for s in sentences), *modern, *(item.response for item in known)])
    answers = list(practice.new_answers(known, vocabulary, meanings(vocabulary), chance))
    return [*answers, *practice.figures_of_novels(sentences, chance)]


def taught(rated: list[Exercise], written: list[Exercise], unrated: list[Exercise]) -> Syllabus:
    scores, left_out, grades = teach(rated, written, unrated)
    ratings, known = np.array([item.rating for item in rated]), len(rated) + len(written)
    log.info("the teacher's r on stems left out: %s", correlation(left_out, ratings))
    scores = scores.clip(ratings.min(), np.quantile(ratings, 0.98))
    scores[:known] += OWN_RATING * (np.hstack([ratings, grades]) - scores[:known])
    scores[known:] += [item.rating for item in unrated]
    items = [replace(item, rating=y) for item, y in zip(rated + written + unrated, scores.tolist(), strict=True)]
    return Syllabus(items[:known], items[known:], fit_interval(left_out, ratings))


def study(syllabus: Syllabus, sentences: list[Labelled], profile: Profile, checkpoint: Path, folder: Path) -> None:
    torch.manual_seed(0)
    chance, network = random.Random(0), Network(BASE, LAYERS, outputs=4)
    freeze(network, 0)
    groups = rates(network, LEARNING_RATE)
    tokenizer = Tokenizer.from_str(network.tokenizer.backend_tokenizer.to_str())
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_PIECES)
    steps, remarks = [], padding.remarks_in(sentences)
    for _ in range(EPOCHS):
        lessons = [lesson(item, tokenizer) for item in epoch(syllabus, sentences, remarks, chance)]
        steps += shuffled_batches(lessons, lambda item: len(item[1]), BATCH, chance)
    fit(network, groups, steps, lambda batch: loss(network, batch), checkpoint)
    samples = chance.sample(lessons, 600)
    export_encoder(network.encoder, network.head, tokenizer, folder, [text_of(item) for item, _, _ in samples])
    fix_scales(folder / "model.onnx", [ids for _, ids, _ in samples])
    write_profile(profile, folder)


def epoch(
    syllabus: Syllabus, sentences: list[Labelled], remarks: padding.Remarks, chance: random.Random
) -> list[Exercise]:
    core, extra = syllabus.core, syllabus.extra
    # Without more long answers that are not padded, any answer's later words would look like filler.
    long = [item for item in core if len(item.response.split()) >= LONG]
    long += [replace(item, rating=math.nan) for item in practice.figures_of_novels(sentences, chance)]
    typed = [practice.misspelt(item, chance) for item in chance.choices(core, k=MISSPELT)]
    bases = chance.choices(core + typed, k=PADDED * 2 // 3) + chance.choices(extra + long, k=PADDED // 3)
    padded = [padding.padded(item, remarks, chance) for item in bases]
    strays = [padding.stray(item.prompt, remarks, chance) for item in chance.choices(core, k=STRAYS)]
    items = (*core, *long, *typed, *extra, *padded, *strays)
    return [practice.reworded(item, remarks.spoken, chance) for item in items]


def text_of(item: Exercise) -> str:
    return framed(FRAME, item.prompt, item.response)


def lesson(item: Exercise, tokenizer: Tokenizer) -> Lesson:
    text = text_of(item)
    encoding, lead = tokenizer.encode(text), len(text) - len(item.response)
    marks = [any(start <= at - lead < end for start, end in item.filler) for at, _ in encoding.offsets]
    return item, encoding.ids, marks


def loss(network: Network, batch: list[Lesson]) -> torch.Tensor:
    items, rows, marks = zip(*batch, strict=True)
    ids, mask = pad(rows, 0)
    outputs = network(ids, mask)
    means = mean_of(outputs, mask)
    off_task = torch.tensor([item.off_task for item in items])
    attempts = mask & ~off_task[:, None]
    filler = cross_entropy(outputs[..., FILLER], pad(marks, False)[0].float(), attempts.float())
    ratings = torch.tensor([item.rating for item in items])[:, None]
    errors = (means - ratings.nan_to_num()) ** 2 * ~ratings.isnan()
    # A rating that had to overlook filler would also overlook some of an honest answer.
    rating = (errors[:, RATING] * torch.tensor([not item.filler for item in items]) + 0.3 * errors[:, UNPADDED]).mean()
    return rating + 0.15 * cross_entropy(means[:, OFF_TASK], off_task.float()) + 0.2 * filler
