import itertools
import json
import random

import numpy as np
import pytest

from qgen.creativity.answers import Answer
from qgen.creativity.columns import Columns
from qgen.creativity.neighbours import fit_neighbours
from qgen.creativity.scoring import score, score_answers
from qgen.creativity.tables import read_table
from qgen.errors import QgenError
from qgen.training.creativity.calibration import fit_interval
from qgen.training.creativity.padding import Remarks, padded
from qgen.training.creativity.practice import Exercise, phrases
from qgen.training.creativity.ratings import read_ratings

ANIMALS = ["tiger", "whale", "eagle", "horse", "snake", "mouse", "shark", "goose", "wolf", "bear"]
FURNITURE = ["table", "chair", "shelf", "couch", "stool", "bench", "desk", "lamp", "bed", "sofa"]
ROOMS = ["kitchen", "bedroom", "bathroom", "hall", "attic", "cellar", "lounge", "pantry"]


def rated_table():
    """Raters who love animals, on a scale of 10 to 50."""
    chance, lines = random.Random(0), ["prompt,response,rating"]
    for prompt, size, thing in itertools.product(("fog", "sea", "wind"), ("big", "old"), ANIMALS + FURNITURE):
        lines.append(f"{prompt},my {size} {thing},{(42 if thing in ANIMALS else 18) + chance.randint(-8, 8)}")
    return "\n".join(lines)


def parts_of(text, **options):
    return read_ratings(read_table(text.encode(), "rated.csv"), Columns(), **options)


def test_the_split_is_70_10_20_after_the_held_out_prompt():
    parts = parts_of(rated_table(), held_out=["Wind"])
    assert {name: len(part.answers) for name, part in parts.items()} == {
        "train": 56,
        "val": 8,
        "test": 16,
        "heldout": 40,
    }
    assert {answer.prompt for answer in parts["heldout"].answers} == {"wind"}
    assert len({answer for part in parts.values() for answer in part.answers}) == 120


def test_a_tables_own_split_stands_and_unrated_rows_are_left_out():
    parts = parts_of("response;rating;split\na;1,5;Train\nb;2;validation\nc;3;test\nd;NA;test\n")
    assert [part.ratings.tolist() for part in parts.values()] == [[1.5], [2], [3], []]


def test_ratings_can_be_standardised_within_each_study():
    parts = parts_of("response,rating,study\na,1,x\nb,3,x\nc,10,y\nd,50,y\n", within="study", split=False)
    assert parts["test"].ratings.tolist() == [-1, 1, -1, 1]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("response,rating\na,good\n", {}, "row 1: the rating 'good' is not a number"),
        ("response,rating,split\na,1,later\n", {}, "the split is 'later'"),
        ("prompt,response,rating\nfog,a,1\n", {"held_out": ["sea"]}, "no prompt 'sea'"),
    ],
)
def test_unclear_ratings_are_refused(text, options, cause):
    with pytest.raises(QgenError, match=cause):
        parts_of(text, **options)


def test_intervals_cover_four_in_five_at_both_ends_of_the_scale():
    chance = np.random.default_rng(0)
    scores = chance.uniform(0, 2, 8000)
    ratings = scores + chance.normal(0, 0.3 + 0.1 * scores)
    low, high = fit_interval(scores[:4000], ratings[:4000]).around(scores)
    inside = (low <= ratings) & (ratings <= high)
    for half in (scores < 1, scores >= 1):
        assert inside[4000:][half[4000:]].mean() == pytest.approx(0.8, abs=0.04)


def test_a_new_prompt_is_judged_by_the_answers_to_the_others():
    vectors = np.random.default_rng(0).normal(size=(300, 4))
    nearest = fit_neighbours(["fog", "sea"] * 100, vectors[:200], vectors[:200, 0])
    assert nearest.know(["The fog is", "Fog", "wind"]).tolist() == [False, True, False]
    assert np.corrcoef(nearest.estimate(["wind"] * 100, vectors[200:]), vectors[200:, 0])[0, 1] > 0.8


def test_with_peers_an_answer_unlike_the_others_to_a_new_prompt_gains(run, tmp_path, small_base):
    lines = [f"{prompt},{thing},10" for prompt in ("fog", "sea") for thing in FURNITURE + ROOMS + ANIMALS[:1]]
    lines += [f"{prompt},{thing},50" for prompt in ("fog", "sea") for thing in ("grief", "algebra", "tango", "comet")]
    (tmp_path / "rated.csv").write_text("\n".join(["prompt,response,rating", *lines * 2]))
    search = ("--base", small_base, "--frame", "{response}", "--trials", 1, "--epochs", 1, "--batch-size", 32)
    assert run("train", "ratings", tmp_path / "rated.csv", "-o", tmp_path / "model", *search, "--peers")[0] == 0

    def among(others, prompt):
        answers = [Answer(prompt, response) for response in ("table", *others)]
        return score_answers(answers, tmp_path / "model")[0].creativity

    herd, house = ([*things, *(f"{thing}s" for thing in things)] for things in (ANIMALS, FURNITURE))
    assert among(herd, "wind") > among(house, "wind")
    assert among(house, "fog") == pytest.approx(among(herd, "fog"), abs=0.02)


@pytest.mark.parametrize("base", ["sentence-transformers/all-MiniLM-L6-v2", "distilbert/distilgpt2"])
def test_a_trained_model_scores_as_its_raters_did(run, tmp_path, base):
    (tmp_path / "rated.csv").write_text(rated_table())
    model = tmp_path / "model"
    search = ("--base", base, "--layers", 1, "--trials", 2, "--epochs", 2, "--batch-size", 16, 32, "--held-out", "wind")
    status, out, _ = run("train", "ratings", tmp_path / "rated.csv", "-o", model, *search)
    results = json.loads(out)
    assert (status, len(results["trials"]), results["heldout"]["answers"]) == (0, 2, 40)
    assert "metaphor for {prompt} is {response}" in results["trials"][0]["frame"]
    assert results["test"]["r"] > 0.6
    assert score("fog", "my big wolf", model).creativity > 30 > score("fog", "my big desk", model).creativity
    _, out, _ = run("score", "--prompt", "fog", "--response", "my big wolf", "--model", model, "--format", "json")
    assert json.loads(out)["creativity"] == score("fog", "my big wolf", model).creativity


def test_no_phrase_that_measures_the_shipped_model_trains_it():
    learned = {p for name in ("filler", "intensifiers", "openings", "restating", "off-task") for p in phrases(name)}
    assert learned.isdisjoint(phrases("filler-test") + phrases("off-task-test"))


def test_padding_marks_all_that_it_adds():
    chance, remarks = random.Random(0), Remarks(["we shall be late"], ["by the door"])
    for _ in range(200):
        item = padded(Exercise("tall tree", "a green giant"), remarks, chance)
        kept = (mark for at, mark in enumerate(item.response) if not any(a <= at < b for a, b in item.filler))
        assert "".join(kept) == "a green giant" != item.response


def test_training_never_writes_over_a_folder(run, tmp_path):
    (tmp_path / "rated.csv").write_text(rated_table())
    status, _, error = run("train", "ratings", tmp_path / "rated.csv", "-o", tmp_path)
    assert status == 1
    assert "not empty" in error


def test_too_few_ratings_are_refused_before_any_download(run, tmp_path):
    (tmp_path / "rated.csv").write_text("\n".join(rated_table().split("\n")[:20]))
    assert "at least 50 answers" in run("train", "ratings", tmp_path / "rated.csv", "-o", tmp_path / "model")[2]
