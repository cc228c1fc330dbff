"""On real books, all that stands in quotation marks is a true run of the file."""

import json
import os
import re
from pathlib import Path

import pytest

from qgen import api

TRUTH = Path(os.environ.get("QGEN_DATA", "")) / "books/truth.json"
BOOKS = json.loads(TRUTH.read_text("utf-8")) if TRUTH.exists() else []
ENCODINGS = {
    book["file"]: book["encoding"] for book in BOOKS if book["file"].endswith(".txt") and book["language"] == "en"
}


def letter_for_letter(text):
    return re.sub(r"[“”‘’`\"]", "'", re.sub(r"[\s_]", "", text))


@pytest.mark.parametrize("name", ENCODINGS or ["no data"])
def test_every_quotation_is_true(data, name):
    path = data / "books" / name
    original = letter_for_letter(path.read_text(ENCODINGS[name]))
    questions = api.ask(path).questions
    assert len(questions) >= 5
    for question in questions:
        wording = " ".join([question.text, question.hint, *question.follow_ups])
        runs = [run for quotation in re.findall("“(.*?)”", wording) for run in quotation.split("…")]
        for run in (question.quote, question.sentence, *runs):
            assert letter_for_letter(run) in original
