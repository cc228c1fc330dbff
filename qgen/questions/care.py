"""Tells which passages need care: those with slurs, and those on death or cruelty."""

import re
from functools import cache

from qgen.questions.lexicon import listed, table
from qgen.questions.quoting import WORD


def has_slur(passage: str) -> bool:
    return bool(_slurs().search(passage.replace("_", "")))


def is_sensitive(passage: str) -> bool:
    return not listed("death_and_cruelty").isdisjoint(WORD.findall(passage.lower().replace("-", " ")))


@cache
def _slurs() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(table('words')['slurs'])})\b", re.IGNORECASE)
