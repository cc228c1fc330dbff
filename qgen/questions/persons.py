"""Tells whom a stretch of narration is about, and whom "he" or "she" stands for where it can be no one else."""

import re
from collections import Counter
from typing import NamedTuple

from qgen.books.book import Book, Span
from qgen.questions.cast import EVIDENCE, NAME, bare, cast_lately, is_name
from qgen.questions.glossary import sort_of
from qgen.questions.lexicon import listed
from qgen.questions.memory import remembered
from qgen.questions.quoting import WORD
from qgen.questions.speech import telling_of

NEAR = 450  # characters from a name to its pronoun
TITLES = dict.fromkeys(("Mr", "Sir", "Lord", "Uncle", "Captain", "Colonel", "Dr"), "he")
TITLES |= dict.fromkeys(("Mrs", "Miss", "Lady", "Aunt", "Madame"), "she")
PRONOUNS = dict.fromkeys(("he", "him", "his", "himself"), "he") | dict.fromkeys(("she", "her", "herself"), "she")
FORMS = {"he": re.compile(r"\b[Hh](?:e|im|is)\b"), "she": re.compile(r"\b(?:[Ss]he|[Hh]er)\b")}
SELF = re.compile(r"\b(?:I|[Mm]y|me|myself)\b")
SOMEONE = re.compile(rf"{SELF.pattern}|\b(?:[Hh](?:e|is|er|im|imself|erself)|[Ss]he)\b|{NAME.pattern}")
NEXT_PRONOUN = re.compile(r" (?!and )[a-z ,]{0,70}?\b(he|his|himself|she|her|herself)\b")
# In "Nora watched her go" there are two women.
ANOTHER = {
    "he": re.compile(r"^[^.;]*\bhim\b"),
    "she": re.compile(r"^[^.;]*\bher(?:[,.;]| (?:an?|the|to|and|in|with|that|as|go)\b)"),
}
OWNS = re.compile(r"['’]s (?!(?:[a-z]+ )?(?:heart|mind|thoughts|feelings|spirits|voice)\b)")
NEW_SUBJECT = re.compile(r"\b(?:The|An?|His|Her|This|That) ([a-z]+(?: [a-z]+)?)")
SPEECH = re.compile(r"""\n[“"‘']""")


class Mention(NamedTuple):
    who: str  # a name, "I", "he" or "she"
    span: Span


def mentions(book: Book, chapter: int, span: Span, quote: Span) -> list[Mention]:
    """Each place where the narration around `quote` mentions someone."""
    people, telling, found = cast_lately(book, chapter), telling_of(book, chapter), []
    for match in SOMEONE.finditer(book.text, span.start, span.end):
        who = "I" if SELF.fullmatch(match[0]) else PRONOUNS.get(match[0].lower()) or bare(match[0])
        known = who and (who in ("I", "he", "she") or who in people or pronoun_of(book, chapter, who))
        if who and known and telling.speech_at(match.start()) == telling.speech_at(quote.start):
            found.append(Mention(who, Span(*match.span())))
    return found


def names_in(found: list[Mention]) -> dict[str, Span]:
    """Where each name first comes, in order."""
    names: dict[str, Span] = {}
    for who, span in found:
        if who not in ("I", "he", "she"):
            names.setdefault(who, span)
    return names


def share(book: Book, chapter: int, found: list[Mention], name: str) -> int:
    """How many of the mentions can only be of `name`."""
    times, pronoun = Counter(who for who, _ in found), pronoun_of(book, chapter, name)
    others = names_in(found).keys() - {name}
    rival = any(pronoun_of(book, chapter, other) in (pronoun, None) for other in others)
    return times[name] + (times[pronoun] if pronoun and not rival else 0)


def antecedent(book: Book, chapter: int, pronoun: Span) -> tuple[str, Span] | None:
    """The last person named before `pronoun`, if the narration around it offers no one else of that sex."""
    text, wanted = book.text, PRONOUNS[pronoun.of(book.text).lower()]
    start = max(pronoun.start - NEAR, book.chapters[chapter - 1].span.start)
    telling = telling_of(book, chapter)
    names = (match for match in NAME.finditer(text, start, pronoun.start) if telling.speech_at(match.start()) is None)
    named = [(bare(match[0]) or "", match) for match in names if _may_be(book, chapter, match, wanted)]
    if not named:
        return None
    name, match = named[-1]
    between = text[match.end() : pronoun.start]
    if ANOTHER[wanted].search(between) or between.count("\n") > 2 or ("\n" in between and SPEECH.search(between)):
        return None
    paragraph = max(start, text.rfind("\n", 0, match.start()))
    rival = any(other != name and at.start() >= paragraph for other, at in named)
    rival |= any(_is_rival(subject[1], wanted) for subject in NEW_SUBJECT.finditer(between))
    if rival or not listed(wanted).isdisjoint(WORD.findall(text, match.start(), pronoun.start)):
        return None
    # In "She thought of Nora", Nora is someone else.
    other = FORMS[wanted].search(text, paragraph, next(at.start() for _, at in named if at.start() >= paragraph))
    # A pronoun seldom goes back to one of a pair, or to an aside.
    aside = between.startswith(" and ") or is_aside(text, Span(*match.span()))
    sure = not other and not aside and pronoun_of(book, chapter, name) == wanted
    return (name, Span(*match.span())) if sure else None


def is_aside(text: str, name: Span) -> bool:
    """Whether a name only says whose a thing is, as in "Nora’s shop" but not in "Nora’s heart"."""
    return bool(OWNS.match(text, name.end))


def strangers(book: Book, chapter: int, span: Span) -> int:
    """How many of "he" and "she" come before anyone that they could stand for."""
    text, count = book.text, 0
    for wanted, pattern in FORMS.items():
        if pronoun := pattern.search(text, span.start, span.end):
            nouns = WORD.findall(text, span.start, pronoun.start())
            names = NAME.finditer(text, span.start, pronoun.start())
            count += listed(wanted).isdisjoint(nouns) and not any(_may_be(book, chapter, n, wanted) for n in names)
    return count


def _is_rival(words: str, wanted: str) -> bool:
    """Whether the words that start a sentence bring in someone else who could be "he", or "she"."""
    other_sex = listed("she" if wanted == "he" else "he")
    return any(sort_of(word) == "person" and word not in other_sex for word in words.split())


def _may_be(book: Book, chapter: int, match: re.Match[str], wanted: str) -> bool:
    name = bare(match[0])
    if not name or not (name in cast_lately(book, chapter) or is_name(book.text, match)):
        return False
    return pronoun_of(book, chapter, name) in (wanted, None)


@remembered(5_000)
def pronoun_of(book: Book, chapter: int, name: str) -> str | None:
    if titled := TITLES.get(name.split()[0].rstrip(".")):
        return titled
    end = book.chapters[chapter - 1].span.end
    uses = book.text[max(end - EVIDENCE, 0) : end].split(name)[-30:]
    votes = Counter(PRONOUNS[found[1]] for after in uses if (found := NEXT_PRONOUN.match(after)))
    return next((pronoun for pronoun, times in votes.items() if times >= max(2, 0.65 * votes.total())), None)
