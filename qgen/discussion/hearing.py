"""Telling what a reader meant by a reply. The phrases, and how they are read, are in hearing.toml."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import islice
from typing import Literal, NamedTuple

from qgen.discussion.echo import is_known
from qgen.discussion.wording import word_list, wording
from qgen.discussion.words import EMPTY, VAGUE, content, normalise, phrase

FRAME_REACH = 60  # characters before a phrase in which "he is saying" or "as if" may stand
MOST_MATCHES = 3  # of one phrase in one reply


class Intent(StrEnum):
    ANSWER = auto()
    THIN = auto()
    SILENCE = auto()
    DANGER = auto()  # a wish to die, or a medical emergency
    DISTRESS = auto()
    AHEAD = auto()  # "I haven't read that far"
    STOP = auto()
    SKIP = auto()
    SLOWER = auto()
    REREAD = auto()  # the passage
    REPEAT = auto()  # whatever was last asked
    DEFINE = auto()
    SPOILER = auto()  # "what happens next"
    CONTEXT = auto()  # "who is he"
    OPINION = auto()  # "what do you think"
    HINT = auto()
    UNSURE = auto()
    WAIT = auto()
    PROCEED = auto()  # "ready", "go on"
    ASIDE = auto()  # "what time is it"


@dataclass(frozen=True, slots=True)
class Reply:
    intent: Intent
    words: str  # all of it, normalised
    rest: str  # without the phrases that show an intent
    also: frozenset[Intent] = frozenset()  # other intents whose phrases were said
    word: str = ""  # the one whose meaning is asked


class _Found(NamedTuple):
    intent: Intent
    strength: str
    match: re.Match[str]

    def outweighs(self, other: "_Found") -> bool:
        """A phrase inside a longer one is not meant: "stop" in "do not stop", or "what" in "what do you think"."""
        (start, end), (other_start, other_end) = self.match.span(), other.match.span()
        inside = start <= other_start and other_end <= end and end - start > other_end - other_start
        return inside and self.intent is not other.intent and (other.strength == "alone" or self.strength != "alone")


URGENT = (Intent.DANGER, Intent.DISTRESS)
_RULES = wording("hearing")
_COURTESIES = word_list("hearing", "courtesies")
_SMALL_TALK = EMPTY | VAGUE | word_list("hearing", "chatter")
_GUESSES = word_list("hearing", "guesses")
_PHRASES = [
    (Intent(intent), strength, phrase(pattern))
    for intent, strengths in _RULES["intents"].items()
    for strength, patterns in strengths.items()
    for pattern in patterns
]
_FRAMES = {name: re.compile(rf"\b(?:{pattern}) $") for name, pattern in _RULES["frames"].items()}
_CHOICES = {choice: phrase(pattern) for choice, pattern in _RULES["choices"].items()}


def hear(said: str, passage: str = "") -> Reply:
    """Understand `said`. Words quoted from the `passage` are not taken for the reader's own."""
    words = normalise(said)
    if not words:
        return Reply(Intent.SILENCE, "", "")
    found = list(_phrases_in(words, passage))
    found = [one for one in found if one.intent in URGENT or not any(other.outweighs(one) for other in found)]
    firm = [one for one in found if one.strength != "alone"]
    rest, also = _without(words, firm), frozenset(one.intent for one in firm)
    for one in found:
        if _fits(one, found, rest):
            return Reply(one.intent, words, rest, also, one.match.groupdict().get("word") or "")
    return Reply(Intent.ANSWER if _says_enough(rest) else Intent.THIN, words, rest, also)


def says(reply: Reply, choice: Literal["yes", "no", "resume", "stop"]) -> bool:
    """Whether the reply makes this choice, after distress."""
    return bool(_CHOICES[choice].search(reply.words))


def _phrases_in(words: str, passage: str) -> Iterator[_Found]:
    for intent, strength, pattern in _PHRASES:
        for match in islice(pattern.finditer(words), MOST_MATCHES):
            if strength == "alone" or _meant(strength, match, passage):
                yield _Found(intent, strength, match)


def _fits(one: _Found, found: list[_Found], rest: str) -> bool:
    """Whether the phrase is as much of the reply as its strength requires."""
    if one.strength != "alone":
        return one.strength != "plain" or _is_small_talk(rest)
    words = one.match.string
    if _COURTESIES.issuperset(one.match[0].split()):  # "sorry" asks for a repeat, but not in "sorry, stop"
        return one.match[0] == words
    company = [other for other in found if other.intent in (one.intent, Intent.UNSURE)]
    return _COURTESIES.issuperset(_without(words, company).split())


def _is_small_talk(words: str) -> bool:
    """No list has every word of small talk, so one stray word is let by unless it looks like a guess at an answer."""
    stray = [word for word in words.split() if word not in _SMALL_TALK]
    return not stray or (len(stray) == 1 and _GUESSES.isdisjoint(words.split()) and not is_known(stray[0]))


def _meant(strength: str, match: re.Match[str], passage: str) -> bool:
    before = match.string[max(0, match.start() - FRAME_REACH) : match.start()]
    if strength == "plain":
        return not _FRAMES["someone_else"].search(before)
    if _FRAMES["own"].search(before):
        return True
    if _FRAMES["reported"].search(before):
        return False
    if strength == "always":
        return True
    quoted = match[0] != match.string and f" {match[0]} " in f" {normalise(passage)} "
    return not quoted and not _FRAMES["supposed"].search(before)


def _without(words: str, found: list[_Found]) -> str:
    for start, end in (one.match.span() for one in found):
        words = words[:start] + " " * (end - start) + words[end:]
    return " ".join(words.split())


def _says_enough(words: str) -> bool:
    """More than a word or a verdict: "cold and lonely", "he is lonely" and "she does not know what she wants"."""
    length = sum(word not in _COURTESIES for word in words.split())
    telling = len(content(words))
    about_someone = not {"he", "she", "they", "him", "her"}.isdisjoint(words.split())
    return telling > 1 or (telling == 1 and length >= 3) or (about_someone and length >= 4)
