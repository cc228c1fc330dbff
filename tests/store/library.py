"""What the store's and the server's tests share: an analysed book, real processes, and real PostgreSQL and Redis."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import pytest

from qgen import api
from qgen.books.read import read_english
from qgen.store import books, jobs

SAMPLE = Path(__file__).parents[2] / "corpora/sample.txt"


@cache
def analysed(content):
    return api.analyse(read_english(content, "sample.txt"))


def shelve(db, content=None):
    """Make a book ready as a worker would, but run the models once for all tests. Returns its id."""
    content = content or SAMPLE.read_bytes()
    record = books.add(db, content, "sample.txt", urgent=True)
    assert jobs.finish(db, jobs.claim(db), analysed(content))
    return record.id


def story(number):
    """A small book that differs from those of other numbers."""
    return SAMPLE.read_bytes().split(b"CHAPTER 2")[0].replace(b"thirty-one", str(number).encode())


def novel(chapters=12):
    """A book that takes long enough to read for its worker to be caught in the middle."""
    body = SAMPLE.read_text("utf-8").partition("CHAPTER 1")[2]
    prose = re.sub(r"(?m)^(CHAPTER .*|\. The Letter)$", "", body)
    return "".join(f"CHAPTER {n}\n\nIt was day {n}.\n\n{prose}\n\n" for n in range(1, chapters + 1)).encode()


def eventually(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


class Process:
    """A qgen command in a process group of its own, with its standard error in a file."""

    def __init__(self, folder, *arguments, env=None):
        handle, name = tempfile.mkstemp(".log", dir=folder)
        self.log_file = Path(name)
        call = [sys.executable, "-m", "qgen", *map(str, arguments)]
        env = os.environ | {"QGEN_HOME": str(folder)} | (env or {})
        self.process = subprocess.Popen(call, stdout=handle, stderr=handle, env=env, start_new_session=True)
        os.close(handle)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def log(self):
        return self.log_file.read_text("utf-8")

    def kill(self):
        """`kill -9` of the command and its children, as in a power cut."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def program(name, *folders):
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, folders)]))
    return found or pytest.skip(f"{name} is not installed")


@contextmanager
def postgres():
    """A new PostgreSQL cluster on loopback. Yields its URL."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    initdb, server = program("initdb", *debian), program("postgres", *debian)
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        quiet = {"user": user, "cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run(
            [initdb, "-D", "data", "-U", "qgen", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"], check=True, **quiet
        )
        port = str(free_port())
        with subprocess.Popen(
            [server, "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", "", "-F"], **quiet
        ) as process:
            try:
                ready = [program("pg_isready", *debian), "-q", "-h", "127.0.0.1", "-p", port, "-U", "qgen"]
                eventually(lambda: subprocess.run(ready).returncode == 0)
                yield f"postgresql://qgen@127.0.0.1:{port}/postgres"
            finally:
                process.send_signal(signal.SIGQUIT)


@contextmanager
def redis(folder, port):
    """An empty Redis on loopback. Yields a client."""
    from redis import ConnectionError, Redis

    call = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", "", "--dir", folder]
    client = Redis("127.0.0.1", port, retry=None)

    def answers():
        with suppress(ConnectionError):
            return client.ping()

    with subprocess.Popen(call, stdout=subprocess.DEVNULL) as process:
        try:
            eventually(answers)
            yield client
        finally:
            process.kill()
