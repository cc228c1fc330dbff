"""Whole processes side by side. The quick ones take turns, so that all meet the same machine, and give their median."""

import asyncio
import statistics
import sys
from collections.abc import Iterator, Sequence

from benchmarks.client import read_in, serving
from benchmarks.command import one_chapter
from benchmarks.load import request_rates
from benchmarks.plan import Plan
from benchmarks.tables import duration, show
from benchmarks.timing import QGEN, Cost, process

SPACY = """
import sys, spacy
nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])
paragraphs = open(sys.argv[1], encoding="utf-8").read().split("\\n\\n")
print(sum(len(doc) for doc in nlp.pipe(" ".join(paragraph.split()) for paragraph in paragraphs)))
"""
RECIPE = (sys.executable, "-m", "benchmarks.recipe")
Calls = dict[str, Sequence[object]]


def report(plan: Plan) -> None:
    show(["", "qgen", "beside", "ratio", "target", "met"], rows(plan, measure(plan)))


def measure(plan: Plan) -> dict[str, Cost]:
    quick: Calls = {
        "novel": [QGEN, plan.novel],
        "cached": [QGEN, plan.novel],
        "story": [QGEN, plan.story],
        "chapter": [QGEN, plan.epic, *one_chapter(plan.epic)],
        "help": [QGEN, "--help"],
        "bare": [sys.executable, "-c", "pass"],
    }
    slow: Calls = {
        "epic": [QGEN, plan.epic],
        "recipe": [*RECIPE, plan.novel],
        "parsing": [*RECIPE, plan.novel, "--parse-only"],
    }
    if plan.spacy:
        quick["spaCy, novel"] = [plan.spacy, "-c", SPACY, plan.novel]
        slow["spaCy, epic"] = [plan.spacy, "-c", SPACY, plan.epic]
    return medians(quick, plan, plan.runs) | medians(slow, plan, 1)


def medians(calls: Calls, plan: Plan, runs: int) -> dict[str, Cost]:
    costs: dict[str, list[Cost]] = {name: [] for name in calls}
    for _ in range(runs):
        for name, call in calls.items():
            if name != "cached":
                home = plan.new_home()
            costs[name].append(process(call, home))
    return {name: Cost(*map(statistics.median, zip(*each, strict=True))) for name, each in costs.items()}


def rows(plan: Plan, costs: dict[str, Cost]) -> Iterator[list[str]]:
    novel, epic = plan.novel.name, plan.epic.name
    ratios = (
        (f"{novel}, cold", "novel", "spaCy", "spaCy, novel", 0.5),
        ("the same", "novel", "the paper's recipe", "recipe", 0.1),
        ("the same", "novel", "the recipe's parsing alone", "parsing", None),
        (f"{epic}, cold", "epic", "spaCy", "spaCy, epic", 0.25),
        ("its middle chapter, cold", "chapter", plan.story.name, "story", 1.2),
        (f"{novel}, cached", "cached", "a bare interpreter", "bare", 15),
        ("`qgen --help`", "help", "a bare interpreter", "bare", 10),
    )
    for name, ours, rival, theirs, most in ratios:
        if theirs not in costs:
            yield [name, duration(costs[ours].seconds), f"{rival}: needs --spacy", "", f"≤ {most}", ""]
            continue
        ratio = costs[ours].seconds / costs[theirs].seconds
        target = [f"≤ {most}", verdict(ratio <= most)] if most else ["", ""]
        yield [
            name,
            duration(costs[ours].seconds),
            f"{rival}: {duration(costs[theirs].seconds)}",
            f"{ratio:.2f}",
            *target,
        ]
    for name, megabytes in ((novel, costs["novel"].megabytes), (epic, costs["epic"].megabytes)):
        yield [f"{name}, peak memory", f"{megabytes:.0f} MB", "", "", "≤ 1,000 MB", verdict(megabytes <= 1000)]
    with serving(plan.scratch) as port:
        rates = asyncio.run(request_rates(port, asyncio.run(read_in(port, plan.novel)), plan.seconds / 2))
    for name, rate in rates.items():
        yield [f"questions over HTTP, {name}", f"{rate:,.0f} a second", "", "", "≥ 500", verdict(rate >= 500)]


def verdict(met: bool) -> str:
    return "yes" if met else "no"
