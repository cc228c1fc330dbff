"""Who the characters are, from the way that names are used."""

import re
from collections import Counter

from qgen.books.book import Book
from qgen.questions.lexicon import listed
from qgen.questions.memory import once_a_chapter, remembered

TITLE = r"(?:Mrs?|Dr|St|M|Mme|Mlle|Capt|Col)\.? "
CAPITALISED = r"[A-ZÀ-Þ](?:['’][A-Z]|a?c[A-Z])?[a-zß-ž]+(?:-[A-Z][a-z]+)?"
NAMED = rf"(?:{TITLE})?{CAPITALISED}(?: (?:(?:de|van|von|St\.) )?{CAPITALISED}){{0,2}}"
NAME = re.compile(NAMED)
RANKS = ("Sir", "Lord", "Madam")  # no name alone, but part of one that follows
# It starts with a space, for which the search is quick.
ACTS = re.compile(r" (?:said|asked|cried|replied|answered|thought|felt|knew|smiled|laughed|spoke|looked|sat|saw)\b")
LAST_SCENE = 2_000  # characters
LATELY = 3  # chapters
ENDS_IN_NAME = re.compile(rf"{NAMED}$")


def is_name(text: str, match: re.Match[str]) -> bool:
    """Whether capitalised words are someone's name, as far as can be told without a parse."""
    first = match[0].split()[0].lower()
    if first in listed("not_names"):
        return " " in match[0]
    before = text[max(match.start() - 12, 0) : match.start()]
    if re.search(r"\b(?:in|at|into|near) $", before):
        return False
    if re.search(r"[a-z,;] $", before) or " " in match[0]:
        return True
    # At the start of a sentence any word has a capital, but a name has one in the middle of sentences too.
    earlier = text[max(match.start() - 30_000, 0) : match.start()]
    return f" {first} " not in earlier and any(f"{letter} {match[0]}" in earlier for letter in "dehnost,")


def bare(name: str) -> str | None:
    """A run of capitalised words, less any that only starts its sentence: "But Lucy" is Lucy."""
    words = name.split()
    while words and words[0].lower() in listed("not_names") and not (words[0] in RANKS and words[1:]):
        del words[0]
    return " ".join(words) or None


@remembered(64)
def cast(book: Book, through: int, since: int = 1) -> Counter[str]:
    """How often each named person speaks, thinks or looks, up to the end of a chapter."""
    total: Counter[str] = Counter()
    for chapter in range(max(since, 1), through + 1):
        total.update(_chapter_cast(book, chapter))
    return total


def cast_lately(book: Book, chapter: int) -> Counter[str]:
    return cast(book, chapter, chapter - LATELY + 1)


def leads(book: Book, through: int, lately: bool) -> dict[str, str]:
    """HERO, who has the largest part of those in the last scene, and OTHER. Neither is given unless it is plain."""
    people = cast_lately(book, through) if lately else cast(book, through)
    text, end = book.text, book.chapters[through - 1].span.end
    most, least = max(people.values(), default=0), max(4, people.total() / 12)
    names = [name for name, times in people.most_common(4) if times >= max(least, 0.4 * most)]
    names = [name for name in names if text.find(name, max(end - LAST_SCENE, 0), end) >= 0]
    if not names or people[names[0]] < 0.7 * most:
        return {}

    def paired(one: str, other: str) -> bool:
        """Which shows that they are not two names for one person."""
        return any(text.find(f"{a} and {b}", 0, end) >= 0 for a, b in ((one, other), (other, one)))

    others = [name for name in names[1:2] if paired(names[0], name)]
    return dict(zip(("HERO", "OTHER"), names[:1] + others, strict=False))


@once_a_chapter
def _chapter_cast(book: Book, chapter: int) -> Counter[str]:
    text, span = book.text, book.chapters[chapter - 1].span
    names: Counter[str] = Counter()
    for verb in ACTS.finditer(text, span.start, span.end):
        found = ENDS_IN_NAME.search(text, max(verb.start() - 32, span.start), verb.start())
        if found is None and text[verb.start() - 1] in "”\"’'":
            found = NAME.match(text, verb.end() + 1, span.end)
        if found and (name := bare(found[0])):
            names[name] += 1
    return names
