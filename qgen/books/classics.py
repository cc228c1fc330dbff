"""The list of classics that ships with qgen."""

import csv
import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from qgen.books.book import Pronoun


@dataclass(frozen=True, slots=True)
class Classic:
    id: int  # on Project Gutenberg
    title: str
    author: str
    pronoun: Pronoun


@cache
def classics() -> tuple[Classic, ...]:
    rows = csv.DictReader(files("qgen.corpora").joinpath("classics.csv").read_text("utf-8").splitlines())
    return tuple(
        Classic(int(row["id"]), row["title"], row["author"], "she" if row["pronoun"] == "she" else "he") for row in rows
    )


def folded_words(text: str) -> list[str]:
    """The words of a name or title, without case, accents or apostrophes."""
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text.casefold())))
