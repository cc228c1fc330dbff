"""Where qgen finds its own files, and the settings that every part shares. Each is read when it is needed."""

import os
from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights")


def home() -> Path:
    """The folder for everything that qgen keeps: cache, downloads and database."""
    import platformdirs

    return Path(os.environ.get("QGEN_HOME") or platformdirs.user_data_dir("qgen", appauthor=False)).expanduser()


def stanza_folder() -> Path:
    """The folder of Stanza models: the shipped ones, or a download of the official ones."""
    return Path(os.environ.get("QGEN_STANZA_DIR") or WEIGHTS / "stanza").expanduser()


def cores() -> int:
    """How many processor cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
