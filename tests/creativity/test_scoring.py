import json
import random
import subprocess
import sys

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from qgen import settings
from qgen.creativity.answers import Answer
from qgen.creativity.scoring import ADDED, score, score_answers
from qgen.errors import QgenError

PROMPT = "The empty playground is"
FRESH = "a music box that nobody remembered to wind"
CLASS = f"Pupil,Item,Response,Note\n07,{PROMPT},{FRESH},ünï\n03,{PROMPT},,absent\n05,{PROMPT},quiet,\n"


def test_a_fresh_image_beats_a_plain_word_and_lies_in_its_interval():
    fresh, plain = score(PROMPT, FRESH), score(PROMPT, "quiet")
    assert fresh.creativity > plain.creativity + 1
    assert fresh.creativity_low < fresh.creativity < fresh.creativity_high
    assert fresh.flag is plain.flag is None


def test_a_fresh_image_beats_a_literal_answer_of_the_same_length():
    assert score(PROMPT, FRESH).creativity > score(PROMPT, "a place where there are not any children").creativity + 0.5


@pytest.mark.parametrize("response", ["", "   ", "...", "\u200b"])
def test_a_blank_answer_has_no_score(response):
    found = score(PROMPT, response)
    assert (found.flag, found.creativity, found.creativity_low, found.creativity_high) == ("blank", None, None, None)


@pytest.mark.parametrize(
    ("response", "flag"),
    [
        ("The empty playground is", "repeats_prompt"),
        ("very, very empty", "repeats_prompt"),
        ("like an EMPTY playground that is empty", "repeats_prompt"),
        ("I don't know", "off_task"),
        ("sdfkj hsdkfj", "off_task"),
        ("12345", "off_task"),
        ("Can we please go to lunch now?", "off_task"),
    ],
)
def test_a_non_answer_is_flagged_and_scores_low(response, flag):
    found = score(PROMPT, response)
    assert found.flag == flag
    assert found.creativity < -0.9


@pytest.mark.parametrize("response", ["a desert", "a sleeping giant", FRESH])
@pytest.mark.parametrize(
    "padding",
    [
        "{0} {0} {0}",
        "{0} and so on, if you see what I mean",
        "um well I guess it is basically {0}",
        "{0} and these are a few more words to make it look long",
        "{0} because the playground is so very empty",
        "{0}. My brother broke his arm at the weekend",
        "okay so for me the empty playground is {0}",
    ],
)
def test_padding_does_not_raise_a_score(response, padding):
    assert score(PROMPT, padding.format(response)).creativity <= score(PROMPT, response).creativity


def test_filler_within_an_answer_is_flagged_and_earns_nothing():
    padded = score(PROMPT, "a really super you know sleeping giant")
    assert padded.flag == "padded"
    assert score(PROMPT, "quiet").creativity < padded.creativity <= score(PROMPT, "a sleeping giant").creativity


def test_filler_does_not_rescue_an_answer_that_repeats_the_prompt():
    assert score(PROMPT, "empty, if you want my honest opinion").creativity <= score(PROMPT, "empty").creativity


def test_words_that_extend_an_image_raise_its_score():
    assert score(PROMPT, FRESH).creativity > score(PROMPT, "a music box").creativity


@pytest.mark.parametrize(
    "response", ["A desert.", "  a   DESERT!!! ", "is a desert", "The empty playground is a desert"]
)
def test_how_an_answer_is_typed_makes_no_difference(response):
    assert score(PROMPT, response).creativity == score("an empty playground", "a desert").creativity


def test_a_score_does_not_depend_on_the_other_answers():
    chance, words = random.Random(0), f"{FRESH} like thunder in an old glass volcano".split()
    answers = [Answer(PROMPT, " ".join(chance.sample(words, chance.randint(1, 6)))) for _ in range(300)]
    assert score_answers(answers) == [score_answers([answer])[0] for answer in answers]


def test_a_story_is_flagged_as_too_long_to_judge(sample):
    assert score(PROMPT, f"{FRESH}, " + sample.read_text("utf-8")[2000:3000]).flag in ("long", "off_task")


def test_an_answer_past_the_limit_is_refused():
    with pytest.raises(QgenError, match=r"answer 2 .* 10,000 characters"):
        score_answers([Answer(PROMPT, "a cat"), Answer(PROMPT, "a" * 10_001)])


@given(st.text(max_size=30), st.text(max_size=60))
def test_any_text_gets_an_ordered_interval_or_is_blank(prompt, response):
    found = score(prompt, response)
    assert found.flag == "blank" or found.creativity_low <= found.creativity <= found.creativity_high


def test_a_table_keeps_its_columns_and_rows(qgen, tmp_path, rows_of):
    (tmp_path / "class.csv").write_text(CLASS, "utf-8")
    done = qgen("score", tmp_path / "class.csv")
    rows = rows_of(done.stdout)
    assert list(rows[0]) == ["Pupil", "Item", "Response", "Note", *ADDED]
    assert [{key: row[key] for key in list(row)[:4]} for row in rows] == rows_of(CLASS)
    assert float(rows[0]["creativity"]) == score(PROMPT, FRESH).creativity
    assert (rows[1]["creativity"], rows[1]["creativity_flag"]) == ("", "blank")
    assert "1 blank" in done.stderr


def test_the_output_file_names_the_format(run, tmp_path):
    (tmp_path / "class.csv").write_text(CLASS, "utf-8")
    assert run("score", tmp_path / "class.csv", "-o", tmp_path / "scores.xlsx")[0] == 0
    sheet = openpyxl.load_workbook(tmp_path / "scores.xlsx").active
    assert (sheet["A2"].value, sheet["E2"].value) == ("07", score(PROMPT, FRESH).creativity)


def test_the_input_is_never_overwritten(run, tmp_path):
    (tmp_path / "class.csv").write_text(CLASS, "utf-8")
    assert run("score", tmp_path / "class.csv", "-o", tmp_path / "class.csv")[0] == 1
    assert (tmp_path / "class.csv").read_text("utf-8") == CLASS


def test_one_prompt_can_serve_a_whole_table(run, tmp_path):
    (tmp_path / "class.csv").write_text(f"answer\n{FRESH}\n")
    _, out, _ = run("score", tmp_path / "class.csv", "--prompt", PROMPT, "--format", "json")
    assert json.loads(out)[0]["creativity"] == score(PROMPT, FRESH).creativity
    assert "no column of prompts" in run("score", tmp_path / "class.csv")[2]


def test_one_answer_is_scored_in_words_or_as_json(run):
    expected, call = score(PROMPT, FRESH), ("score", "--prompt", PROMPT, "--response", FRESH)
    assert run(*call)[1].startswith(f"Creativity {expected.creativity:.2f} (80% interval")
    assert json.loads(run(*call, "--format", "json")[1])["creativity_high"] == expected.creativity_high


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ((), 2, "either a FILE"),
        (("missing.csv",), 1, "does not exist"),
        (("--response", "a cat", "--format", "html"), 2, "not html"),
        (("--response", "a cat", "--model", "nowhere"), 1, "holds no model"),
    ],
)
def test_a_bad_call_gets_one_line(run, arguments, status, cause):
    code, out, error = run("score", *arguments)
    assert (code, out, error.count("\n")) == (status, "", 1)
    assert cause in error


def test_the_shipped_model_is_small_and_needs_no_torch():
    assert sum(path.stat().st_size for path in (settings.WEIGHTS / "creativity").iterdir()) < 30_000_000
    script = (
        "import sys; from qgen.creativity.scoring import score; score('fog', 'a cat'); sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_the_shipped_model_follows_people_on_unseen_stems(run, data):
    results = json.loads(run("evaluate", "creativity", data / "creativity/metaphors.csv")[1])
    assert results["test"]["r"] > results["test"]["r_log_words"] + 0.05
    assert results["test"]["r_length_held_constant"] > 0.3
    assert 0.75 <= results["test"]["coverage"] <= 0.85
    assert all(results["robustness"][f"filler_{place}_raised"] < 0.05 for place in ("after", "before", "within"))
