"""Short meanings for hard words, from WordNet."""

from bisect import bisect_left
from functools import cache, lru_cache
from typing import NamedTuple

from qgen.questions.lexicon import is_listed, listed
from qgen.questions.question import Gloss, Level
from qgen.questions.quoting import WORD
from qgen.settings import WEIGHTS

# A word is hard below this frequency, on the Zipf scale: 3 is once in a million words, and 2 once in ten million.
HARD = {"child": 3.4, "teen": 3.0, "adult": 2.6}
COMMON = 4.0
LONG = 8  # letters
UNFINISHED = ("of ", "used of ", "any of numerous ")  # a meaning that starts so gives only a field of use
THINGS = ("artifact", "body", "food", "object", "person", "plant", "substance")
MOST = {"child": 4, "teen": 3, "adult": 2}  # glosses a passage


class Entry(NamedTuple):
    frequency: float
    sort: str
    meaning: str
    clear: bool  # if not, `meaning` is only the commonest of several


def define(word: str) -> str | None:
    """What a word means, if its sense is clear."""
    entry = _entry(word)
    return entry.meaning if entry and entry.clear else None


def gloss(word: str) -> str | None:
    """A meaning that is safe to print unasked: one everyday sense, in words easier than the one it explains."""
    meaning = define(word)
    if meaning is None or "; or " in meaning or meaning.endswith((" is", " that")) or meaning.startswith(UNFINISHED):
        return None
    if word.endswith(("ly", "ness", "less")) or is_listed(word, "misglossed"):
        return None
    if word.endswith("ed") and meaning.startswith("to "):
        return None  # often an adjective by now, or a verb in an older sense
    words = WORD.findall(meaning.lower())
    harder = any((other := _entry(each)) and other.frequency < HARD["teen"] for each in words)
    circular = any(len(each) > 3 and each.removesuffix("s") in word for each in words) or word[:3] in words
    circular = circular or any(len(each) > 4 and each[:4] == word[:4] for each in words)
    return None if harder or circular or not listed("technical").isdisjoint(words) else meaning


def meanings(word: str) -> str | None:
    """The commonest sense or two of a word, for a reader who asks. They may not be the sense in the passage."""
    entry = _entry(word)
    return (entry and entry.meaning) or None


def sort_of(word: str) -> str | None:
    """For a word that is mostly a concrete noun: animal, artifact, body, feeling, food, object, person, plant,
    substance or weather."""
    entry = _entry(word)
    return (entry and entry.sort) or None


def is_common(word: str) -> bool:
    entry = _entry(word)
    return entry is None or entry.frequency >= COMMON


def is_unlisted(word: str) -> bool:
    """Whether a noun is too rare for the table. It lacks the commonest too, but those are short or name no thing."""
    return len(word) > LONG and word.isalpha() and _entry(word) is None


def hard_words(text: str, level: Level) -> list[str]:
    """Those in lower case, since the others may be names."""
    words = dict.fromkeys(word for word in WORD.findall(text) if word.islower())
    rare = [word for word in words if (entry := _entry(word)) and entry.frequency < HARD[level]]
    return [word for word in rare if not is_listed(word, "self_evident")]


def glosses(quote: str, passage: str, level: Level) -> tuple[Gloss, ...]:
    """The hard words of the quote, then the rarest things of its passage, in reading order."""
    quoted = set(WORD.findall(quote))
    # The name of a thing keeps its sense over the years better than a verb, an adjective or an idea.
    wanted = [word for word in hard_words(passage, level) if word in quoted or sort_of(word) in THINGS]
    clear = {word: meaning for word in wanted if (meaning := gloss(word))}
    kept = sorted(clear, key=lambda word: (word not in quoted, _entry(word)))[: MOST[level]]
    return tuple(Gloss(word, meaning) for word, meaning in clear.items() if word in kept)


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
