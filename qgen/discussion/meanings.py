"""Saying what a word means."""

import re
from difflib import get_close_matches

from qgen.questions.glossary import define
from qgen.questions.question import Gloss, Question

CLOSE = 0.8  # how like a word of the passage a misheard one must be
LONGEST_WORD = 40


def word_meant(asked: str, question: Question) -> str | None:
    """The word that the reader asks about. Recognisers mangle rare words: "cadaver us", "weather cock"."""
    if not asked:
        spoken = [gloss.word for gloss in question.glosses if gloss.word.lower() in question.short_passage.lower()]
        return spoken[0] if len(spoken) == 1 else next((g.word for g in glosses_of_quote(question)), None)
    words = {word.replace("-", ""): word for word in re.findall(r"[^\W_]+(?:-[^\W_]+)*", question.passage.lower())}
    close = get_close_matches(asked.replace(" ", "")[:LONGEST_WORD], words, n=1, cutoff=CLOSE)
    return words[close[0]] if close else asked


def glosses_of_quote(question: Question) -> list[Gloss]:
    return [gloss for gloss in question.glosses if gloss.word.lower() in question.quote.lower()]


def meaning_of(word: str, question: Question) -> tuple[str | None, bool]:
    """The meaning, and whether it is known to be the sense that the passage uses."""
    for gloss in question.glosses:
        if gloss.word.lower() == word.lower():
            return gloss.meaning, True
    return define(word), False
