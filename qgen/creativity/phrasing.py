"""What a model reads of an answer: its own words, said once, in a sentence frame."""

import re
import unicodedata
from functools import lru_cache

from qgen.creativity.answers import Answer, Flag

WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
PLAIN = str.maketrans("“”‘’", "\"\"''", "\u00ad\u200b\u200c\u200d\u2060\ufeff")
COPULAS = frozenset({"is", "are", "was", "were"})
# With a prompt's own words, these make up a restated stem: "Sitting through that class was".
STEM_WORDS = frozenset(
    WORD.findall("the a an my our that this it in to through sitting watching eating drinking living")
)
FUNCTION_WORDS = (COPULAS | STEM_WORDS).union(
    WORD.findall(
        "about all also am and as at be been being but by can could did do does ever for from had has have he her his"
        " how i if it's its just like me more most much of on one or own quite really she so some such super than"
        " their them then there these they those too us very we what when where which who why will with would you"
        " you've your"
    )
)
INSTRUCTIONS = FUNCTION_WORDS.union(
    WORD.findall(
        "think describe write make imagine complete finish compare creative metaphor simile image sentence words turn"
    )
)
MOST_KEYWORDS = 8
MOST_WORDS = 400  # more than any model reads
LONGEST_REPEAT = 40  # words


def plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).translate(PLAIN).split())


def words(text: str) -> list[str]:
    return WORD.findall(text.lower())


@lru_cache(1024)
def topic(prompt: str) -> str:
    """A prompt as the thing to be described: "The tall tree is…" gives "The tall tree"."""
    return re.sub(r"(?i) (?:is|are|was|were)(?: like)?$", "", plain(prompt).rstrip(" ._:"))


@lru_cache(1024)
def vocabulary(prompt: str) -> frozenset[str]:
    return frozenset(words(plain(prompt)))


@lru_cache(1024)
def keywords(prompt: str) -> str:
    """The gist of a prompt, however it is worded."""
    kept = dict.fromkeys(word for word in words(topic(prompt)) if word not in INSTRUCTIONS)
    return " ".join(list(kept)[:MOST_KEYWORDS])


def own_words(answer: Answer) -> str:
    """The response less what only makes it longer: a restated stem, repeats, and marks around it."""
    tokens = said_once(plain(answer.response).split()[:MOST_WORDS])
    given, start = vocabulary(answer.prompt), 0
    for at, token in enumerate(tokens[:-1]):
        word = bare(token)
        if word in COPULAS:
            start = at + 1
        elif word not in given and word not in STEM_WORDS:
            break
    return " ".join(tokens[start:]).strip(" .!,;:\"'*_-–—")


def bare(token: str) -> str:
    return token.lower().strip(".,;:!?\"'()")


def said_once(tokens: list[str]) -> list[str]:
    """`tokens` without any run that repeats the run just before it."""
    kept: list[str] = []
    seen: list[str] = []
    for token in tokens:
        word = bare(token)
        kept.append(token)
        seen.append(word)
        for size in range(1, min(len(seen) // 2, LONGEST_REPEAT) + 1):
            if seen[-size - 1] == word and seen[-size:] == seen[-2 * size : -size]:
                del kept[-size:], seen[-size:]
                break
    return kept


def framed(frame: str, prompt: str, own: str) -> str:
    return frame.format(prompt=topic(prompt), keywords=keywords(prompt), response=own or "?")


def plain_fault(answer: Answer) -> Flag | None:
    """What is wrong with an answer, as far as can be told without a model."""
    said, given = set(words(plain(answer.response))), vocabulary(answer.prompt)
    if not said:
        return "blank"
    if all(word.isdigit() for word in said):
        return "off_task"
    content = {word.removesuffix("s") for word in said - FUNCTION_WORDS}
    if content and content <= {word.removesuffix("s") for word in given}:
        return "repeats_prompt"
    return None
