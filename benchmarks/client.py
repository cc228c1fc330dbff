"""A `qgen serve` of the benchmarks' own on loopback, and a light client for it."""

import asyncio
import json
import os
import re
import subprocess
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import Any

from benchmarks.timing import QGEN, environment


@contextmanager
def serving(home: Path, *options: str) -> Iterator[int]:
    """The port of a server that keeps its books in `home`."""
    call = [QGEN, "serve", "--port", "0", *options]
    with subprocess.Popen(call, env=environment(home), stderr=subprocess.PIPE, text=True) as server:
        assert server.stderr
        try:
            yield int(re.findall(r"127\.0\.0\.1:(\d+)", server.stderr.readline())[0])
        finally:
            server.terminate()
            sys.stderr.write(server.stderr.read())


@dataclass(slots=True)
class Client:
    """One kept-alive connection. A full HTTP client would cost more than the server does."""

    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    took: float = 0  # the seconds of the last request

    async def send(self, method: str, path: str, body: bytes = b"", kind: str = "application/json") -> bytes:
        head = f"{method} /api/v1{path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: {kind}\r\n"
        start = perf_counter()
        self.writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        reply = await self.reader.readuntil(b"\r\n\r\n")
        content = await self.reader.readexactly(int(re.findall(rb"Content-Length: (\d+)", reply)[0]))
        self.took = perf_counter() - start
        if not reply.startswith(b"HTTP/1.1 2"):
            raise SystemExit(f"{method} {path}: {content.decode()}")
        return content

    async def post(self, path: str, body: object) -> Any:
        return json.loads(await self.send("POST", path, json.dumps(body).encode()))

    async def time(self, path: str, runs: int = 1) -> float:
        """The median seconds of a GET."""
        times = []
        for _ in range(runs):
            await self.send("GET", path)
            times.append(self.took)
        return sorted(times)[runs // 2]

    async def upload(self, path: Path) -> dict[str, Any]:
        boundary = os.urandom(16).hex()
        part = f'--{boundary}\r\nContent-Disposition: form-data; name="file"; filename="book{path.suffix}"\r\n\r\n'
        form = part.encode() + path.read_bytes() + f"\r\n--{boundary}--\r\n".encode()
        return json.loads(await self.send("POST", "/books", form, f"multipart/form-data; boundary={boundary}"))

    async def when_ready(self, book: dict[str, Any]) -> dict[str, Any]:
        while book["status"] != "ready":
            if book["status"] == "failed":
                raise SystemExit(f"{book['title']}: {book['error']}")
            await asyncio.sleep(0.1)
            book = json.loads(await self.send("GET", f"/books/{book['id']}"))
        return book


@asynccontextmanager
async def connected(port: int) -> AsyncIterator[Client]:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    with closing(writer):
        yield Client(reader, writer)


async def read_in(port: int, path: Path) -> dict[str, Any]:
    """Upload a book, and wait until it is ready."""
    async with connected(port) as client:
        return await client.when_ready(await client.upload(path))
