"""The unlabelled novels that models may learn from."""

import re
from pathlib import Path

# Gutenberg ids of the novels kept for evaluation.
DEV_NOVELS = frozenset({11, 74, 84, 120, 160, 219, 514, 1260, 1342, 1400, 1661, 2814})


def training_novels(data: Path) -> list[Path]:
    """Every novel under `data`/novels but those kept for evaluation."""
    return [path for path in sorted((data / "novels").glob("*.txt")) if int(path.name.split("_")[0]) not in DEV_NOVELS]


def running_words(data: Path) -> list[str]:
    """The training novels as one run of lower-case words and punctuation marks."""
    token = re.compile(r"[^\W\d_]+|[.,;:!?]")
    return [word for path in training_novels(data) for word in token.findall(path.read_text("utf-8").lower())]
