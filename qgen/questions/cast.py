"""Who the characters are, from the way that names are used."""

import re
from collections import Counter

from qgen.books.book import Book, Span
from qgen.questions.lexicon import listed
from qgen.questions.memory import once_a_chapter, remembered

TITLE = r"(?:Mrs?|Dr|St|M|Mme|Mlle|Capt|Col)\.? "
CAPITALISED = r"[A-ZÀ-Þ](?:['’][A-Z]|a?c[A-Z])?[a-zß-ž]+(?:-[A-Z][a-z]+)?"
NAMED = rf"(?:{TITLE})?{CAPITALISED}(?: (?!Mrs?\b|Dr\.)(?:(?:de|van|von|St\.) )?{CAPITALISED}){{0,2}}"
NAME = re.compile(NAMED)
RANKS = ("Sir", "Lord", "Madam")  # no name alone, but part of one that follows
# It starts with a space, for which the search is quick.
ACTS = re.compile(r" (?:said|asked|cried|replied|answered|thought|felt|knew|smiled|laughed|spoke|looked|sat|saw)\b")
LAST_LINES = 550  # characters
EVIDENCE = 80_000  # characters in which to see how a name is used
LATELY = 3  # chapters
AHEAD = 1.3  # how much larger the lead's part is than the next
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
    return " ".join(words) if words and not re.fullmatch(TITLE, f"{words[-1]} ") else None


@remembered(1_000)
def is_place_or_group(book: Book, chapter: int, name: str) -> bool:
    """A town or a people may be said to think or look, but its name also comes after "in" or "the"."""
    end = book.chapters[chapter - 1].span.end
    lately = book.text[max(end - EVIDENCE, 0) : end]
    return lately.count(f" in {name} ") + lately.count(f" the {name} ") > max(1, lately.count(name) / 8)


@remembered(64)
def cast(book: Book, through: int, since: int = 1) -> Counter[str]:
    """How often each named person speaks, thinks or looks, up to the end of a chapter."""
    total: Counter[str] = Counter()
    for chapter in range(max(since, 1), through + 1):
        total.update(_chapter_cast(book, chapter))
    return total


def cast_lately(book: Book, chapter: int) -> Counter[str]:
    return cast(book, chapter, chapter - LATELY + 1)


def lead(book: Book, through: int) -> tuple[str, Span] | None:
    """Whoever has by far the largest part, and where the chapter's last lines name them, if they do."""
    people, span = cast(book, through), book.chapters[through - 1].span
    if not people:
        return None
    (name, times), *rivals = people.most_common(2)
    least = max(4, people.total() / 12, *(AHEAD * fewer for _, fewer in rivals))
    at = book.text.rfind(name, max(span.end - LAST_LINES, span.start), span.end)
    if times < least or at < 0 or is_place_or_group(book, through, name):
        return None
    return name, Span(at, at + len(name))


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
