"""Zhang et al.'s tagger of metaphorical words: BERT, a bidirectional GRU and a CRF.

It marks every metaphor by the VUA corpus's rules, dead ones included, so qgen's questions do not use it.
"""

import json
import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from sklearn.metrics import precision_recall_fscore_support
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence
from torchcrf import CRF
from transformers import AutoModel, AutoTokenizer

from qgen.books.book import Book
from qgen.books.sentences import sentences
from qgen.errors import QgenError
from qgen.figures.encoder import PLAIN_QUOTES, batches
from qgen.figures.parsing import TOKEN
from qgen.progress import Progress
from qgen.training.fitting import fit, mixed_precision, pad, shuffled_batches

GRU = 200
LONGEST = 100  # words read at once
PIECES = 600


@dataclass(frozen=True, slots=True)
class Tagged:
    """A sentence without its punctuation, as in the paper."""

    words: list[str]
    labels: list[int]
    scored: list[int]  # the positions that count in a test


class Tagger(torch.nn.Module):
    def __init__(self, base: str) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(base, add_prefix_space=True)
        self.encoder = AutoModel.from_pretrained(base, add_pooling_layer=False, attention_probs_dropout_prob=0.0)
        gru = torch.nn.GRU(self.encoder.config.hidden_size, GRU, batch_first=True, bidirectional=True)
        self.top = torch.nn.ModuleDict(
            {"gru": gru, "tags": torch.nn.Linear(2 * GRU, 2), "crf": CRF(2, batch_first=True)}
        )
        self.dropout = torch.nn.Dropout(0.2)

    def forward(self, batch: list[list[str]]) -> tuple[torch.Tensor, torch.Tensor]:
        """Each word's two scores, from its first piece, and the mask of real words."""
        pieces = self.tokenizer(batch, is_split_into_words=True, padding=True, truncation=True, return_tensors="pt")
        firsts = [
            [(pieces.word_to_tokens(row, at) or (0,))[0] for at in range(len(words))] for row, words in enumerate(batch)
        ]
        index, mask = pad(firsts, 0)
        states = self.encoder(**pieces).last_hidden_state[torch.arange(len(batch))[:, None], index].float()
        with torch.autocast("cpu", enabled=False):
            packed = pack_padded_sequence(self.dropout(states), mask.sum(1), batch_first=True, enforce_sorted=False)
            return self.top.tags(pad_packed_sequence(self.top.gru(packed)[0], batch_first=True)[0]), mask

    def loss(self, batch: list[Tagged]) -> torch.Tensor:
        scores, mask = self([sentence.words for sentence in batch])
        return -self.top.crf(scores, pad([sentence.labels for sentence in batch], 0)[0], mask, reduction="token_mean")

    @torch.inference_mode()
    def tag(self, texts: list[list[str]]) -> list[tuple[list[int], list[float]]]:
        """Each text's best run of tags, and each word's own probability of being a metaphor."""
        results: dict[int, tuple[list[int], list[float]]] = {}
        for batch in batches([len(words) for words in texts], PIECES):
            with mixed_precision():
                scores, mask = self([texts[at] for at in batch])
            chances = scores.softmax(-1)[..., 1].tolist()
            results.update(zip(batch, zip(self.top.crf.decode(scores, mask), chances, strict=True), strict=True))
        return [results[at] for at in range(len(texts))]


def train_tagger(data: Path, corpus: str, base: str, epochs: int, folder: Path) -> None:
    torch.manual_seed(0)
    tagger, chance = Tagger(base), random.Random(0)
    for part in (tagger.encoder.embeddings, *tagger.encoder.encoder.layer[: len(tagger.encoder.encoder.layer) // 3]):
        part.requires_grad_(False)
    parts = splits(data, corpus)
    examples = parts["train"]
    steps = [b for _ in range(epochs) for b in shuffled_batches(examples, lambda s: len(s.words) + 2, PIECES, chance)]
    groups = [
        {"params": [weight for weight in tagger.encoder.parameters() if weight.requires_grad], "lr": 1e-4},
        {"params": list(tagger.top.parameters()), "lr": 1e-3},
    ]
    folder.mkdir(parents=True, exist_ok=True)
    fit(tagger, groups, steps, tagger.loss, folder / "checkpoint.pt")
    balance(tagger, parts["dev"])
    tagger.encoder.save_pretrained(folder)
    tagger.tokenizer.save_pretrained(folder)
    torch.save(tagger.top.state_dict(), folder / "top.pt")
    (folder / "checkpoint.pt").unlink()


def balance(tagger: Tagger, dev: list[Tagged]) -> None:
    """Metaphors are rare, so the likeliest tags miss many. Favour them by the amount that is best on `dev`."""
    chances = [chances for _, chances in tagger.tag([sentence.words for sentence in dev])]
    odds = [torch.tensor(row).logit(1e-6) for row in chances]
    scores = pad_sequence([torch.stack([row * 0, row], 1) for row in odds], batch_first=True)
    mask = pad([sentence.labels for sentence in dev], 0)[1]

    def f1(favour: float) -> float:
        return agreement(dev, tagger.top.crf.decode(scores + torch.tensor([0, favour]), mask))["f1"]

    tagger.top.tags.bias.data[1] += max((0.0, 0.5, 1.0, 1.5, 2.0), key=f1)


def load_tagger(folder: Path) -> Tagger:
    if not (folder / "top.pt").is_file():
        raise QgenError(f"{folder} holds no tagger. Make one with `qgen train tagger`.")
    tagger = Tagger(str(folder))
    tagger.top.load_state_dict(torch.load(folder / "top.pt", weights_only=True))
    return tagger.eval()


def evaluate_tagger(data: Path, corpus: str, folder: Path) -> dict[str, dict[str, float]]:
    tagger = load_tagger(folder)
    return {
        name: agreement(tests, [tags for tags, _ in tagger.tag([sentence.words for sentence in tests])])
        for name, tests in splits(data, corpus).items()
        if name.endswith("test")
    }


def agreement(tests: list[Tagged], tagged: list[list[int]]) -> dict[str, float]:
    marks = [(s.labels[at], tags[at]) for s, tags in zip(tests, tagged, strict=True) for at in s.scored]
    scores = precision_recall_fscore_support(*zip(*marks, strict=True), average="binary", zero_division=0)
    return {"precision": scores[0], "recall": scores[1], "f1": scores[2], "words": len(marks)}


def splits(data: Path, corpus: str) -> dict[str, list[Tagged]]:
    """The paper's random 8:1:1 split. VUA's is drawn from the shared task's training part, to keep its test unseen."""
    name = {"vua": "vua", "mohammad": "mohammad2016"}[corpus]
    rows = [json.loads(line) for line in (data / f"metaphor/{name}.jsonl").read_text("utf-8").splitlines()]
    if corpus == "vua":
        pool = [tagged(r["tokens"], r["metaphor"], range(len(r["tokens"]))) for r in rows if r["split"] == "train"]
        more = {
            "shared task test": [
                tagged(r["tokens"], r["metaphor"], r["task_all_pos"] or []) for r in rows if r["split"] == "test"
            ]
        }
    else:
        pool = [
            tagged(
                r["tokens"], [r["metaphor"] * (at == r["position"]) for at in range(len(r["tokens"]))], [r["position"]]
            )
            for r in rows
        ]
        more = {}
    random.Random(0).shuffle(pool)
    tenth = len(pool) // 10
    parts = {"train": pool[2 * tenth :], "dev": pool[tenth : 2 * tenth], "random test": pool[:tenth], **more}
    return {part: [sentence for sentence in members if sentence.words] for part, members in parts.items()}


def tagged(tokens: list[str], labels: list[int], scored: Sequence[int]) -> Tagged:
    kept = [at for at, token in enumerate(tokens) if re.search(r"\w", token)]
    return Tagged(
        [tokens[at] for at in kept], [labels[at] for at in kept], [new for new, at in enumerate(kept) if at in scored]
    )


def tagged_sentences(folder: str, book: Book, chapters: Sequence[int], progress: Progress) -> list[dict[str, Any]]:
    """The sentences in which the tagger marks a word, those it is surest of first."""
    tagger, found = load_tagger(Path(folder)), []
    for done, number in enumerate(chapters):
        progress("Tagging", done, len(chapters))
        chapter = book.chapters[number - 1]
        runs = []
        for text in (span.of(book.text) for span in sentences(book, chapter)):
            words = [token for token in TOKEN.findall(text.translate(PLAIN_QUOTES)) if re.search(r"\w", token)]
            runs += [(text, words[first : first + LONGEST]) for first in range(0, len(words), LONGEST)]
        for (text, words), (tags, chances) in zip(runs, tagger.tag([words for _, words in runs]), strict=True):
            if marked := [at for at, tag in enumerate(tags) if tag]:
                place = {"chapter": number, "chapter_title": chapter.title, "sentence": text}
                found.append(
                    place
                    | {"words": [words[at] for at in marked], "score": round(max(chances[at] for at in marked), 3)}
                )
    return sorted(found, key=lambda sentence: -sentence["score"])
