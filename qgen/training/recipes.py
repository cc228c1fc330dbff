"""What `qgen train` runs for each of the models that find figures."""

from pathlib import Path

import torch

from qgen.figures import heads
from qgen.training.finder import Finder, Recipe
from qgen.training.labels import read_labels, read_own_labels
from qgen.training.lessons import Lessons, from_labels
from qgen.training.lexicon import build_lexicon
from qgen.training.novels import sentences_of, training_novels
from qgen.training.novelty import examine_in_novels, labelled_rows, train_network
from qgen.training.teachers import lessons_from

TEACHERS = 3
TEACHER = Recipe("FacebookAI/roberta-large", layers=24, rate=3e-5, epochs=2, pieces=2048, decay=0.95)
JUDGE = Recipe("FacebookAI/roberta-base", layers=6, rate=2e-4, epochs=12, pieces=16_384, imitation=0.3)
SCANNER = Recipe(
    "sentence-transformers/all-MiniLM-L6-v2",
    layers=3,
    rate=1.5e-3,
    epochs=20,
    pieces=16_384,
    window=128,
    outputs=heads.GRADES.stop,
    width=192,
    imitation=0.4,
)
SAMPLES = 120  # sentences that show the quantiser its ranges


def train_scanner(data: Path, work: Path, weights: Path) -> None:
    distil(SCANNER, lessons(data, work), 0.5, work / "scanner.pt", weights / "scanner")


def train_judge(data: Path, work: Path, weights: Path) -> None:
    """The judge meets only what the scanner passes on, so it skips most of the sentences that are plainly literal."""
    distil(JUDGE, lessons(data, work), 0.15, work / "judge.pt", weights / "judge")


def train_novelty(data: Path, work: Path, weights: Path) -> None:
    sentences = read_own_labels(data, held_out=True)
    build_lexicon(data, [sentence.text for sentence in sentences], weights)
    rows = labelled_rows(list(examine_in_novels(sentences, data)))
    torch.save(train_network(rows).state_dict(), weights / "novelty/network.pt")


def distil(recipe: Recipe, taught: Lessons, least: float, checkpoint: Path, folder: Path) -> None:
    """An epoch has each sentence with four times its chance of holding a figure, or else with the chance `least`."""
    student = Finder(recipe)
    student.learn(taught, (4 * taught.grades[:, 0]).clamp(least, 1).tolist(), checkpoint)
    student.export(folder, taught.texts[:: len(taught.texts) // SAMPLES + 1])


def lessons(data: Path, work: Path) -> Lessons:
    """The teachers' opinion of the training novels, less the sentences that are kept for the novelty network."""
    saved = work / "lessons.pt"
    if not saved.exists():
        labelled = [sentence for name in ("train", "mined") for sentence in read_labels(data / f"figures/{name}.jsonl")]
        labelled += read_own_labels(data, held_out=False)
        teachers = [Finder(TEACHER, seed) for seed in range(TEACHERS)]
        for teacher in teachers:
            teacher.learn(from_labels(labelled), [1] * len(labelled), work / f"teacher-{teacher.seed}.pt")
        kept = {sentence.text for sentence in read_own_labels(data, held_out=True)}
        texts = dict.fromkeys(text for novel in training_novels(data) for text in sentences_of(novel))
        torch.save(lessons_from(teachers, [text for text in texts if text not in kept]), saved.with_suffix(".draft"))
        saved.with_suffix(".draft").replace(saved)
    with torch.serialization.safe_globals([Lessons]):
        return torch.load(saved, mmap=True)
