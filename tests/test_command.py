import csv
import io
import json
from importlib.metadata import version

import pytest

GERMAN = "Der alte Mann ging jeden Morgen über die Brücke und sah nach, ob der Fluss noch an seinem Platz war. " * 30
FIELDS = {"id", "text", "chapter", "chapter_title", "quote", "sentence", "passage", "kind", "relation", "governor"}


def test_a_book_alone_gives_ten_questions_spread_over_it(qgen, sample):
    result = json.loads(qgen(sample, "--format", "json").stdout)
    questions = result["questions"]
    assert len(questions) == 10
    assert {question["chapter"] for question in questions} == set(range(1, result["book"]["chapters"] + 1))
    for question in questions:
        assert FIELDS | {"dependent", "novelty", "template", "follow_ups"} <= question.keys()
        assert question["quote"] in question["sentence"]
        assert question["sentence"] in question["passage"]


def test_a_repeated_request_loads_no_model(qgen, sample):
    first = qgen(sample)
    again = qgen(sample, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert again.stdout == first.stdout != ""
    assert not {"torch", "onnxruntime", "numpy"} & {line.split("|")[-1].strip() for line in again.stderr.splitlines()}


def test_the_output_format_follows_the_name_of_the_file(qgen, sample, tmp_path):
    result = qgen(sample, "-n", 3, "-o", tmp_path / "sheet.csv")
    assert (result.returncode, result.stdout) == (0, "")
    assert len(list(csv.DictReader(io.StringIO((tmp_path / "sheet.csv").read_text("utf-8-sig"))))) == 3


def test_a_shortfall_is_reported(qgen, sample):
    result = qgen(sample, "-n", 200, "--about", "figures", "--format", "json")
    assert 0 < len(json.loads(result.stdout)["questions"]) < 200
    assert json.loads(result.stdout)["notices"][0]["message"] in result.stderr


def test_figures_are_listed_with_their_pairs(qgen, sample):
    (best,) = json.loads(qgen("figures", sample, "-n", 1, "--format", "json").stdout)["figures"]
    listing = qgen("figures", sample, "-n", 1).stdout
    assert best["quote"] in listing
    assert f"{best['relation']}({best['governor']}, {best['dependent']})" in listing


def test_the_book_is_never_overwritten(qgen, sample, tmp_path):
    book = tmp_path / "book.txt"
    book.write_bytes(sample.read_bytes())
    assert qgen(book, "-o", book).returncode == 1
    assert book.read_bytes() == sample.read_bytes()


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "does not exist"), (b"", "empty"), (bytes(range(256)) * 40, "text"), (GERMAN.encode(), "English")],
    ids=["missing", "empty", "binary", "German"],
)
def test_a_bad_file_gets_one_clear_line(qgen, tmp_path, content, cause):
    if content is not None:
        (tmp_path / "book.txt").write_bytes(content)
    result = qgen(tmp_path / "book.txt")
    (line,) = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (1, "")
    assert "book.txt" in line
    assert cause in line.replace(str(tmp_path), "")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["--chapters", "99"], 1, "99"),
        (["-n", "0"], 2, "1 to 1,000"),
        (["--sed"], 2, "--sed"),
        (["-o", "a.pdf"], 2, ".docx"),
    ],
)
def test_a_bad_request_gets_one_clear_line(qgen, sample, arguments, status, cause):
    result = qgen(sample, *arguments)
    (line,) = result.stderr.splitlines()
    assert result.returncode == status
    assert cause in line


def test_the_version_is_the_packages(qgen):
    assert qgen("--version").stdout == f"qgen {version('qgen')}\n"


def test_a_folder_gets_one_clear_line(qgen, tmp_path):
    result = qgen(tmp_path)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "is a folder" in result.stderr
