import csv
import io

import pytest


@pytest.fixture(scope="session")
def small_base():
    """A published encoder small enough to train in a test."""
    return "sentence-transformers/all-MiniLM-L6-v2"


@pytest.fixture(scope="session")
def rows_of():
    return lambda text: list(csv.DictReader(io.StringIO(text, newline="")))


@pytest.fixture
def run(monkeypatch, capfd):
    """Run the command in this process, which has the models loaded already. Gives its status, output and errors."""
    from qgen.cli import main

    def call(*arguments):
        monkeypatch.setattr("sys.argv", ["qgen", *map(str, arguments)])
        return main(), *capfd.readouterr()

    return call
