"""Authors' pronouns."""

from qgen.books.book import Pronoun
from qgen.books.classics import classics, folded_words


def author_pronoun(author: str | None) -> Pronoun | None:
    """The pronoun of an author on the list of classics. It is never guessed from a first name."""
    name = folded_words(author or "")
    return next((classic.pronoun for classic in classics() if is_same(name, folded_words(classic.author))), None)


def is_same(one: list[str], other: list[str]) -> bool:
    """Whether two names differ only in middle names left out or in given names cut to initials."""
    shorter, longer = sorted((one, other), key=len)
    if len(shorter) < 2 or shorter[-1] != longer[-1] or not abbreviates(shorter[0], longer[0]):
        return False
    # One initial and a surname could be anybody.
    if len(shorter) == 2 and shorter[0] != longer[0]:
        return False
    middle = iter(longer[1:-1])
    return all(any(abbreviates(name, candidate) for candidate in middle) for name in shorter[1:-1])


def abbreviates(one: str, other: str) -> bool:
    return one == other or one == other[0] or other == one[0]
