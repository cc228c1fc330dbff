"""Finding the follow-ups that a reply has already answered."""

import re

from qgen.discussion.echo import names_a_thing
from qgen.discussion.wording import wording
from qgen.discussion.words import content, normalise, phrase
from qgen.questions.question import Question

_SIGNS = {step: phrase(pattern) for step, pattern in wording("hearing")["steps"].items()}
LEAST_NEW_WORDS = 2  # a reply that only repeats the passage has answered nothing


def answered(question: Question, words: str) -> set[int]:
    """The positions of those follow-ups, given a normalised reply."""
    said = set(content(words))
    new = said - set(normalise(question.sentence).split())
    if len(new) < LEAST_NEW_WORDS:
        return set()
    steps = {step for step, sign in _SIGNS.items() if sign.search(words)}
    if _mentions(said, question.vehicle) and any(map(names_a_thing, new)):
        steps.add("picture")
    if _mentions(said, question.topic) and len(new) > LEAST_NEW_WORDS:
        steps.add("carry")
    if question.vehicle is None:  # a story question has no image to picture or to carry over
        steps -= {"picture", "carry"}
    follow_ups = enumerate(zip(question.follow_ups, question.follow_up_steps, strict=False))
    return {at for at, (text, step) in follow_ups if step in steps and _touches_its_words(text, question, said)}


def _mentions(said: set[str], words: str | None) -> bool:
    return any({word, f"{word}s", word.removesuffix("s")} & said for word in content(normalise(words or "")))


def _touches_its_words(follow_up: str, question: Question, said: set[str]) -> bool:
    """A follow-up that quotes a detail beyond the image is open until the reader has spoken of that detail."""
    image = set(content(normalise(question.vehicle or "")))
    details = [quoted for quoted in re.findall("“([^”]*)”", follow_up) if not _mentions(image, quoted)]
    return all(_mentions(said, detail) for detail in details)
