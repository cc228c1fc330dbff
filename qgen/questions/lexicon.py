"""The word lists under templates/questions, by which passages and images are sorted."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

FOLDER = Path(str(files("qgen.templates"))) / "questions"
ENDINGS = (
    ("", ""),
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ves", "f"),
    ("ed", ""),
    ("ed", "e"),
    ("ing", ""),
    ("ing", "e"),
)


@dataclass(frozen=True, slots=True)
class Field:
    """A part of life that images are drawn from, such as fire or money."""

    name: str
    label: str
    traits: str


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8"))


@cache
def listed(name: str) -> frozenset[str]:
    """One of the lists in words.toml."""
    return frozenset(table("words")[name].split())


def base_forms(word: str) -> Iterator[str]:
    """`word` in lower case, then whatever it might be an inflection of."""
    word = word.lower()
    for ending, restored in ENDINGS:
        if word.endswith(ending) and len(stem := word.removesuffix(ending) + restored) > 2:
            yield stem


def is_listed(word: str, name: str) -> bool:
    return word.lower() in listed(name) or not listed(name).isdisjoint(base_forms(word))


def image_key(word: str) -> str:
    """The same for "wave", "waves" and "waving"."""
    return min(base_forms(word), key=len, default=word.lower()).removesuffix("e")


def field_of(word: str, part_of_speech: str) -> Field | None:
    """The field that a noun, verb or adjective plainly belongs to."""
    known = _fields(part_of_speech)
    return next((known[form] for form in base_forms(word) if form in known), None)


@cache
def _fields(part_of_speech: str) -> dict[str, Field]:
    return {
        word: Field(name, entry["label"], entry["traits"])
        for name, entry in table("fields").items()
        for word in entry.get(part_of_speech.lower(), "").split()
    }
