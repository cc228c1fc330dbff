"""Reads WordNet 3.0's own files: each word's senses, and the base forms of inflected ones."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from qgen.errors import QgenError

PARTS = {"noun": "1", "verb": "2", "adj": "35", "adv": "4"}  # with their numbers in a sense key
INFLECTIONS = {
    "noun": "s: es: ies:y men:man",
    "verb": "s: es: ies:y ed: ed:e ing: ing:e",
    "adj": "er: er:e est: est:e",
    "adv": "",
}


class Sense(NamedTuple):
    part: str
    file: int
    definition: str


Senses = Counter[Sense]  # how often each is met in WordNet's tagged texts


def wordnet_folder() -> Path:
    folder = Path(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet"))
    if not (folder / "cntlist.rev").exists():
        raise QgenError(f"{folder} does not hold WordNet 3.0. Install wordnet-base, or set WNSEARCHDIR.")
    return folder


def read_senses(folder: Path) -> dict[str, Senses]:
    """Each common word's senses, the usual one first. The format is in WordNet's wndb(5) and cntlist(5)."""
    counts: Counter[tuple[str, str, int]] = Counter()
    for key, rank, count in map(str.split, (folder / "cntlist.rev").read_text().splitlines()):
        word, _, place = key.partition("%")
        counts[word, next(part for part, digits in PARTS.items() if place[0] in digits), int(rank)] = int(count)
    dictionary: dict[str, Senses] = defaultdict(Counter)
    for part in PARTS:
        synsets = {line[:8]: line for line in (folder / f"data.{part}").read_text().splitlines()}
        for fields in map(str.split, (folder / f"index.{part}").read_text().splitlines()):
            if not re.fullmatch("[a-z]{3,}", word := fields[0]):
                continue
            for number, offset in enumerate(fields[-int(fields[2]) :], 1):
                members, _, definition = synsets[offset].partition(" | ")
                if f" {word} " in members or f" {word}(" in members:  # not a name that is spelled the same
                    dictionary[word][Sense(part, int(members[9:11]), definition)] = counts[word, part, number]
    return dict(dictionary)


def read_irregular(folder: Path) -> dict[tuple[str, str], str]:
    lines = ((part, line.split()) for part in PARTS for line in (folder / f"{part}.exc").read_text().splitlines())
    return {(forms[0], part): forms[1] for part, forms in lines}


def base_forms(word: str, irregular: dict[tuple[str, str], str]) -> Iterator[tuple[str, str]]:
    for part, endings in INFLECTIONS.items():
        yield word, part
        if (word, part) in irregular:
            yield irregular[word, part], part
        elif not word.endswith("ss"):
            yield from ((base, part) for base in without(word, endings))


def inflections(word: str, parts: set[str]) -> Iterator[str]:
    """The regular plural of a noun, and past of a verb."""
    if "noun" in parts and not word.endswith(("s", "ism")):
        yield re.sub("(?<=[^aeiou])y$", "ie", word) + ("es" if word.endswith(("ch", "sh", "x")) else "s")
    if "verb" in parts:
        yield word.removesuffix("e") + "ed"


def without(word: str, endings: str) -> Iterator[str]:
    for ending, restored in (rule.split(":") for rule in endings.split()):
        if word.endswith(ending):
            yield word.removesuffix(ending) + restored
