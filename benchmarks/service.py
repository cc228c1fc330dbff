"""Times turns and questions over HTTP, against a `qgen serve` of its own on loopback.

    python benchmarks/service.py READY_NOVEL OTHER_NOVEL [--readers 50] [--seconds 20]

The load comes from this process, so it shares the machine with the server.
"""

import argparse
import asyncio
import itertools
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

REPLIES = [
    "it makes me think of something heavy that nobody wants to look at",
    "i don't know",
    "",
    "maybe he is lonely and the house is too quiet for him",
    "say that again",
    "i suppose she is angry but she will not show it to her brother",
    "skip",
]
CONNECTIONS = 8  # for requests a second
names = itertools.count()


class Client:
    """One kept-alive connection. A full HTTP client would cost more than the server does."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer

    @classmethod
    async def connect(cls, port: int) -> "Client":
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    def close(self) -> None:
        self.writer.close()

    async def send(self, line: str, body: bytes = b"", kind: str = "application/json") -> bytes:
        head = f"{line} HTTP/1.1\r\nHost: localhost\r\nContent-Type: {kind}\r\nContent-Length: {len(body)}\r\n\r\n"
        self.writer.write(head.encode() + body)
        reply = await self.reader.readuntil(b"\r\n\r\n")
        content = await self.reader.readexactly(int(re.findall(rb"Content-Length: (\d+)", reply)[0]))
        if not reply.startswith(b"HTTP/1.1 2"):
            raise SystemExit(f"{line}: {content.decode()}")
        return content

    async def post(self, path: str, body: object, times: list[float]) -> Any:
        start = time.perf_counter()
        content = await self.send(f"POST /api/v1{path}", json.dumps(body).encode())
        times.append(time.perf_counter() - start)
        return json.loads(content)


@contextmanager
def serving() -> Iterator[int]:
    with tempfile.TemporaryDirectory() as home:
        env = {name: value for name, value in os.environ.items() if not name.startswith("QGEN_")} | {"QGEN_HOME": home}
        call = [sys.executable, "-m", "qgen", "serve", "--port", "0"]
        with subprocess.Popen(call, env=env, stderr=subprocess.PIPE, text=True) as server:
            assert server.stderr
            try:
                yield int(re.findall(r"127\.0\.0\.1:(\d+)", server.stderr.readline())[0])
            finally:
                server.terminate()
                sys.stderr.write(server.stderr.read())


async def read_in(port: int, path: Path) -> dict[str, Any]:
    """Upload a book, and wait until it is ready."""
    boundary = os.urandom(16).hex()
    part = f'--{boundary}\r\nContent-Disposition: form-data; name="file"; filename="book"\r\n\r\n'
    form = part.encode() + path.read_bytes() + f"\r\n--{boundary}--\r\n".encode()
    with closing(await Client.connect(port)) as client:
        book = json.loads(await client.send("POST /api/v1/books", form, f"multipart/form-data; boundary={boundary}"))
        while book["status"] != "ready":
            if book["status"] == "failed":
                raise SystemExit(f"{path}: {book['error']}")
            await asyncio.sleep(0.25)
            book = json.loads(await client.send(f"GET /api/v1/books/{book['id']}"))
    return book


async def talk(
    port: int, book: dict[str, Any], readers: int, pause: float, over: Callable[[], bool], name: str
) -> None:
    """Readers at different places each answer after `pause` seconds on average, and start afresh when a visit ends."""
    turns: list[float] = []
    openings: list[float] = []

    async def reader(number: int) -> None:
        chance = random.Random(number)
        with closing(await Client.connect(port)) as client:
            talking = None
            while not over():
                await asyncio.sleep(chance.uniform(0, 2 * pause))
                if talking is None or talking["turn"]["done"]:
                    place = {"reader": str(next(names)), "through": chance.randint(1, book["chapters"])}
                    talking = await client.post("/discussions", {"book": book["id"]} | place, openings)
                else:
                    said = {"after": talking["turn"]["number"], "said": chance.choice(REPLIES)}
                    talking = await client.post(f"/discussions/{talking['id']}/turns", said, turns)

    start = time.monotonic()
    await asyncio.gather(*map(reader, range(readers)))
    rate = len(turns) / (time.monotonic() - start)
    print(f"| {name} | {len(turns):,} | {rate:.0f} | {percentiles(turns)} | {percentiles(openings)} |", flush=True)


def percentiles(times: list[float]) -> str:
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    return " / ".join(f"{1000 * cuts[percent - 1]:.1f}" for percent in (50, 95, 99))


async def throughput(port: int, address: Callable[[int], str], seconds: float, name: str) -> None:
    sent, start = itertools.count(), time.monotonic()

    async def caller() -> None:
        with closing(await Client.connect(port)) as client:
            while time.monotonic() < start + seconds:
                await client.send(f"GET {address(next(sent))}")

    await asyncio.gather(*(caller() for _ in range(CONNECTIONS)))
    print(f"| {name} | {next(sent) / (time.monotonic() - start):,.0f} |", flush=True)


def after(seconds: float) -> Callable[[], bool]:
    deadline = time.monotonic() + seconds
    return lambda: time.monotonic() > deadline


async def measure(port: int, args: argparse.Namespace) -> None:
    book = await read_in(port, args.ready)
    print(f"{book['title']}: {book['words']:,} words. {args.readers} readers. Times are p50 / p95 / p99 in ms.\n")
    print("| load | turns | a second | a turn | opening a visit |\n|---|---|---|---|---|")
    await talk(port, book, args.readers, args.pause, after(args.seconds), f"each answers in {args.pause:g} s")
    reading = asyncio.create_task(read_in(port, args.other))
    await talk(port, book, args.readers, args.pause, reading.done, "the same, while a novel is read in")
    await reading
    await talk(port, book, args.readers, 0, after(args.seconds / 2), "each answers at once")
    print("\n| ten questions on the whole book | requests a second |\n|---|---|")
    questions = f"/api/v1/books/{book['id']}/questions"
    await throughput(port, lambda _: questions, args.seconds / 4, "the same request")
    await throughput(port, lambda n: f"{questions}?seed={n}", args.seconds / 4, "a new seed each time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ready", type=Path, help="the book that is discussed")
    parser.add_argument("other", type=Path, help="the book that is read in meanwhile")
    parser.add_argument("--readers", type=int, default=50)
    parser.add_argument("--pause", type=float, default=0.5, help="the mean seconds before a reader answers")
    parser.add_argument("--seconds", type=float, default=20)
    args = parser.parse_args()
    with serving() as port:
        asyncio.run(measure(port, args))


if __name__ == "__main__":
    main()
