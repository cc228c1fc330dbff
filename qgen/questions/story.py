"""Finds the moments of a story that readers talk about, by rules over its text."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from qgen.books.book import Book, Span
from qgen.books.sentences import sentences
from qgen.figures.figure import LONGEST_QUOTE
from qgen.questions import cues
from qgen.questions.cast import NAME, bare, cast
from qgen.questions.glossary import sort_of
from qgen.questions.lexicon import is_listed, listed
from qgen.questions.memory import once_a_chapter
from qgen.questions.moments import Moment
from qgen.questions.quoting import WORD, between_marks, clauses, length, quotable, whole_thought
from qgen.questions.voices import Voice, voice_at
from qgen.questions.wordings import message

SHORTEST = 6  # words in a quote
WEAKEST = 0.7
OF_WHOM = {"i": "i", "me": "i", "he": "he", "him": "he", "she": "she", "her": "she"}
LETTERS = re.compile("[A-Za-z-]+")
OTHERS = ("you", "him", "her", "myself")
PRONOUNS = ("i", "he", "she", "you")
TURNS = re.compile(
    r"\b(?:first time|suddenly|no longer|had never|at last|all at once|began to|grew|became)\b", re.IGNORECASE
)
CONJUNCTION = re.compile("(?:and|but|for(?! the first)) ")
TENSION = re.compile(r"\b(?:but|yet|though|although|in spite)\b")


@dataclass(frozen=True, slots=True)
class Line:
    """A clause that a cue has pointed to."""

    chapter: int
    sentence: Span
    quote: Span
    words: tuple[str, ...]  # in lower case, from the cue to the end of the quote
    voice: Voice

    def found(self, *lists: str, within: int | None = None) -> list[str]:
        return [word for word in self.words[:within] if any(word in listed(name) for name in lists)]

    def weight(self) -> float:
        """Higher for a line that says more, on something that matters, and pulls two ways."""
        stakes = min(len(set(self.found("stakes"))) + len(set(self.found("emphatic"))) / 2, 3)
        tension = bool(TENSION.search(" ".join(self.words)))
        return 0.15 * stakes + 0.15 * tension + 0.02 * min(len(self.words), 14)

    def moment(self, kind: str, strength: float, slots: dict[str, str], *facts: str) -> Moment:
        strength += self.weight()
        return Moment(kind, self.chapter, self.sentence, self.quote, strength, slots=slots, facts=frozenset(facts))


def story_moments(book: Book, chapters: Sequence[int]) -> list[Moment]:
    """Turns, decisions, portraits, verdicts and claims. Those of main characters are the strongest."""
    people = cast(book, chapters[-1])
    lead = max(people.values(), default=1)
    weighed = (_weigh(moment, people, lead) for chapter in chapters for moment in _in_chapter(book, chapter))
    return [moment for moment in weighed if moment.strength >= WEAKEST]


@once_a_chapter
def _in_chapter(book: Book, chapter: int) -> list[Moment]:
    return list(_moments(book, chapter))


def _weigh(moment: Moment, people: Counter[str], lead: int) -> Moment:
    name = moment.slots.get("NAME")
    if name is None:
        return moment
    someone = name in people or name.startswith(("Mr", "Miss ", "Sir ", "Lady ", "Dr."))
    return replace(moment, strength=moment.strength + 0.1 + 0.4 * (people[name] / lead) ** 0.5 if someone else 0)


def _moments(book: Book, chapter: int) -> Iterator[Moment]:
    text, span = book.text, book.chapters[chapter - 1].span
    spans = sentences(book, book.chapters[chapter - 1])

    def line_at(start: int, cue: int) -> Line | None:
        sentence = spans[bisect(spans, start, key=lambda sentence: sentence.start) - 1]
        quote = _quote(text, sentence, start, cue)
        words = quote and tuple(WORD.findall(text[cue : quote.end].lower()))
        return Line(chapter, sentence, quote, words, voice_at(book, chapter, quote)) if quote and words else None

    for cue in cues.personal().finditer(text, span.start - 1, span.end):
        rest = cue.end("who") + 1
        if _promising(cue, text[rest : rest + 70]) and (line := line_at(cue.start("clause"), rest)):
            yield from _personal(text, line, cue)
    for cue in cues.general().finditer(text, span.start - 1, span.end):
        if line := line_at(cue.start("clause"), cue.start("clause")):
            yield from _claim(text, line)
    for cue in cues.TURNING_POINT.finditer(text, span.start, span.end):
        if line := line_at(cue.start(), cue.end()):
            yield from _turning_point(line, NAME.match(text, cue.end()))
    for sentence in spans:
        if _is_charged(sentence.of(text)) and (first := WORD.search(text, sentence.start, sentence.end)):
            line = line_at(first.start(), first.start())
            yield from _remark(line) if line else ()


def _promising(cue: re.Match[str], following: str) -> bool:
    """A quick test that spares the work on the many clauses that merely start with "he was"."""
    if cue.lastgroup not in ("feels", "judges"):
        return cue.lastgroup != "vows" or cue["who"] == "I"
    words = WORD.findall(following)[:6]
    return any(not listed(name).isdisjoint(words) for name in ("feeling_words", "virtues", "faults"))


def _quote(text: str, sentence: Span, start: int, cue: int) -> Span | None:
    """From the start of the sentence if that is near enough, or else of the clause, to the end of a thought."""
    whole = between_marks(text, sentence, Span(start, cue + 1))
    if "?" in text[start : whole.end + 1] or text[whole.end : whole.end + 2].lstrip("_")[:1] not in ".,;:!":
        return None
    if text.startswith("If ", whole.start):
        return None
    if conjunction := CONJUNCTION.match(text, start):
        start = conjunction.end()
    for opening in (whole.start, start):
        near = text.count(" ", opening, start) <= 8 and not re.search("[;:]", text[opening:start])
        quote = whole_thought(text, Span(opening, whole.end), LONGEST_QUOTE) if near else None
        if quote and length(text, quote) >= SHORTEST and text.count(" ", cue, quote.end) > 1 and quotable(text, quote):
            return quote
    return None


def _personal(text: str, line: Line, cue: re.Match[str]) -> Iterator[Moment]:
    who = cue["who"].lower() if cue["who"].lower() in PRONOUNS else bare(cue["who"])
    spoken = line.voice.role == "character"
    if who is None or line.voice.role == "unknown":
        return
    if spoken and who != "i":
        if cue.lastgroup == "judges":
            yield from _verdict(line, who)
    elif who != "you" and (who != "i" or line.voice.role != "author"):
        person = _person(who, line.voice)
        # A name earns its credit later, once it is known how large a part its owner plays.
        credit = 0 if who != "i" else 0.35 if not spoken else 0.25 if line.voice.name else 0
        if cue.lastgroup in ("decides", "vows"):
            yield from _decision(text, line, cue, person, credit)
        elif who != "i" and (portrait := _portrait(text, line, cue, person)):
            yield portrait
        elif cue.lastgroup in ("realises", "changes", "feels") and not line.voice.name:
            yield from _turn(text, line, cue.lastgroup, person, credit)


def _person(who: str, voice: Voice) -> dict[str, str]:
    if who in ("he", "she"):
        return dict.fromkeys(("SUBJECT", "TOPIC"), message("this_character"))
    if who == "i":
        narrates = voice.role == "narrator" or voice.name == "I"
        return dict.fromkeys(
            ("SUBJECT", "TOPIC"), message("narrator") if narrates else voice.name or message("speaker")
        )
    return dict.fromkeys(("SUBJECT", "TOPIC", "NAME"), who)


def _decision(text: str, line: Line, cue: re.Match[str], person: dict[str, str], credit: float) -> Iterator[Moment]:
    if cue.lastgroup == "vows":
        acts = line.found("weighty_acts", within=3)
        if line.voice.role == "character" and acts and not line.found("small_talk", within=5):
            yield line.moment("decision", credit + 0.45 + 0.2 * ("never" in line.words[:2]), person, "vow")
        return
    choice = clauses(text, Span(cue.start("choice"), line.quote.end))[:1] if cue["choice"] else []
    if choice and length(text, choice[0]) < 3:
        return  # "she resolved to have," says nothing of what
    named = choice and length(text, choice[0]) <= 12 and quotable(text, choice[0])
    matters = bool(line.found("stakes", "weighty_acts", "feeling_words", within=12))
    yield line.moment("decision", credit + 0.2 + 0.55 * matters, person | ({"CHOICE": named} if named else {}))


def _turn(text: str, line: Line, cue: str, person: dict[str, str], credit: float) -> Iterator[Moment]:
    feelings = line.found("feeling_words")
    plainly = line.found("feeling_words", within=4) and not {"not", "no", "never", "a", "an", "the"} & set(
        line.words[:3]
    )
    if line.words[:2] == ("am", "afraid") or (line.words[0] in ("love", "hate") and line.words[1] not in OTHERS):
        return
    if cue == "realises":
        yield line.moment("turn", credit + 0.35 + 0.2 * min(len(feelings), 2) + line.weight() / 2, person, "realises")
    elif feelings and (plainly or cue == "changes") and (line.voice.role != "character" or "was" not in line.words[:1]):
        change = bool(TURNS.search(line.quote.of(text)))
        strength = credit + 0.1 + 0.17 * min(len(set(feelings)), 3) + 0.25 * change
        yield line.moment("turn", strength, person, *["change"] * change)


def _turning_point(line: Line, name: re.Match[str] | None) -> Iterator[Moment]:
    pronouns = (OF_WHOM[word] for word in line.words if word in OF_WHOM)
    who = (name and bare(name[0])) or next(pronouns, None)
    if who and line.voice.role in (("narrator",) if who == "i" else ("author", "narrator")):
        inward = bool(line.found("feeling_words", "inward"))
        yield line.moment("turn", 0.2 + 0.7 * inward + 0.3 * (who == "i"), _person(who, line.voice), "change")


def _is_charged(sentence: str) -> bool:
    words = set(LETTERS.findall(sentence))
    return not words.isdisjoint(("I", "me", "you", "You")) and not (
        words.isdisjoint(_charged()) and words.isdisjoint(listed("emphatic"))
    )


@cache
def _charged() -> frozenset[str]:
    return (listed("feeling_words") | listed("faults") | listed("stakes")) - listed("politeness")


def _remark(line: Line) -> Iterator[Moment]:
    """Something said with feeling, by a speaker whom the book names."""
    charge = len(_charged().intersection(line.words))
    if line.voice.role == "character" and line.voice.name and line.words[0] not in ("forgive", "pray", "thank"):
        name = {"NAME": line.voice.name} if line.voice.name != "I" else {}
        yield line.moment("remark", 0.18 * min(charge, 3) - 0.2 * (charge < 2) + 0.3 * (not name), name)


def _portrait(text: str, line: Line, cue: re.Match[str], person: dict[str, str]) -> Moment | None:
    """What someone is like, as against how they feel just now."""
    traits = line.found("virtues", "faults")
    if cue.lastgroup == "portrays":
        if (
            not any(is_listed(word, "people") or sort_of(word) == "person" for word in line.words[:9])
            and len(traits) < 2
        ):
            return None
    elif (
        line.words[0] != "was"
        or len(traits) < 2
        or not line.found("virtues", "faults", within=3)
        or not {"not", "never"}.isdisjoint(line.words[:2])
    ) or line.words[2] == "of":
        return None
    if not traits and line.quote.of(text).count(",") < 2:
        return None
    first = "NAME" in person and text.count(person["NAME"].split()[-1], 0, line.sentence.start) < 3
    strength = 0.3 + 0.25 * min(len(traits), 3) + 0.15 * bool(line.found("faults")) + 0.1 * first
    trait = _trait(text, line)
    facts = ["first-meeting"] * first + ["critical"] * (trait.get("TRAIT") in listed("faults"))
    return line.moment("introduction", strength, person | trait, *facts)


def _verdict(line: Line, who: str) -> Iterator[Moment]:
    traits = line.found("virtues", "faults")
    before = line.words[1 : line.words.index(traits[0])] if traits else ()
    describes = all(word in listed("intensifiers") or word.endswith("ly") for word in before)
    after = line.words[len(before) + 2 :][:1]
    if traits and describes and after not in (("of",), ("to",), ("that",), ("with",), ("about",)):
        strength = 0.35 + 0.15 * min(len(traits), 3) + 0.3 * bool(line.found("faults")) + 0.25 * bool(line.voice.name)
        person = {} if who in PRONOUNS else {"TOPIC": who, "SUBJECT": who, "NAME": who}
        facts = ["to-face"] * (who == "you") + ["critical"] * (traits[0] in listed("faults") and "not" not in before)
        yield line.moment("verdict", strength, person, *facts)


def _trait(text: str, line: Line) -> dict[str, str]:
    """The word of a portrait that is most worth dwelling on."""
    written = set(WORD.findall(line.quote.of(text)))
    plain = not {"not", "no", "never", "without"} & set(line.words)
    traits = [word for word in line.found("faults") or line.found("virtues") if word in written and plain]
    return {"TRAIT": max(traits, key=len)} if traits else {}


def _claim(text: str, line: Line) -> Iterator[Moment]:
    """A general truth about people, which readers can argue with."""
    subjects = set(line.found("general", "virtues", "faults", "feeling_words"))
    if subjects and line.voice.role != "unknown" and not cues.PARTICULAR.search(line.quote.of(text)):
        yield line.moment("claim", 0.65 + 0.2 * min(len(subjects), 3), {})
