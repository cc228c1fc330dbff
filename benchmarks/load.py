"""Turns and questions under load. The load comes from this process, so it shares the machine with the server."""

import asyncio
import itertools
import random
import statistics
import time
from collections.abc import Callable
from typing import Any

from benchmarks.client import connected, read_in, serving
from benchmarks.plan import REPLIES, Plan
from benchmarks.tables import show

READERS = 50
PAUSE = 0.5  # the mean seconds before a reader answers
CONNECTIONS = 8  # for requests a second
MEANWHILE = "books/dubliners.txt"
names = itertools.count()


def report(plan: Plan) -> None:
    with serving(plan.scratch) as port:
        book = asyncio.run(read_in(port, plan.novel))
        heads = [f"{READERS} readers", "turns a second", "a turn: p50 / p95 / p99, ms", "opening a visit"]
        show(heads, asyncio.run(crowds(port, book, plan)))
        rates = asyncio.run(request_rates(port, book, plan.seconds / 2))
        show([f"ten questions on {plan.novel.name}", "requests a second"], ((k, f"{v:,.0f}") for k, v in rates.items()))


async def crowds(port: int, book: dict[str, Any], plan: Plan) -> list[list[str]]:
    calm = await talk(port, book, PAUSE, after(plan.seconds))
    reading = asyncio.create_task(read_in(port, plan.data / MEANWHILE))
    busy = await talk(port, book, PAUSE, reading.done)
    await reading
    return [
        [f"each answers in {PAUSE:g} s", *calm],
        ["the same, while a novel is read in", *busy],
        ["each answers at once", *await talk(port, book, 0, after(plan.seconds))],
    ]


async def talk(port: int, book: dict[str, Any], pause: float, over: Callable[[], bool]) -> list[str]:
    """Readers at different places each answer after `pause` seconds on average, and start afresh when a visit ends."""
    turns: list[float] = []
    openings: list[float] = []

    async def reader(number: int) -> None:
        chance = random.Random(number)
        async with connected(port) as client:
            talking = None
            while not over():
                await asyncio.sleep(chance.uniform(0, 2 * pause))
                if talking is None or talking["turn"]["done"]:
                    place = {"reader": str(next(names)), "through": chance.randint(1, book["chapters"])}
                    talking = await client.post("/discussions", {"book": book["id"]} | place)
                    openings.append(client.took)
                else:
                    said = {"after": talking["turn"]["number"], "said": chance.choice(REPLIES)}
                    talking = await client.post(f"/discussions/{talking['id']}/turns", said)
                    turns.append(client.took)

    start = time.monotonic()
    await asyncio.gather(*map(reader, range(READERS)))
    return [f"{len(turns) / (time.monotonic() - start):.0f}", percentiles(turns), percentiles(openings)]


def percentiles(times: list[float]) -> str:
    if len(times) < 2:
        return "too few"
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    return " / ".join(f"{1000 * cuts[percent - 1]:.1f}" for percent in (50, 95, 99))


def after(seconds: float) -> Callable[[], bool]:
    deadline = time.monotonic() + seconds
    return lambda: time.monotonic() > deadline


async def request_rates(port: int, book: dict[str, Any], seconds: float) -> dict[str, float]:
    questions = f"/books/{book['id']}/questions"
    async with connected(port) as client:
        await client.send("GET", questions)
    return {
        "the same request": await rate(port, lambda _: questions, seconds),
        "a new seed each time": await rate(port, lambda n: f"{questions}?seed={n + 1}", seconds),
    }


async def rate(port: int, address: Callable[[int], str], seconds: float) -> float:
    sent, start, over = itertools.count(), time.monotonic(), after(seconds)

    async def caller() -> None:
        async with connected(port) as client:
            while not over():
                await client.send("GET", address(next(sent)))

    await asyncio.gather(*(caller() for _ in range(CONNECTIONS)))
    return next(sent) / (time.monotonic() - start)
