import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def session_home(tmp_path_factory):
    """Keep the tests away from the user's own folder. They share one cache, so that a book is scanned once."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("QGEN_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session")
def data():
    """The folder of evaluation data."""
    if not os.environ.get("QGEN_DATA"):
        pytest.skip("QGEN_DATA is not set")
    return Path(os.environ["QGEN_DATA"])


@pytest.fixture(scope="session")
def sample():
    """The sample story."""
    return Path(__file__).parents[1] / "corpora/sample.txt"


@pytest.fixture(scope="session")
def qgen():
    """Run the command as a user would."""

    def run(*arguments, stdin="", env=None):
        call = [sys.executable, "-m", "qgen", *map(str, arguments)]
        return subprocess.run(call, input=stdin, capture_output=True, encoding="utf-8", env=os.environ | (env or {}))

    return run
