import json

from qgen import api
from qgen.progress import silent
from qgen.training.tagger import evaluate_tagger, tagged_sentences, train_tagger


def test_a_trained_tagger_is_evaluated_and_marks_a_book(tiny_bert, tmp_path):
    def row(verb, split):
        tokens = ["The", "fire", ",", verb, "the", "barn", "."]
        return {"tokens": tokens, "metaphor": [t == "ate" for t in tokens], "split": split, "task_all_pos": [1, 3, 5]}

    rows = [row(verb, split) for verb in ("ate", "burnt") for split in ["train"] * 300 + ["test"] * 5]
    (tmp_path / "metaphor").mkdir()
    (tmp_path / "metaphor/vua.jsonl").write_text(
        "\n".join(map(json.dumps, rows)).replace("true", "1").replace("false", "0")
    )
    train_tagger(tmp_path, "vua", str(tiny_bert), 12, tmp_path / "tagger")
    scores = evaluate_tagger(tmp_path, "vua", tmp_path / "tagger")["shared task test"]
    assert (scores["f1"], scores["words"]) == (1, 30)

    (tmp_path / "book.txt").write_text("The fire burnt the barn. The fire ate the barn.")
    (found,) = tagged_sentences(str(tmp_path / "tagger"), api.load_book(tmp_path / "book.txt"), [1], silent)
    assert (found["sentence"], found["words"]) == ("The fire ate the barn.", ["ate"])
