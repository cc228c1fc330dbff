"""Reading each format of book, and writing each format of sheet, on all three interfaces."""

import asyncio
from collections.abc import Iterator
from pathlib import Path

from benchmarks.client import connected, read_in, serving
from benchmarks.plan import Plan
from benchmarks.tables import duration, show
from benchmarks.timing import qgen, seconds
from qgen import api
from qgen.sheets.formats import FORMATS
from qgen.sheets.render import render

FILES = (
    "frankenstein.txt",
    "frankenstein.htm",
    "sherlock-holmes.epub",
    "pride-and-prejudice.pdf",
    "pride-and-prejudice-chapters-1-7.docx",
)
INTERFACES = ("command", "Python", "HTTP")


def report(plan: Plan) -> None:
    with serving(plan.new_home(), "--no-worker") as port:
        show(["a book, cold", "words", *INTERFACES], inputs(plan, port))
    with serving(plan.scratch) as port:
        show(["ten cached questions as", *INTERFACES], outputs(plan, port))


def inputs(plan: Plan, port: int) -> Iterator[list[str]]:
    asyncio.run(upload_time(port, plan.story))  # the first upload starts a process
    for path in [*(plan.data / "books" / name for name in FILES), in_markdown(plan.novel, plan.scratch)]:
        words = api.load_book(path, cache=False).words
        times = (
            qgen(plan.scratch, "chapters", path),
            seconds(lambda path=path: api.load_book(path, cache=False)),
            asyncio.run(upload_time(port, path)),
        )
        yield [path.name, f"{words:,}", *map(duration, times)]


def outputs(plan: Plan, port: int) -> Iterator[list[str]]:
    book, questions = asyncio.run(read_in(port, plan.story)), api.ask(plan.story)
    qgen(plan.scratch, plan.story)
    for name in FORMATS:
        times = (
            qgen(plan.scratch, plan.story, "--format", name, runs=plan.runs),
            seconds(lambda name=name: render(questions, name), plan.runs),
            asyncio.run(request_time(port, f"/books/{book['id']}/questions?format={name}", plan.runs)),
        )
        yield [name, *map(duration, times)]


def in_markdown(path: Path, folder: Path) -> Path:
    book, target = api.load_book(path, cache=False), folder / f"{path.stem}.md"
    chapters = (f"## {chapter.title}\n\n{chapter.span.of(book.text)}\n\n" for chapter in book.chapters)
    target.write_text("".join(chapters), encoding="utf-8")
    return target


async def upload_time(port: int, path: Path) -> float:
    async with connected(port) as client:
        await client.upload(path)
        return client.took


async def request_time(port: int, path: str, runs: int) -> float:
    async with connected(port) as client:
        return await client.time(path, runs)
