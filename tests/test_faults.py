"""What the machine can do to a command. The database's faults are in tests/store, and a damaged cache in test_api."""

import os
import signal
import subprocess
import sys

import pytest

from tests.store.library import eventually, novel

resource = pytest.importorskip("resource")


def start(*arguments, home=None, **options):
    env = os.environ | ({"QGEN_HOME": str(home)} if home else {})
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen([sys.executable, "-m", "qgen", *map(str, arguments)], env=env, **streams | options)


def outcome(process):
    out, errors = process.communicate()
    return process.returncode, out, errors


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))


@pytest.fixture(scope="module")
def usual(sample):
    result = outcome(start(sample))
    assert result[0] == 0
    assert result[1]
    return result


def test_a_full_disk_costs_only_the_cache(sample, tmp_path, usual):
    assert outcome(start(sample, home=tmp_path, preexec_fn=fill_the_disk)) == usual
    assert not list(tmp_path.glob("cache/.*"))


def test_a_full_disk_leaves_the_old_sheet_whole(sample, tmp_path, usual):
    sheet = tmp_path / "sheet.html"
    sheet.write_text("last week's")
    status, _, errors = outcome(start(sample, "-o", sheet, preexec_fn=fill_the_disk))
    assert (status, errors.count("\n")) == (1, 1)
    assert "sheet.html" in errors
    assert [path.read_text() for path in tmp_path.iterdir()] == ["last week's"]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_under_standard_output_is_reported(sample, usual):
    with open("/dev/full", "w") as full:
        status, _, errors = outcome(start(sample, stdout=full))
    assert (status, errors.count("\n")) == (1, 1)
    assert "No space left" in errors


@pytest.mark.parametrize("command", ["add", "discuss"])
def test_a_home_that_cannot_be_written_is_named_where_it_is_needed(sample, tmp_path, command):
    (tmp_path / "file").touch()  # permissions do not stop root
    status, _, errors = outcome(start(command, sample, home=tmp_path / "file/home"))
    assert (status, errors.count("\n")) == (1, 1)
    assert "file/home" in errors
    assert "QGEN_HOME" in errors


def test_two_commands_at_once_share_a_new_cache(sample, tmp_path, usual):
    both = [start(sample, home=tmp_path) for _ in range(2)]
    assert [outcome(process) for process in both] == [usual, usual]
    assert outcome(start(sample, home=tmp_path)) == usual


def test_ctrl_c_ends_quietly_and_keeps_the_old_sheet_and_the_work_done(tmp_path):
    book, sheet, home = tmp_path / "novel.txt", tmp_path / "sheet.txt", tmp_path / "home"
    book.write_bytes(novel(60))
    sheet.write_text("last week's")
    process = start(book, "-o", sheet, home=home, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    eventually(lambda: len(list(home.glob("cache/[0-9a-f]*"))) > 1)  # the book, and a chapter's scan
    process.send_signal(signal.SIGINT)
    assert outcome(process) == (130, "", "")
    assert sheet.read_text() == "last week's"
    assert not list(home.glob("cache/.*"))


def test_a_closed_pipe_is_not_an_error_worth_reporting(sample, usual):
    read, write = os.pipe()
    os.close(read)
    status, _, errors = outcome(start(sample, stdout=write))
    os.close(write)
    assert (status, errors) == (141, "")


def test_names_and_output_survive_a_locale_that_is_not_utf8(qgen, sample, tmp_path, usual):
    book = tmp_path / "Brontë.txt"
    book.write_bytes(sample.read_bytes())
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "ascii"}
    assert qgen(book, "--no-cache", env=ascii_only).stdout == usual[1]
