"""Serving the application with waitress."""

import gc
import logging
import socket
import sys
from typing import Any

import msgspec
import waitress
from flask import Flask
from waitress.channel import HTTPChannel
from waitress.task import ErrorTask

from qgen.errors import QgenError
from qgen.server.contract import UPLOAD_BYTES
from qgen.server.problems import MEDIA_TYPE, TOO_LARGE, problem

THREADS = 8
CONNECTIONS = 500  # select() on Windows takes 512


class ProblemTask(ErrorTask):
    """What waitress refuses by itself, it also refuses with a problem document."""

    def execute(self) -> None:
        error = self.request.error
        body = msgspec.json.encode(problem(error.code, TOO_LARGE if error.code == 413 else error.body))
        self.status = f"{error.code} {error.reason}"
        self.response_headers.append(("Content-Type", MEDIA_TYPE))
        self.set_close_on_finish()
        self.content_length = len(body)
        self.write(body)


class Channel(HTTPChannel):
    error_task_class = ProblemTask

    def writable(self) -> bool:
        # A thread sends its own reply, and wakes the main loop when it is done or blocked. Left to itself the loop
        # would spin on the socket meanwhile, taking the interpreter from that very thread.
        sending = self.requests and self.total_outbufs_len < self.adj.outbuf_high_watermark and not self.will_close
        return not sending and bool(super().writable())


def bind(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise QgenError(f"cannot listen on {host}, port {port}: {cause}. Choose another --host or --port.") from None


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def serve(app: Flask, listener: socket.socket) -> None:
    """Answer requests until interrupted."""
    server: Any = waitress.create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        # A client that is cut off while sending never sees why, so a file a little too large is taken, then refused.
        max_request_body_size=2 * UPLOAD_BYTES,
        ident="qgen",
    )
    server.channel_class = Channel
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    sys.setswitchinterval(0.001)  # a turn gives up the interpreter several times, and must get it back quickly
    gc.freeze()  # a full collection stops every thread, so keep all that was imported out of it
    server.run()
