"""Short meanings for hard words."""

import re
from bisect import bisect_left
from functools import cache, lru_cache
from typing import NamedTuple

from qgen.questions.lexicon import listed
from qgen.questions.question import Gloss, Level
from qgen.questions.quoting import WORD
from qgen.settings import WEIGHTS

# A word is hard below this frequency, on the Zipf scale: 3 is once in a million words, and 2 once in ten million.
HARD = {"child": 3.4, "teen": 3.0, "adult": 2.6}
IN_QUOTE = 0.35  # the words that a question turns on are glossed though they be this much commoner
KNOWN = 3.5  # no word as common as this is glossed
COMMON = 4.0
MOST = {"child": 4, "teen": 4, "adult": 3}  # glosses a passage


class Entry(NamedTuple):
    frequency: float
    sort: str
    meaning: str
    clear: bool  # if not, `meaning` is only the commonest of several


def gloss(word: str) -> str | None:
    """A meaning that is safe to print unasked."""
    entry = _entry(word)
    return entry.meaning if entry and entry.clear else None


def meanings(word: str) -> str | None:
    """The commonest sense or two of a word, for a reader who asks. They may not be the sense in the passage."""
    entry = _entry(word)
    return (entry and entry.meaning) or None


def sort_of(word: str) -> str | None:
    """For a word that is mostly a concrete noun: animal, artifact, body, feeling, food, object, person, plant,
    substance or weather."""
    entry = _entry(word)
    return (entry and entry.sort) or None


def frequency(word: str) -> float:
    """On the Zipf scale. The table lacks only the rarest words, dialect and foreign ones, and the very shortest."""
    entry = _entry(word)
    return entry.frequency if entry else 0 if len(word) > 2 and word.isalpha() else COMMON


def hard_words(text: str, level: Level, margin: float = 0) -> list[str]:
    """Those in lower case, since the others may be names. A `margin` takes in words that much commoner."""
    words = dict.fromkeys(word for whole in WORD.findall(text) for word in _parts(whole) if word.islower())
    least = min(HARD[level] + margin, KNOWN)
    return [word for word in words if frequency(word) < least]


def glosses(quote: str, passage: str, level: Level) -> tuple[Gloss, ...]:
    """The hard words of the quote, then the rarest of its passage, in reading order."""
    quoted, hard = hard_words(quote, level, IN_QUOTE), hard_words(passage, level)
    wanted = [word for word in hard_words(passage, level, IN_QUOTE) if word in quoted or word in hard]
    found = (Gloss(word, meaning) for word in wanted if (meaning := _in_context(word, passage, word in quoted)))
    # Two forms of one word need one gloss.
    clear = [*{each.meaning: each for each in reversed(list(found))}.values()]
    kept = sorted(clear, key=lambda each: (each.word not in quoted, frequency(each.word)))[: MOST[level]]
    return tuple(sorted(kept, key=lambda each: wanted.index(each.word)))


def _parts(word: str) -> list[str]:
    """A thing keeps its sense in a compound, as in "sea-anemone", but "tempered" does not in "ill-tempered"."""
    return [part for part in word.split("-") if sort_of(part)] if "-" in word else [word]


def _in_context(word: str, passage: str, quoted: bool) -> str | None:
    """Of "an offer; to offer", the one that the words beside it allow. Two that remain are given only for the quote."""
    parts = (gloss(word) or "").split("; ")
    verbs, others = ([part for part in parts if part.startswith("to ") == verb] for verb in (True, False))
    if verbs and others and (near := re.search(rf"(\w+) {word}\b( of\b)?", passage)):
        if near[1].lower() in listed("before_verb"):
            parts = verbs
        elif near[1].lower() in listed("before_noun") or near[2]:
            parts = others
    return "; ".join(parts) if quoted or len(parts) == 1 else None


@lru_cache(maxsize=16384)
def _entry(word: str) -> Entry | None:
    key = f"{word.lower()}\t".encode(errors="replace")
    line = _line_at(bisect_left(range(len(_table()) - 2), key, key=_line_at))
    if not line.startswith(key):
        return None
    _, frequency, sort, meaning = line.decode().split("\t")
    # An inflected form points to its base.
    base = _entry(meaning[1:]) if meaning.startswith(">") else None
    if base:
        return Entry(float(frequency), sort, base.meaning, base.clear)
    return Entry(float(frequency), sort, meaning.removeprefix("?"), meaning[:1] not in "?")


def _line_at(place: int) -> bytes:
    """The line that holds a byte. Splitting the whole table into lines would take longer than all the searches."""
    table = _table()
    return table[table.rfind(b"\n", 0, place) + 1 : table.find(b"\n", place)].rstrip(b"\r")


@cache
def _table() -> bytes:
    return (WEIGHTS / "glossary/glossary.tsv").read_bytes() + b"\n"
