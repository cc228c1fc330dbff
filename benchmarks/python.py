"""Each feature as a call in a process that has loaded its models. A cold one starts with an empty QGEN_HOME."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.plan import ANSWER, REPLIES, Plan
from benchmarks.tables import Timings, duration, show_by_book
from benchmarks.timing import seconds
from qgen import api
from qgen.discussion import engine
from qgen.discussion.visit import Visit
from qgen.sheets.render import render


def report(plan: Plan) -> None:
    first = seconds(lambda: api.ask(plan.story, cache=False))
    show_by_book(plan.books, partial(features, plan))
    score = partial(api.score, **ANSWER)
    print(f"\nThe first call, which loads the models, takes {duration(first)} on {plan.story.name}.")
    print(f"Scoring an answer takes {duration(seconds(score))} the first time, then {duration(seconds(score, 9))}.")


def features(plan: Plan, path: Path) -> Timings:
    def cold_and_cached(name: str, work: Callable[[], object]) -> Timings:
        os.environ["QGEN_HOME"] = str(plan.new_home())
        return {f"{name}, cold": seconds(work), f"{name}, cached": seconds(work, plan.runs)}

    timings = cold_and_cached("chapters", lambda: api.load_book(path))
    book = api.load_book(path)
    timings |= cold_and_cached("ask on one chapter", lambda: api.ask(path, chapters=[len(book.chapters) // 2 + 1]))
    timings |= cold_and_cached("ask", lambda: api.ask(path))
    questions = api.ask(path)
    state, _ = engine.begin(questions.questions, Visit(title=book.title, through=len(book.chapters)))
    return timings | {
        "ask, another seed": seconds(lambda: api.ask(path, seed=1)),
        "a sheet of those, DOCX": seconds(lambda: render(questions, "docx", guide=True), plan.runs),
        "figures, after ask": seconds(lambda: api.figures(path, 25)),
        "figures, cached": seconds(lambda: api.figures(path, 25), plan.runs),
        "a turn of a discussion": seconds(lambda: engine.respond(state, REPLIES[0]), 9),
    }
