"""Choosing a visit's questions."""

from collections.abc import Callable
from dataclasses import replace

from qgen.discussion.visit import Visit
from qgen.questions.question import Question, QuestionSet, Request


def plan(visit: Visit, asked: frozenset[str], ask: Callable[[Request], QuestionSet]) -> tuple[Question, ...]:
    """Questions not yet `asked`, from the chapters read since the last visit, or from all if those run short."""
    read = tuple(range(1, visit.through + 1))
    fresh = read[visit.last_through or 0 :] or read
    # A new seed brings new wordings, so that each visit does not open with the same one.
    request = Request(
        chapters=fresh,
        n=visit.length,
        seed=visit.number - 1,
        level=visit.level,
        your_turn=visit.your_turn,
        exclude=asked,
    )
    questions = ask(request).questions
    if fresh == read or not visit.falls_short(questions):
        return questions
    return ask(replace(request, chapters=read)).questions
