"""Choosing a word of the reader's to say back."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from qgen.discussion.wording import word_list
from qgen.discussion.words import EMPTY
from qgen.questions.glossary import sort_of

_THINGS, _IDEAS, _PEOPLE, _QUALITIES = (word_list("echoes", key) for key in ("things", "ideas", "people", "qualities"))
_PRIVATE = word_list("echoes", "private")
# The glossary's other sorts (body, person, substance) hold curses and insults.
_SORTS = {"animal", "artifact", "food", "object", "plant", "weather"}
_ARTICLES = {"a", "an", "the", "some", "his", "her", "their", "its", "my", "our", "those", "these"}
_OWNERS = {"my": "your", "our": "your", "his": "his", "her": "her", "their": "their"}
_BEFORE_BARE_NOUN = {"of", "like", "about", "with", "in", "by", "from", "for"}
_SUBJECTS = {"man", "woman", "people"}
_DENIALS = {"not", "no", "never", "nothing", "hardly", "nor", "without", "than"}
DENIAL_REACH = 5  # words
MOST_ADJECTIVES = 2


class Echo(NamedTuple):
    kind: str  # "person", "thing" or "quality"
    word: str
    words: str  # the word as it is said back, such as "your brother"


def echo(words: str, passed_over: Set[str]) -> Echo | None:
    """The best word of a normalised reply: someone in the reader's life, else a thing, else a quality."""
    found = [found for found in _echoes(words.split()) if found.word not in passed_over]
    return min(found, key=lambda found: ("person", "thing", "quality").index(found.kind), default=None)


def is_known(word: str) -> bool:
    return word in _IDEAS or word in _QUALITIES or names_a_thing(word)


def names_a_thing(word: str) -> bool:
    singulars = (word, word.removesuffix("s"), word.removesuffix("es"), word.replace("ies", "y"))
    return (
        word not in EMPTY
        and _PRIVATE.isdisjoint(singulars)
        and (sort_of(word) in _SORTS or not _THINGS.isdisjoint(singulars))
    )


def _echoes(words: list[str]) -> Iterator[Echo]:
    for at, word in enumerate(words):
        before, after = words[max(0, at - DENIAL_REACH) : at], "".join(words[at + 1 : at + 2])
        # Said back alone, a denied word reverses the reader's meaning, and half of "dark cloud" is not what they said.
        if not _DENIALS.isdisjoint(before) or names_a_thing(after):
            continue
        article = _article(before)
        if word in _PEOPLE and article in ("my", "our"):
            yield Echo("person", word, f"your {word}")
        elif _is_quality(word, before) and article not in _ARTICLES - {"her"}:
            yield Echo("quality", word, word)
        elif word in _IDEAS:
            yield Echo("thing", word, word)
        elif names_a_thing(word) and article:
            yield Echo("thing", word, f"{_determiner(article, word)} {word}")
        elif names_a_thing(word) and (not before or before[-1] in _BEFORE_BARE_NOUN):
            yield Echo("thing", word, word if before or word.endswith("s") else f"the {word}")


def _is_quality(word: str, before: list[str]) -> bool:
    described = before[-1:] in (["is"], ["was"], ["seems"], ["feels"], ["sounds"], ["being"])
    return word in _QUALITIES or (described and word not in EMPTY and word.endswith(("ful", "less", "ous")))


def _article(before: list[str]) -> str | None:
    """The article that opens the noun phrase which the next word ends."""
    for word in before[: -MOST_ADJECTIVES - 2 : -1]:
        if word in _ARTICLES:
            return word
        # "The man watches" has a noun between its article and "watches".
        if word in EMPTY or word in _SUBJECTS or (word.endswith(("s", "ly")) and word not in _QUALITIES):
            return None
    return None


def _determiner(article: str, noun: str) -> str:
    if article in ("a", "an") and not noun.endswith("s"):
        return "an" if noun[0] in "aeiou" else "a"
    return _OWNERS.get(article, "the")
