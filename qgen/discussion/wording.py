"""Reading the discussion's words from templates/discussion."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def wording(name: str) -> dict[str, Any]:
    return tomllib.loads((files("qgen.templates") / "discussion" / f"{name}.toml").read_text(encoding="utf-8"))


def word_list(name: str, key: str) -> frozenset[str]:
    return frozenset(wording(name)[key].split())
