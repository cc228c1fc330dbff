"""Gives a story moment to the person whose it is, or drops it if that is not plain."""

import re
from dataclasses import replace

from qgen.books.book import Book, Span
from qgen.questions.cast import bare, cast_lately
from qgen.questions.lexicon import listed
from qgen.questions.moments import Moment
from qgen.questions.persons import PRONOUNS, SELF, antecedent, mentions, pronoun_of, share
from qgen.questions.quoting import WORD
from qgen.questions.voices import Voice, voice_at

NAMED = 0.1  # added to the strength if the question can name its person
LEADING = 0.25  # and at most this, by the size of the part
UNNAMED = -0.05
DENIAL = re.compile(r"(?:\b(?:no|not|nor|never|neither|without|cannot|hardly)|n['’]t)\b")
PERSONAL = re.compile(r"\b(?:I|[Mm]y|me|[Yy]our?)\b")
PARTICULAR = re.compile(
    r"\b(?:I|me|my|mine|[Yy]ou|your|yours|thou|thy|thee|she|her|he|him|his|this|these|here|now|was|were|had|did|said"
    r"|would|could|to-?day|to-?night|to-?morrow|(?<=\w )(?:it|that)|sir|just|yet|such|going|got)\b"
    r"|(?<=[a-z,;] )[A-Z]|\d"
)


def credit_cued(book: Book, moment: Moment, family: str, cue: re.Match[str]) -> Moment | None:
    text, voice = book.text, voice_at(book, moment.chapter, moment.quote)
    moment = _with_trait(text, _with_feeling(text, moment))
    if family == "told":
        told = _told(book, moment, Span(*cue.span("who")), voice)
        return _portrait(text, told) if told and told.kind == "introduction" else told
    if family == "general" and (voice.role == "unknown" or PARTICULAR.search(moment.quote.of(text))):
        return None
    if voice.role != "character":
        return _with(moment, NAMED) if family == "general" else None
    if family == "spoken" and cue["judged"] and cue["judged"] not in cast_lately(book, moment.chapter):
        return None
    return _spoken(moment, voice)


def credit_weighty(book: Book, moment: Moment, around: Span) -> Moment | None:
    """A line with no cue belongs to its speaker, or to whoever fills the words `around` it."""
    text, voice, quote = book.text, voice_at(book, moment.chapter, moment.quote), moment.quote
    moment = _with_feeling(text, moment)
    if voice.role == "character":
        remark = replace(moment, kind="remark", facts=moment.facts | {"earnest"})
        return _spoken(remark, voice) if len(PERSONAL.findall(around.of(text))) > 1 else None
    moment, found = replace(moment, facts=moment.facts | {"weighty"}), mentions(book, moment.chapter, around, quote)
    own = sum(who == "I" for who, _ in found)
    if voice.role == "narrator" and own > len(found) / 4:
        return _narrated(book, moment, found, voice)
    if voice.role != "unknown" and (couple := _couple(book, moment, found)):
        return couple
    if not _looks_within(around.of(text)):
        return None
    first = next((span for who, span in found if moment.sentence.start <= span.start < quote.end), None)
    told = first and _told(book, moment, first, voice)
    return told if told and _fills(book, moment.chapter, found, told.slots["TOPIC"]) else None


def _fills(book: Book, chapter: int, found: list[tuple[str, Span]], name: str) -> bool:
    """Whether a passage is about `name`, and is not someone else's thoughts of them."""
    pronouns = [who for who, _ in found if who in ("he", "she")]
    seen_from_outside = pronouns.count(pronoun_of(book, chapter, name) or "") < len(pronouns) / 2
    return share(book, chapter, found, name) >= max(2, len(found) / 2) and not seen_from_outside


def _looks_within(words: str) -> bool:
    """Whether the words tell of a mind or a nature, and not only of what befalls someone."""
    found = WORD.findall(words)
    return any(not listed(name).isdisjoint(found) for name in ("inward", "feeling_words", "virtues", "faults"))


def _narrated(book: Book, moment: Moment, found: list[tuple[str, Span]], voice: Voice) -> Moment | None:
    """A narrator is either looking inward, or watching one other person."""
    own = [span for who, span in found if who == "I"]
    if len(own) >= max(3, 0.7 * len(found)):
        return _told(book, moment, own[0], voice) if any(map(moment.sentence.holds, own)) else None
    names = {who: span for who, span in reversed(found) if who not in ("I", "he", "she")}
    if len(names) != 1:
        return None
    [(name, named_at)] = names.items()
    if not any(moment.sentence.holds(span) for who, span in found if who != "I"):
        return None
    if share(book, moment.chapter, found, name) < max(3, 0.8 * (len(found) - len(own))):
        return None
    watching = replace(moment, kind="introduction", facts=frozenset(["watched"]), named_at=named_at)
    return _with(watching, 0, TOPIC=name, SUBJECT=name, NAME=name)


def _couple(book: Book, moment: Moment, found: list[tuple[str, Span]]) -> Moment | None:
    """A man and a woman, both named, who share the sentence and the passage."""
    chapter, order = moment.chapter, [who for who, _ in found]
    names = {who: span for who, span in reversed(found) if who not in ("I", "he", "she")}
    if len(names) != 2 or {pronoun_of(book, chapter, name) for name in names} != {"he", "she"}:
        return None
    here = [mention for mention in found if moment.sentence.holds(mention[1])]
    for name in names:
        # A "he" before the man is named may be another man.
        another = pronoun_of(book, chapter, name) in order[: order.index(name)]
        if another or share(book, chapter, found, name) < 2 or not share(book, chapter, here, name):
            return None
    (one, first), (other, second) = sorted(names.items(), key=lambda name: name[1])
    named_at = Span(first.start, second.end)
    couple = replace(moment, facts=frozenset(["couple"]), named_at=named_at)
    return _with(couple, NAMED, TOPIC=one, SUBJECT=one, NAME=one, OTHER=other)


def _spoken(moment: Moment, voice: Voice) -> Moment:
    if voice.name in (None, "I"):
        return _with(moment, NAMED + LEADING if voice.name else UNNAMED)
    return _with(moment, 0, NAME=voice.name)


def _told(book: Book, moment: Moment, subject: Span, voice: Voice) -> Moment | None:
    who = subject.of(book.text)
    if voice.role not in ("author", "narrator"):
        return None
    if SELF.fullmatch(who):
        inward = _with(
            replace(moment, facts=moment.facts | {"inward"}), LEADING, TOPIC=voice.teller, SUBJECT=voice.teller
        )
        return inward if voice.role == "narrator" else None
    name, named_at = bare(who), None
    if who.lower() in PRONOUNS:
        name, named_at = antecedent(book, moment.chapter, subject) or (None, None)
    return _with(replace(moment, named_at=named_at), 0, TOPIC=name, SUBJECT=name, NAME=name) if name else None


def _portrait(text: str, moment: Moment) -> Moment | None:
    """What someone is like, if enough is said. The sooner after they first appear, the better."""
    words = set(WORD.findall(moment.quote.of(text)))
    detail = len(words & (listed("virtues") | listed("faults"))) + len(words & listed("looks")) / 2
    if detail < 1 or "NAME" not in moment.slots:
        return None
    first = text.count(moment.slots["NAME"].split()[-1], 0, moment.sentence.start) < 4
    facts = moment.facts | {"first-meeting"} if first else moment.facts
    return _with(replace(moment, facts=facts), 0.12 * min(detail, 3) + 0.15 * first)


def _with_feeling(text: str, moment: Moment) -> Moment:
    words = _undenied(text, moment)
    if strong := [word for word in words if word in listed("strong_words")]:
        moment = _with(moment, 0, FEELING=strong[0])
    return moment if listed("feeling_words").isdisjoint(words) else replace(moment, facts=moment.facts | {"felt"})


def _with_trait(text: str, moment: Moment) -> Moment:
    """Adds the word of a description that is most worth dwelling on."""
    faults, virtues = ([w for w in _undenied(text, moment) if w in listed(name)] for name in ("faults", "virtues"))
    if moment.kind not in ("introduction", "verdict") or not (faults or virtues):
        return moment
    facts = moment.facts | {"critical"} if faults else moment.facts
    return _with(replace(moment, facts=facts), 0, TRAIT=max(faults or virtues, key=len))


def _undenied(text: str, moment: Moment) -> list[str]:
    """The words of the quote, or none if any of them may be denied."""
    line = moment.quote.of(text)
    return [] if DENIAL.search(line) else WORD.findall(line)


def _with(moment: Moment, strength: float, **slots: str) -> Moment:
    return replace(moment, strength=moment.strength + strength, slots={**moment.slots, **slots})
