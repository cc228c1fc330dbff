"""Gives a story moment to the person whose it is, or drops it if that is not plain."""

import re
from dataclasses import replace

from qgen.books.book import Book, Span
from qgen.questions.cast import bare, cast_lately
from qgen.questions.lexicon import listed
from qgen.questions.moments import Moment
from qgen.questions.persons import PRONOUNS, SELF, antecedent
from qgen.questions.quoting import WORD
from qgen.questions.voices import Voice, voice_at

NAMED = 0.1  # added to the strength if the question can name its person
LEADING = 0.25  # and at most this, by the size of the part
UNNAMED = -0.05
DENIAL = re.compile(r"(?:\b(?:no|not|nor|never|neither|without|cannot|hardly)|n['’]t)\b")
PARTICULAR = re.compile(
    r"\b(?:I|me|my|mine|[Yy]ou|your|yours|thou|thy|thee|she|her|he|him|his|this|these|here|now|was|were|had|did|said"
    r"|would|could|to-?day|to-?night|to-?morrow|(?<=\w )(?:it|that|there|them)|sir|just|yet|such|going|got)\b"
    r"|(?<=[a-z,;] )[A-Z]|\d"
)


def credit_cued(book: Book, moment: Moment, family: str, cue: re.Match[str]) -> Moment | None:
    text, voice = book.text, voice_at(book, moment.chapter, moment.quote)
    moment = with_feeling(text, moment)
    if moment.kind in ("introduction", "verdict") and not listed("faults").isdisjoint(_undenied(text, moment)):
        moment = moment.plus(0, "critical")
    if family == "told":
        told = told_of(book, moment, Span(*cue.span("who")), voice)
        return _portrait(text, told) if told and told.kind == "introduction" else told
    if family == "general" and (voice.role == "unknown" or PARTICULAR.search(moment.quote.of(text))):
        return None
    if voice.role != "character":
        return moment.plus(NAMED) if family == "general" else None
    if family == "spoken" and cue["judged"] and cue["judged"] not in cast_lately(book, moment.chapter):
        return None
    return spoken_by(moment, voice)


def spoken_by(moment: Moment, voice: Voice) -> Moment | None:
    if voice.nested:
        return None  # one character's words in another's mouth
    moment = moment.plus(0, *["inward"] * voice.unspoken)
    if voice.name is None or voice.name == "I":
        return moment.plus(NAMED + LEADING if voice.name else UNNAMED)
    return moment.plus(0, NAME=voice.name)


def told_of(book: Book, moment: Moment, subject: Span, voice: Voice) -> Moment | None:
    who = subject.of(book.text)
    if voice.role not in ("author", "narrator"):
        return None
    if SELF.fullmatch(who):
        inward = moment.plus(LEADING, "inward", TOPIC=voice.teller, SUBJECT=voice.teller)
        return inward if voice.role == "narrator" else None
    name, named_at = bare(who), None
    if who.lower() in PRONOUNS:
        name, named_at = antecedent(book, moment.chapter, subject) or (None, None)
    return moment.about(name, named_at) if name else None


def with_feeling(text: str, moment: Moment) -> Moment:
    words = _undenied(text, moment)
    if strong := [word for word in words if word in listed("strong_words")]:
        moment = moment.plus(0, FEELING=strong[0])
    return moment if listed("feeling_words").isdisjoint(words) else moment.plus(0, "felt")


def _portrait(text: str, moment: Moment) -> Moment | None:
    """What someone is like, if enough is said. The sooner after they first appear, the better."""
    words = set(WORD.findall(moment.quote.of(text)))
    detail = len(words & (listed("virtues") | listed("faults"))) + len(words & listed("looks")) / 2
    if detail < 1 or "NAME" not in moment.slots:
        return None
    first = text.count(moment.slots["NAME"].split()[-1], 0, moment.sentence.start) < 4
    moment = replace(moment, subject=f"portrait of {moment.slots['NAME']}")
    return moment.plus(0.12 * min(detail, 3) + 0.15 * first, *["first-meeting"] * first)


def _undenied(text: str, moment: Moment) -> list[str]:
    """The words of the quote, or none if any of them may be denied."""
    line = moment.quote.of(text)
    return [] if DENIAL.search(line) else WORD.findall(line)
