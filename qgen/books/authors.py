"""Authors' names and pronouns."""

from qgen.books.classics import Pronoun, classics


def author_pronoun(author: str | None) -> Pronoun | None:
    """The pronoun of an author on the list of classics. It is never guessed from a first name."""
    return next((classic.pronoun for classic in classics() if classic.author == author), None)
