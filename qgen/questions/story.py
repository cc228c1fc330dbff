"""Finds the moments of a story that readers talk about, by rules over its text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from qgen.books.book import Book, Span
from qgen.books.sentences import sentences
from qgen.figures.figure import LONGEST_QUOTE
from qgen.questions.cast import NAMED, bare, cast
from qgen.questions.lexicon import listed
from qgen.questions.moments import Moment
from qgen.questions.quoting import WORD, between_marks, length, opening_words
from qgen.questions.voices import Voice, voice_at

LEAD = r"""[“"‘'_]*(?:(?:But|And|Yet|Then|Now|So|Still|Oh|No|Yes|Well|Suddenly|At last|At length|For the first time(?: in \w+ life)?),? )*"""
WHO = rf"(?P<who>I|[Hh]e|[Ss]he|You|you|{NAMED})"
ADVERBS = (
    r"(?:(?:\w+ly|now|then|at last|at once|at length|therefore|still|had|never|no longer|almost|quite|so|very|too) )*"
)
STARTS = re.compile(rf"{LEAD}{WHO} (?P<rest>[a-z])")
DECIDES = re.compile(
    rf"(?:was |had |am |have )?{ADVERBS}(?:resolved|determined|decided|vowed|swore|made up (?:his|her|my) mind)"
    r",? (?:\w+ly |not |never |at once |therefore,? )*(?:to|that (?:I|he|she) (?:would|must|should))\b"
)
VOWS = re.compile(
    r"(?:will|shall) (?:never|not|always)\b|(?:never (?:will|shall)|refuse to|mean to|swear|would rather)\b"
)
FEELS = re.compile(
    rf"{ADVERBS}(?:felt|feel|was|am|grew|became|remained|began to|could not (?:bear|help)|hated|loved|longed|dreaded|feared|wept)\b"
)
REALISES = re.compile(
    rf"{ADVERBS}(?:reali[sz]ed|understood|knew|saw|perceived|began to (?:see|understand|suspect|doubt))(?: \w+ly| now| then)? (?:that|how|what|why)\b"
)
TURNS = re.compile(
    r"\b(?:for the first time|suddenly|no longer|never before|had never|at last|all at once|began to|now)\b",
    re.IGNORECASE,
)
IS_LIKE = re.compile(r"(?:was|is|are) (?!not\b|being\b|to\b)")
GENERAL = re.compile(
    rf"{LEAD}(?P<who>(?:An?|Every|No|All|Most|The|There is no|There is nothing|It is (?:always|never|a truth|better|easier|not))?"
    r" ?(?:[\w’']+ ){0,5}?)(?:is|are|never|always|must|can|cannot|seldom|makes?|ha(?:s|ve))\b"
)
PARTICULAR = re.compile(
    r"\b(?:I|me|my|mine|you|your|yours|thou|thy|she|her|he|him|this|these|here|now|was|were|had|did|said|to-?day|to-?night|to-?morrow|sir)\b|(?<=[a-z,;] )[A-Z]|\?"
)
SHORTEST = 6  # words in a quote


@dataclass(frozen=True, slots=True)
class Line:
    """A sentence that may be worth asking about, with its part that would be quoted."""

    chapter: int
    sentence: Span
    quote: Span
    words: frozenset[str]

    def count(self, name: str) -> int:
        return len(self.words & listed(name))

    def moment(self, kind: str, strength: float, slots: dict[str, str] | None = None, *facts: str) -> Moment:
        return Moment(
            kind, self.chapter, self.sentence, self.quote, strength, slots=slots or {}, facts=frozenset(facts)
        )


def story_moments(book: Book, chapters: Sequence[int]) -> list[Moment]:
    """Turns, decisions, portraits, verdicts and claims. Those of main characters are the strongest."""
    people = cast(book, chapters[-1])
    known = _known(book)
    for chapter in chapters:
        if chapter not in known:
            known[chapter] = [
                m for s in sentences(book, book.chapters[chapter - 1]) for m in _moments(book, chapter, s)
            ]
    lead = max(people.values(), default=1)
    weighed = (_weigh(moment, people, lead) for chapter in chapters for moment in known[chapter])
    return [moment for moment in weighed if moment]


@lru_cache(maxsize=8)
def _known(book: Book) -> dict[int, list[Moment]]:
    return {}


def _weigh(moment: Moment, people: Counter[str], lead: int) -> Moment | None:
    name = moment.slots.get("NAME")
    if name is None:
        return moment
    if name not in people and not name.startswith(("Mr", "Miss ", "Sir ", "Lady ", "Dr")):
        return None
    return replace(moment, strength=moment.strength + 0.6 * (people[name] / lead) ** 0.5)


def _moments(book: Book, chapter: int, sentence: Span) -> Iterator[Moment]:
    text = book.text
    if not 30 < sentence.end - sentence.start < 400:
        return
    start = STARTS.match(text, sentence.start, sentence.end)
    who = start and (start["who"].lower() if start["who"].lower() in ("i", "he", "she", "you") else bare(start["who"]))
    if start and who:
        rest = start.start("rest")
        cued = any(cue.match(text, rest, sentence.end) for cue in (DECIDES, VOWS, FEELS, REALISES, IS_LIKE))
        if cued and (line := _line(text, chapter, sentence)) and (moment := _personal(book, line, who, rest)):
            yield moment
            return
    if (general := GENERAL.match(text, sentence.start, sentence.end)) and (line := _line(text, chapter, sentence)):
        yield from _claim(text, line, general["who"])


def _line(text: str, chapter: int, sentence: Span) -> Line | None:
    first = WORD.search(text, sentence.start, sentence.end)
    if first is None:
        return None
    whole = between_marks(text, sentence, Span(*first.span()))
    quote = opening_words(text, whole, LONGEST_QUOTE)
    cut = quote.end < whole.end and text[quote.end] not in ";:,—-"
    if cut or length(text, quote) < SHORTEST or "?" in text[whole.start : whole.end + 1]:
        return None
    return Line(chapter, sentence, quote, frozenset(WORD.findall(quote.of(text).lower())))


def _personal(book: Book, line: Line, who: str, rest: int) -> Moment | None:
    text, end = book.text, line.quote.end
    feelings, traits = line.count("feeling_words"), line.count("traits")
    turning = bool(TURNS.search(text, line.quote.start, end))
    decides, vows = DECIDES.match(text, rest, end), who == "i" and VOWS.match(text, rest, end)
    realises = turning and REALISES.match(text, rest, end)
    if not (feelings or traits or decides or vows or realises):
        return None
    voice = voice_at(book, line.chapter, line.quote)
    spoken, slots = voice.role == "character", _person(who, voice)
    whole = 0.2 * (text[end] in ".!;") + 0.1 * min(line.count("stakes"), 3)
    if spoken and who != "i":
        judges = traits and IS_LIKE.match(text, rest, end) and not text.startswith("was", rest)
        return (
            line.moment(
                "verdict",
                0.7 + 0.2 * min(traits, 3) + whole + 0.3 * bool(voice.name),
                slots,
                *["to-face"] * (who == "you"),
            )
            if judges
            else None
        )
    if "TOPIC" not in slots or voice.role == "unknown":
        return None
    base = whole + {"i": 0.5 if not spoken else 0.2, "he": 0, "she": 0}.get(who, 0.1)
    if decides or (vows and spoken and line.count("stakes")):
        return line.moment("decision", base + 0.6 + 0.1 * line.count("stakes"), slots)
    if realises:
        return line.moment("turn", base + 0.7 + 0.1 * feelings, slots, "realises")
    if traits and not spoken and who != "i" and _portrays(text, line, rest):
        first = "NAME" in slots and text.count(slots["NAME"].split()[-1], 0, line.sentence.start) < 3
        return line.moment(
            "introduction", base + 0.6 + 0.15 * min(traits, 4) + 0.2 * first, slots, *["first-meeting"] * first
        )
    if feelings and FEELS.match(text, rest, end):
        return line.moment("turn", base + 0.3 + 0.15 * min(feelings, 3) + 0.35 * turning, slots, *["change"] * turning)
    return None


def _person(who: str, voice: Voice) -> dict[str, str]:
    if who in ("he", "she"):
        other = "him" if who == "he" else "her"
        return {"SUBJECT": who, "TOPIC": other}
    if who == "i":
        name = "the narrator" if voice.role == "narrator" or voice.name == "I" else voice.name
        return {"SUBJECT": name, "TOPIC": name} if name else {}
    return {} if who == "you" else {"SUBJECT": who, "TOPIC": who, "NAME": who}


def _portrays(text: str, line: Line, rest: int) -> bool:
    """Whether "was" leads to what someone is like, and not to how they feel just now."""
    said = text[rest : line.quote.end]
    if not said.startswith("was "):
        return False
    return bool(re.match(r"was (?:\w+ly |not |so \w+ |such )?(?:an?|one of those) ", said)) or line.count(
        "traits"
    ) > 1 + line.count("feeling_words")


def _claim(text: str, line: Line, subject: str) -> Iterator[Moment]:
    """A general truth about people, which readers can argue with."""
    about = set(WORD.findall(subject.lower()))
    general = subject.startswith(("There is no", "It is")) or not about.isdisjoint(listed("general"))
    whole = text[line.quote.end] in ".!;" or text[line.quote.end + 1 : line.quote.end + 2] in "”\"’'"
    if general and whole and line.count("general") and not PARTICULAR.search(line.quote.of(text)):
        yield line.moment("claim", 1.1 + 0.15 * min(line.count("general"), 3) - 0.5 * subject.startswith("The "))
