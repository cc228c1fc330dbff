"""How questions refer to the author."""

import re
from functools import lru_cache

from qgen.books.authors import author_pronoun
from qgen.books.book import Book
from qgen.questions.question import Request
from qgen.questions.wordings import message

NO_ONE_PERSON = re.compile(
    r"\b(?:and|anon|anonymous|unknown|various|author|user|admin|the|an?|of)\b(?!\.)|[&;/@]", re.IGNORECASE
)
SURNAME = re.compile(r"(?:\b(?:[Ll]e|[Dd]u|De|de la|[Vv]an|St\.) )?[^\W\d_][\w'’-]*[^\W\d_]$")


def author_slots(book: Book, request: Request) -> dict[str, str]:
    name, pronoun = _known(book.author)
    return {"AUTHOR": name, "HE_SHE": request.pronoun or pronoun or name}


@lru_cache(maxsize=64)
def _known(author: str | None) -> tuple[str, str | None]:
    return surname(author) or message("author"), author_pronoun(author)


def surname(author: str | None) -> str | None:
    """None for several authors, or none."""
    name = re.sub(r"\(.*?\)|\[.*?\]|,? (?:Jr|Sr|Esq|II|III|M\.D|Ph\.?D)\b\.?|,? [\d?]+-[\d?]*", "", author or "").strip(
        " ."
    )
    before, comma, _ = name.partition(",")
    if NO_ONE_PERSON.search(name) or (comma and " " in before):
        return None
    found = SURNAME.search(before.strip())
    return found and (found[0].title() if found[0].isupper() else found[0])
