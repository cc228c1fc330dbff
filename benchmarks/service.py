"""Each feature as one request to an idle server. The books stay in the plan's scratch folder for later sections."""

import asyncio
from pathlib import Path
from time import perf_counter

from benchmarks.client import connected, serving
from benchmarks.plan import ANSWER, REPLIES, VISIT, Plan
from benchmarks.tables import Timings, duration, show_by_book


def report(plan: Plan) -> None:
    with serving(plan.scratch) as port:
        show_by_book(plan.books, lambda book: asyncio.run(features(port, book, plan.runs)))
        print(f"\n{plan.story.name} comes first, so its figures include the server's loading of code and models.")
        asyncio.run(scoring(port))


async def features(port: int, path: Path, runs: int) -> Timings:
    async with connected(port) as client:
        start = perf_counter()
        book = await client.upload(path)
        timings = {"upload": client.took}
        await client.when_ready(book)
        at = f"/books/{book['id']}"
        timings |= {
            "upload, until ready": perf_counter() - start,
            "ask, the first time": await client.time(f"{at}/questions"),
            "ask, repeated": await client.time(f"{at}/questions", runs),
            "ask, another seed": await client.time(f"{at}/questions?seed=1"),
            "a sheet of those, DOCX": await client.time(f"{at}/questions?format=docx&guide=true", runs),
            "ask on one chapter": await client.time(f"{at}/questions?chapters={book['chapters'] // 2 + 1}"),
            "chapters": await client.time(f"{at}/chapters", runs),
            "figures": await client.time(f"{at}/figures?n=25", runs),
        }
        await client.post(f"{at}/sheets", {})
        timings["saving a sheet"] = client.took
        place = {"reader": path.name, "through": min(VISIT, book["chapters"])}
        talk = await client.post("/discussions", {"book": book["id"]} | place)
        timings[f"discuss {VISIT} chapters"] = client.took
        await client.post(f"/discussions/{talk['id']}/turns", {"after": 1, "said": REPLIES[0]})
        return timings | {"a turn of a discussion": client.took}


async def scoring(port: int) -> None:
    async with connected(port) as client:
        await client.post("/scores", {"answers": [ANSWER]})
        first = client.took
        await client.post("/scores", {"answers": [ANSWER]})
        print(f"Scoring an answer takes {duration(first)} the first time, then {duration(client.took)}.")
