import json
from dataclasses import replace

import numpy as np

from qgen.books.book import Span
from qgen.figures import heads
from qgen.figures.encoder import Encoder
from qgen.figures.judge import look
from qgen.training import labels, recipes
from qgen.training.finder import Recipe
from qgen.training.labels import labelled
from qgen.training.novels import training_novels
from qgen.training.teachers import variants

FIGURE = {"grade": 2, "kind": "M", "vehicle": [17, 21], "topic": [5, 9], "quote": [0, 21]}


def test_underscores_are_dropped_and_labels_still_point_at_their_words():
    sentence = labelled("", "", "The _moon_ was a coin.", [FIGURE])
    (figure,) = sentence.figures
    assert [span.of(sentence.text) for span in (figure.topic, figure.vehicle)] == ["moon", "coin"]


def test_a_student_with_its_own_layers_keeps_what_its_teacher_learnt_and_a_run_resumes(
    tiny_bert, tmp_path, monkeypatch
):
    texts = ["The moon was a coin.", "The moon was up again."]
    sentences = [{"text": "The _moon_ was a coin.", "figures": [FIGURE]}, {"text": texts[1], "figures": []}]
    files = {
        "figures/train.jsonl": json.dumps({"id": "1", "book": "1_moon.txt", "sentences": sentences * 8}),
        "figures/mined.jsonl": "",
        "own.jsonl": "",
        "novels/1_moon.txt": " ".join(text[:-1] + end for text in texts for end in ". ! ? ... !! ?! !?".split()),
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    teacher = Recipe(str(tiny_bert), layers=2, rate=3e-3, epochs=40, pieces=64, window=32, dropout=0)
    monkeypatch.setattr(recipes, "TEACHERS", 2)
    monkeypatch.setattr(recipes, "TEACHER", teacher)
    monkeypatch.setattr(recipes, "JUDGE", replace(teacher, width=64, imitation=0.1))
    monkeypatch.setattr(labels, "OWN_LABELS", tmp_path / "own.jsonl")
    recipes.train_judge(tmp_path, tmp_path, tmp_path / "first")
    recipes.train_judge(tmp_path, tmp_path, tmp_path)

    figurative, literal = (look(Encoder(tmp_path / "judge"), text, Span(0, len(text))) for text in texts)
    vehicle, pieces = figurative.scores[:, 1].argmax(), np.arange(len(figurative.scores))
    assert figurative.live > 3 * literal.live
    assert figurative.starts[vehicle] == texts[0].index("coin")
    assert figurative.starts[heads.point(figurative.scores[None], 0, vehicle, pieces, heads.TOPIC).argmax()] == 4


def test_a_variant_swaps_content_words_only_for_others_that_follow_the_same_word():
    texts = ["He ran like a hare.", "She sang like a lark.", "It was the moon."]
    assert set(variants(texts, texts[:1] * 50)) == {"He ran like a hare.", "He ran like a lark."}


def test_no_dev_novel_is_trained_on(data):
    from qgen.training.labels import read_labels, read_own_labels

    novels = {path.name for path in training_novels(data)}
    assert not novels & {sentence.book for sentence in read_labels(data / "figures/dev.jsonl")}
    assert {sentence.book for sentence in read_own_labels(data, held_out=False)} <= novels
