"""Real files against their ground truth, and the command that lists chapters."""

import json

from qgen.books.headings import letters
from qgen.books.read import read_book
from tests.books.making import STORY


def test_real_files_have_their_true_chapters(data):
    for truth in json.loads((data / "books/truth.json").read_text("utf-8")):
        book = read_book((data / "books" / truth["file"]).read_bytes(), truth["file"])
        low, high = truth["accepted_range"]
        assert low <= len(book.chapters) <= high, truth["file"]
        assert letters(truth["first_words"]) in letters(book.text[:500]), truth["file"]
        assert letters(truth["last_words"]) in letters(book.text[-500:]), truth["file"]
        assert 0.93 < book.words / truth["story_words"] < 1.05, truth["file"]
        assert "gutenberg" not in book.text.lower(), truth["file"]


def test_the_list_shows_what_to_type(qgen, sample):
    lines = qgen("chapters", sample).stdout.splitlines()
    assert lines[0] == "The Last Ferry at Saltby, by The qgen project"
    assert lines[-1].split(maxsplit=2) == ["4", str(STORY.chapters[3].words), "CHAPTER 4. The Bridge"]


def test_json_from_standard_input(qgen):
    result = qgen("chapters", "-", "--text", "--format", "json", stdin="She rang\nthe bell.")
    chapter = {"number": 1, "title": "", "label": "1", "words": 4, "text": "She rang the bell."}
    assert json.loads(result.stdout) == {"title": None, "author": None, "chapters": [chapter]}
