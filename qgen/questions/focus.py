"""Decides whom a weighty passage is about, when no cue says so."""

import re
from dataclasses import replace

from qgen.books.book import Book, Span
from qgen.questions.cast import cast_lately
from qgen.questions.credit import NAMED, spoken_by, told_of, with_feeling
from qgen.questions.lexicon import listed
from qgen.questions.moments import Moment
from qgen.questions.persons import SELF, Mention, is_aside, mentions, names_in, pronoun_of, share
from qgen.questions.quoting import WORD
from qgen.questions.voices import Voice, voice_at

SHORTEST_SPEECH = 14  # words
IMPERSONAL = -0.15  # a line with no "I" or "my" is more often an errand than a feeling
IN_PASSING = (" by ", " from ", " near ", " beside ")  # before a name
BEFORE_SUBJECT = re.compile(r"(?:[^,;]+, )?(?i:(?:then|now|yet|still|so|for|poor|at last|at times|[a-z]+ly) )?")
INNER = re.compile(
    r" (?:\w+ )?(?:heart|mind|soul|spirits?|thoughts|feelings|conscience|pride|anger|grief|love|fears?)\b"
)
PERSONAL = re.compile(r"\b(?:I|[Mm]y|me|[Yy]our?)\b")


def credit_weighty(book: Book, moment: Moment, around: Span) -> Moment | None:
    """The moment belongs to its speaker, or to whoever fills the words `around` it."""
    voice, words = voice_at(book, moment.chapter, moment.quote), around.of(book.text)
    moment = with_feeling(book.text, moment)
    if voice.role == "character":
        personal = len(PERSONAL.findall(words)) > 1 and words.count(" ") >= SHORTEST_SPEECH
        worth = 0 if SELF.search(moment.quote.of(book.text)) else IMPERSONAL
        return spoken_by(replace(moment, kind="remark").plus(worth, "earnest"), voice) if personal else None
    if voice.role == "unknown":
        return None
    moment, found = moment.plus(0, "weighty"), mentions(book, moment.chapter, around, moment.quote)
    own = [mention.span for mention in found if mention.who == "I"]
    if voice.role == "narrator" and len(own) >= max(3, 0.7 * len(found)):
        mine = any(map(moment.quote.holds, own)) and _looks_within(moment.quote.of(book.text))
        return told_of(book, moment, own[0], voice) if mine else None
    if voice.role == "narrator" and len(own) > len(found) / 4:
        return _watched(book, moment, [mention for mention in found if mention.who != "I"])
    # What a narrator feels about someone is no turn in that person's feelings.
    within = voice.role == "author" and _looks_within(moment.quote.of(book.text))
    return _couple(book, moment, found) or (_one(book, moment, found, voice) if within else None)


def _one(book: Book, moment: Moment, found: list[Mention], voice: Voice) -> Moment | None:
    """The subject of the line, if the passage is theirs too."""
    text = book.text
    first = next((span for _, span in found if moment.quote.holds(span)), None)
    if not first or is_aside(text, first) or not BEFORE_SUBJECT.fullmatch(text, moment.quote.start, first.start):
        return None
    if first.of(text).lower() in ("his", "him", "her") and not INNER.match(text, first.end):
        return None
    told = told_of(book, moment, first, voice)
    return _central(book, told, found, 2) if told else None


def own_turn(book: Book, moment: Moment, around: Span) -> Moment | None:
    """A turn that a cue marks, unless the words `around` it are mostly about someone else."""
    if moment.kind != "turn" or "NAME" not in moment.slots:
        return moment
    found = mentions(book, moment.chapter, around, moment.quote)
    if pronoun_of(book, moment.chapter, moment.slots["NAME"]) is None:
        found = [mention for mention in found if mention.who not in ("he", "she")]
    return _central(book, moment, found, 0)


def _central(book: Book, moment: Moment, found: list[Mention], least: int) -> Moment | None:
    """One person's thoughts of another are no turn in the other's feelings."""
    name, pronouns = moment.slots["NAME"], [who for who, _ in found if who in ("he", "she")]
    from_within = pronouns.count(pronoun_of(book, moment.chapter, name) or "") > len(pronouns) / 2
    theirs = share(book, moment.chapter, found, name)
    if (pronouns and not from_within) or theirs < max(least, len(found) / 2):
        return None
    return moment.plus(0, *["alone"] * (theirs == len(found)))


def _watched(book: Book, moment: Moment, others: list[Mention]) -> Moment | None:
    """The one person whom the narrator is watching."""
    names = names_in(others)
    if len(names) != 1 or not (listed("virtues") | listed("faults") | listed("feeling_words")).intersection(
        WORD.findall(moment.quote.of(book.text))
    ):
        return None
    if not any(moment.quote.holds(span) for _, span in others):
        return None
    [(name, named_at)] = names.items()
    in_passing = is_aside(book.text, named_at) or book.text.endswith(IN_PASSING, 0, named_at.start)
    if in_passing or share(book, moment.chapter, others, name) < max(3, 0.8 * len(others)):
        return None
    return replace(moment, kind="introduction", facts=moment.facts & {"whole"} | {"watched"}).about(name, named_at)


def _couple(book: Book, moment: Moment, found: list[Mention]) -> Moment | None:
    """A man and a woman, both named, who share the line and the passage."""
    chapter, names, order = moment.chapter, names_in(found), [who for who, _ in found]
    if len(names) != 2 or {pronoun_of(book, chapter, name) for name in names} != {"he", "she"}:
        return None
    here = [mention for mention in found if moment.quote.holds(mention.span)]
    if any(is_aside(book.text, mention.span) for mention in here):
        return None
    for name in names:
        # A "he" before the man is named may be another man.
        if name not in cast_lately(book, chapter) or pronoun_of(book, chapter, name) in order[: order.index(name)]:
            return None
        if share(book, chapter, found, name) < 2 or not share(book, chapter, here, name):
            return None
    (one, first), (other, second) = names.items()
    couple = replace(moment, facts=moment.facts & {"whole"} | {"couple"}).about(one, Span(first.start, second.end))
    return couple.plus(NAMED, OTHER=other)


def _looks_within(words: str) -> bool:
    """Whether the words tell of a mind, and not only of what someone does."""
    return not (listed("inward") | listed("feeling_words")).isdisjoint(WORD.findall(words))
