"""Tells whom a stretch of narration is about, and whom "he" or "she" stands for where it can be no one else."""

import re
from collections import Counter
from typing import NamedTuple

from qgen.books.book import Book, Span
from qgen.questions.cast import EVIDENCE, NAME, bare, cast_lately, is_name
from qgen.questions.glossary import sort_of
from qgen.questions.lexicon import is_listed, listed
from qgen.questions.memory import remembered
from qgen.questions.quoting import WORD
from qgen.questions.speech import SAYS, Telling, paragraph_of, telling_of

NEAR = 450  # characters from a name to its pronoun
COMPANY = 1_800  # characters in which to see who else is in a scene
TITLES = dict.fromkeys(("Mr", "Sir", "Lord", "Uncle", "Captain", "Colonel", "Dr"), "he")
TITLES |= dict.fromkeys(("Mrs", "Miss", "Lady", "Aunt", "Madame"), "she")
PRONOUNS = dict.fromkeys(("he", "him", "his", "himself"), "he") | dict.fromkeys(("she", "her", "herself"), "she")
FORMS = {"he": re.compile(r"\b[Hh](?:e|im|is)\b"), "she": re.compile(r"\b(?:[Ss]he|[Hh]er)\b")}
SELF = re.compile(r"\b(?:I|[Mm]y|me|myself)\b")
SOMEONE = re.compile(rf"{SELF.pattern}|\b(?:[Hh](?:e|is|er|im|imself|erself)|[Ss]he)\b|{NAME.pattern}")
NEXT_PRONOUN = re.compile(
    r",? (?!and )[a-z ,]{0,70}?(?:\b|\. )(he|his|himself|she|her(?= (?!an?\b|the\b|to\b|and\b))|herself|He|She)\b"
)
# In "Nora watched her go" there are two women.
ANOTHER = {
    "he": re.compile(r"^[^.;]*\bhim\b"),
    "she": re.compile(r"^[^.;]*\bher(?:[,.;]| (?:an?|the|to|and|in|with|that|as|go)\b)"),
}
OWNS = re.compile(r"['’]s (?!(?:[a-z]+ )?(?:heart|mind|thoughts|feelings|spirits|voice)\b)")
NEW_SUBJECT = re.compile(r"\b(?:The|An?|His|Her|This|That) ([a-z]+(?: [a-z]+)?)")
DESCRIBED = re.compile(
    r"\b(?:[Tt]he|[Aa]n?|[Hh]is|[Hh]er|[Mm]y|[Oo]ur|[Tt]heir|[Tt]his) "
    r"(?:(?:old|young|little|poor|good|\w+(?:ate|ous|ful|ly)|\w+(?= (?:wo)?man\b)) )?[a-z]+"
)
ACTING = re.compile(
    r",? (?:(?:\w+ly|now|then|still|h\w+self|however),? )*(?:[a-z]+ed|was|had|[a-z]+ought"
    r"|said|says|sat|saw|stood|spoke|shook|took|rose|came|went|gave|made|drew|felt"
    r"|began|put|shut|set|let|got|ran|held|kept|knew|met|threw|lay|leant|bent|broke|read|left|found|heard|did|could|would)\b"
)
TAKES_OBJECT = re.compile(
    r"\b(?:to|at|of|with|for|on|upon|from|by|towards?|about|than|like|[a-z]+ed|[a-z]+ing|saw|told) $"
)
TAGGED = re.compile(rf"[”\"’'] {SAYS} $")
STOP = re.compile(r"[.!?]")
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


def speaker_behind(book: Book, chapter: int, pronoun: Span) -> tuple[str, Span] | None:
    """Who the "he" or "she" of a speech tag is: the last of that sex to act, if there is no rival."""
    text, wanted = book.text, PRONOUNS[pronoun.of(book.text).lower()]
    telling, own = telling_of(book, chapter), paragraph_of(text, pronoun)
    start = max(pronoun.start - COMPANY, book.chapters[chapter - 1].span.start)
    names = (match for match in NAME.finditer(text, start, pronoun.start) if telling.speech_at(match.start()) is None)
    named = [match for match in names if _may_be(book, chapter, match, wanted) and _is_someone(book, chapter, match)]
    last = next((match for match in reversed(named) if acts(text, Span(*match.span()))), None)
    if last is None:
        return None
    name, home = bare(last[0]) or "", paragraph_of(text, Span(*last.span()))
    breaks = text.count("\n\n", home.start, own.start)
    uses = re.compile(name.split()[-1]).finditer(text, own.start, own.end)
    # A new paragraph of speech is someone else's, and no speaker calls out their own name.
    if (breaks == 1 and telling.has_speech(home)) or any(telling.speech_at(use.start()) is not None for use in uses):
        return None
    if pronoun_of(book, chapter, name) != wanted or (breaks > 1 and _is_dialogue(text, telling, own, wanted)):
        return None
    # Only close to the name can the rest of the scene be left out of account.
    since = max(home.start, start) if breaks < 2 else start
    others = [match for match in named if match.start() >= since and not _is_same(name, bare(match[0]) or "")]
    if any(breaks or not OWNS.match(text, other.end()) for other in others):
        return None
    for other in DESCRIBED.finditer(text, since, own.end):
        told = telling.speech_at(other.start()) is None and not OWNS.match(text, other.end())
        if told and _is_rival(other[0], wanted) and (acts(text, Span(*other.span())) or breaks):
            return None
    # In "She forgot, and Nora thought", there are two women.
    earlier = FORMS[wanted].finditer(text, max(home.start, start), last.start())
    if any(telling.speech_at(at.start()) is None and not STOP.search(text, at.end(), last.start()) for at in earlier):
        return None
    if ANOTHER[wanted].search(text[last.end() : min(home.end, pronoun.start)]):
        return None
    titled = text.endswith(("the ", "The "), 0, last.start()) or last[0].startswith("The ")
    return f"the {name}" if titled else name, Span(*last.span())


def _is_dialogue(text: str, telling: Telling, own: Span, wanted: str) -> bool:
    """Whether the turn just before a tag's was also that of a "he", or a "she", so that there may be two."""
    before = paragraph_of(text, Span(own.start - 3, own.start - 3))
    subjects = re.compile(rf"\b{wanted}\b", re.IGNORECASE).finditer(text, before.start, before.end)
    return telling.has_speech(before) and any(telling.speech_at(subject.start()) is None for subject in subjects)


def acts(text: str, who: Span) -> bool:
    """Whether a name or a description is the subject of a verb."""
    start = max(who.start - 20, 0)
    subject = ACTING.match(text, who.end) and not TAKES_OBJECT.search(text, start, who.start)
    return bool(subject or TAGGED.search(text, start, who.start))


def _is_someone(book: Book, chapter: int, match: re.Match[str]) -> bool:
    name = bare(match[0]) or ""
    known = name in cast_lately(book, chapter) or pronoun_of(book, chapter, name)
    return bool(known) or acts(book.text, Span(*match.span()))


def _is_same(name: str, other: str) -> bool:
    """Whether one name is short for the other."""
    return name.endswith(other) or other.endswith(name)


def is_person(noun: str) -> bool:
    return is_listed(noun, "people") or sort_of(noun) == "person"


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


def nameless(book: Book, chapter: int, span: Span) -> int:
    """How many of "he" and "she" are used in `span` though it names no one who could be meant."""
    names = list(NAME.finditer(book.text, span.start, span.end))
    return sum(
        not any(_may_be(book, chapter, name, wanted) and _is_someone(book, chapter, name) for name in names)
        for wanted, pattern in FORMS.items()
        if pattern.search(book.text, span.start, span.end)
    )


def names_anyone(book: Book, chapter: int, span: Span) -> bool:
    names = NAME.finditer(book.text, span.start, span.end)
    return any(bare(name[0]) and _is_someone(book, chapter, name) for name in names)


def _is_rival(words: str, wanted: str) -> bool:
    """Whether the words that start a sentence bring in someone else who could be "he", or "she"."""
    other_sex = listed("she" if wanted == "he" else "he") - listed(wanted)
    return any(
        (word in listed(wanted) or sort_of(word) == "person") and word not in other_sex for word in words.split()
    )


def _may_be(book: Book, chapter: int, match: re.Match[str], wanted: str) -> bool:
    name = bare(match[0])
    titled = name and name.split()[0].rstrip(".") in TITLES
    if not name or not (titled or name in cast_lately(book, chapter) or is_name(book.text, match)):
        return False
    return pronoun_of(book, chapter, name) in (wanted, None)


@remembered(5_000)
def pronoun_of(book: Book, chapter: int, name: str) -> str | None:
    if titled := TITLES.get(name.split()[0].rstrip(".")):
        return titled
    end = book.chapters[chapter - 1].span.end
    pieces = book.text[max(end - EVIDENCE, 0) : end].split(name)[-41:]
    votes = Counter(PRONOUNS[found[1].lower()] for after in pieces[1:] if (found := NEXT_PRONOUN.match(after)))
    # "Mr. Pell" shows who "Pell" is, for a woman is not called by her surname alone.
    votes["he"] += 2 * any(before.endswith(("Mr. ", "Mr ", "Sir ")) for before in pieces[:-1])
    return next((pronoun for pronoun, times in votes.items() if times >= max(2, 0.65 * votes.total())), None)
