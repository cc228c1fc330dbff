import re

import pytest

from qgen import api
from qgen.errors import UsageError
from qgen.questions.question import Request


def test_a_result_does_not_depend_on_what_was_asked_before(sample, tmp_path, monkeypatch):
    cold = api.ask(sample, cache=False)
    monkeypatch.setenv("QGEN_HOME", str(tmp_path))
    api.ask(sample, 1, chapters=[2])
    api.ask(sample, per_chapter=1, through=2)
    assert api.ask(sample) == cold
    assert api.ask(sample) == cold


def test_a_stored_analysis_gives_the_same_questions(sample):
    book = api.load_book(sample)
    analysis = api.analyse(book)
    for request in (Request(chapters=(1, 2, 3)), Request(chapters=(2,), per_chapter=2, seed=4)):
        assert api.asker(book, analysis)(request) == api.ask_book(book, request)


def test_later_chapters_change_nothing_earlier(sample, tmp_path):
    book = api.load_book(sample)
    text = sample.read_text("utf-8")
    opening = book.chapters[2].span.of(book.text).split()[:3]
    cut = tmp_path / "other ending.txt"
    cut.write_text(
        text[: re.search(r"\s+".join(map(re.escape, opening)), text).start()] + "They all went home. " * 99, "utf-8"
    )
    assert api.figures(cut, through=2) == api.figures(sample, through=2) != []


def test_figures_come_freshest_first(sample):
    scores = [figure["novelty"] for figure in api.figures(sample, 8)]
    assert len(scores) == 8
    assert scores == sorted(scores, reverse=True)


def test_a_damaged_cache_is_worked_out_again(sample, tmp_path, monkeypatch):
    monkeypatch.setenv("QGEN_HOME", str(tmp_path))
    first = api.ask(sample, 3)
    entries = list((tmp_path / "cache").iterdir())
    assert entries
    for entry in entries:
        entry.write_bytes(entry.read_bytes().replace(b"the", b"thy") if entry.stat().st_size % 2 else b"")
    assert api.ask(sample, 3) == first


def test_a_home_that_cannot_be_written_does_no_harm(sample, tmp_path, monkeypatch):
    expected = api.ask(sample, 3)
    (tmp_path / "file").touch()
    monkeypatch.setenv("QGEN_HOME", str(tmp_path / "file/home"))
    assert api.ask(sample, 3) == expected


def test_no_cache_keeps_nothing(sample, tmp_path, monkeypatch):
    monkeypatch.setenv("QGEN_HOME", str(tmp_path))
    assert api.ask(sample, 2, cache=False).questions
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("options", [{"n": 0}, {"n": 1001}, {"per_chapter": 0}, {"about": "plot"}, {"level": "baby"}])
def test_a_senseless_request_is_refused(sample, options):
    with pytest.raises(UsageError):
        api.ask(sample, **options)
