from qgen.books.book import Span
from qgen.figures import heads
from qgen.figures.encoder import Encoder
from qgen.figures.judge import look
from qgen.training.finder import Recipe, train_finder
from qgen.training.labels import labelled
from qgen.training.novels import training_novels

FIGURE = {"grade": 2, "kind": "M", "vehicle": [17, 21], "topic": [5, 9], "quote": [0, 21]}


def test_underscores_are_dropped_and_labels_still_point_at_their_words():
    sentence = labelled("", "", "The _moon_ was a coin.", [FIGURE])
    (figure,) = sentence.figures
    assert [span.of(sentence.text) for span in (figure.topic, figure.vehicle)] == ["moon", "coin"]


def test_an_exported_model_keeps_what_it_learnt_and_a_finished_run_resumes(tiny_bert, tmp_path):
    sentences = [
        labelled("", "", "The _moon_ was a coin.", [FIGURE]),
        labelled("", "", "The moon was up again.", []),
    ] * 8
    recipe = Recipe(str(tiny_bert), 2, 0, 3e-3, epochs=40, pieces=64, window=32, outputs=heads.WIDTH)
    train_finder(recipe, sentences, [1] * 16, sentences * 8, tmp_path / "checkpoint.pt")
    train_finder(recipe, sentences, [1] * 16, sentences * 8, tmp_path / "checkpoint.pt").export(tmp_path)
    figurative, literal = (look(Encoder(tmp_path), s.text, Span(0, len(s.text))) for s in sentences[:2])
    vehicle = figurative.scores[:, 1].argmax()
    assert figurative.live > 3 * literal.live
    assert figurative.starts[vehicle] == sentences[0].text.index("coin")
    assert figurative.starts[heads.point(figurative.scores, vehicle, heads.TOPIC).argmax()] == 4


def test_no_dev_novel_is_trained_on(data):
    from qgen.training.labels import read_labels, read_own_labels

    novels = {path.name for path in training_novels(data)}
    assert not novels & {sentence.book for sentence in read_labels(data / "figures/dev.jsonl")}
    assert {sentence.book for sentence in read_own_labels(data, held_out=False)} <= novels
