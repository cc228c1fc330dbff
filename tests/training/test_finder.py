from dataclasses import replace

import numpy as np

from qgen.books.book import Span
from qgen.figures import heads
from qgen.figures.encoder import Encoder
from qgen.figures.judge import look
from qgen.training.finder import Finder, Recipe
from qgen.training.labels import labelled
from qgen.training.lessons import from_labels
from qgen.training.novels import training_novels
from qgen.training.recipes import distil
from qgen.training.teachers import lessons_from, variants

FIGURE = {"grade": 2, "kind": "M", "vehicle": [17, 21], "topic": [5, 9], "quote": [0, 21]}


def test_underscores_are_dropped_and_labels_still_point_at_their_words():
    sentence = labelled("", "", "The _moon_ was a coin.", [FIGURE])
    (figure,) = sentence.figures
    assert [span.of(sentence.text) for span in (figure.topic, figure.vehicle)] == ["moon", "coin"]


def test_a_student_with_its_own_layers_keeps_what_its_teacher_learnt_and_a_finished_run_resumes(tiny_bert, tmp_path):
    sentences = [labelled("", "", "The _moon_ was a coin.", [FIGURE]), labelled("", "", "The moon was up again.", [])]
    texts = [sentence.text for sentence in sentences]
    recipe = Recipe(str(tiny_bert), layers=2, rate=3e-3, epochs=40, pieces=64, window=32, dropout=0)
    Finder(recipe).learn(from_labels(sentences * 8), [1] * 16, tmp_path / "teacher.pt")
    teacher = Finder(recipe, seed=1)
    teacher.learn(from_labels(sentences * 8), [1] * 16, tmp_path / "teacher.pt")
    lessons = lessons_from([teacher], texts * 8)
    distil(replace(recipe, width=64, imitation=0.1), lessons, 1, tmp_path / "student.pt", tmp_path)

    figurative, literal = (look(Encoder(tmp_path), text, Span(0, len(text))) for text in texts)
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
