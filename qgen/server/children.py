"""The server's child processes. Slow work runs there, at low priority, so that it never holds up a turn."""

import _thread
import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from qgen.errors import QgenError

T = TypeVar("T")
SPAWN = multiprocessing.get_context("spawn")  # a fork would copy locks that other threads hold
GRACE_SECONDS = 3
log = logging.getLogger(__name__)


class Errands:
    """Processes for jobs that a request waits on, such as opening an upload. They start when first needed."""

    def __init__(self) -> None:
        self.pool = self.new_pool()

    def new_pool(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(2, SPAWN, follow_server)

    def run(self, function: Callable[..., T], *arguments: Any) -> T:
        # The first failure may be that of a process which died before, or of another request's file.
        for _ in range(2):
            pool = self.pool
            try:
                return pool.submit(function, *arguments).result()
            except BrokenProcessPool:
                if self.pool is pool:
                    self.pool = self.new_pool()
        raise QgenError("the process that handled this stopped, twice. The file may be damaged, or memory short.")

    def close(self) -> None:
        self.pool.shutdown(cancel_futures=True)


@contextmanager
def worker_alongside() -> Iterator[None]:
    """Keep a worker running, and start another whenever it dies."""
    closing = threading.Event()

    def keep() -> None:
        while not closing.is_set():
            process = SPAWN.Process(target=work, name="qgen worker", daemon=True)
            process.start()
            process.join()
            if not closing.wait(1):
                log.warning("The worker stopped (status %s). Starting another.", process.exitcode)

    threading.Thread(target=keep, daemon=True).start()
    try:
        yield
    finally:
        closing.set()


def work() -> None:
    with suppress(KeyboardInterrupt):
        follow_server(on_stop=signal.default_int_handler)
        from qgen.store.worker import run_worker

        run_worker()
    os._exit(0)  # the book is back in the queue, and a model's threads are not worth waiting for


def follow_server(on_stop: Any = lambda *_: os._exit(0)) -> None:
    """Give way to the server, and end when it does, however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, on_stop)
    if hasattr(os, "nice"):
        os.nice(10)

    def watch() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            _thread.interrupt_main(signal.SIGTERM)
            time.sleep(GRACE_SECONDS if multiprocessing.current_process().daemon else 0)
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
