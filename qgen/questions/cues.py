"""Reads the turns of phrase in cues.toml, and finds them in a chapter."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from qgen.books.book import Span
from qgen.questions.cast import NAMED
from qgen.questions.lexicon import listed, table

LEAD = (
    r"_?(?:(?:[Bb]ut|[Aa]nd|[Yy]et|[Ff]or|Then|Now|So|Still|Oh|No|Suddenly|At last|At length"
    r"|[Ff]or the first time(?: in (?:his|her|my) life)?|From that (?:moment|hour|day|time)),? )*"
)
CLAUSE = rf"""[.!?;:,\n“"‘'][”"’']? ?[“"‘']?(?<![.!?;:,])(?<!\w['"])(?P<clause>{LEAD})"""
STARTS = {
    "spoken": CLAUSE,
    "told": rf"{CLAUSE}(?P<who>I|[Hh](?:e|is|er)|[Ss]he|[Mm]y|{NAMED})(?:['’]s)? ",
    "general": r"""[.!?\n][”"’']? ?[“"‘']?(?P<clause>(?:But |And |For )?)""",
}
PART = re.compile(r"\{([a-z_]+)\}")


@dataclass(frozen=True, slots=True)
class Cue:
    name: str
    family: str  # spoken, told or general
    kind: str
    worth: float
    charge: float


def cues_in(text: str, span: Span) -> Iterator[tuple[Cue, re.Match[str]]]:
    for family in STARTS:
        pattern, cues = _family(family)
        for match in pattern.finditer(text, max(span.start - 1, 0), span.end):
            yield cues[match.lastgroup or ""], match


@cache
def _family(family: str) -> tuple[re.Pattern[str], dict[str, Cue]]:
    entries = table("cues")[family]
    choices = "|".join(f"(?P<{name}>{'|'.join(entry['patterns'])})" for name, entry in entries.items())
    pattern = PART.sub(lambda part: _part(part[1]), PART.sub(_own_part, choices).replace("'", "['’]"))
    cues = {name: Cue(name, family, e["kind"], e["worth"], e.get("charge", 0)) for name, e in entries.items()}
    return re.compile(f"{STARTS[family]}(?:{pattern})"), cues


def _own_part(part: re.Match[str]) -> str:
    return str(table("cues")["parts"].get(part[1], part[0]))


def _part(name: str) -> str:
    return NAMED if name == "name" else f"(?:{'|'.join(sorted(listed(name)))})"
