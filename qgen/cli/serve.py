"""`qgen serve`: the web pages, the HTTP service and a worker."""

import argparse
import logging
import signal
import sys
from contextlib import closing, nullcontext

from qgen.errors import UsageError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="any but loopback needs QGEN_API_KEY (default: 127.0.0.1)")
    parser.add_argument("--port", type=int, default=8000, help="0 takes any that is free (default: 8000)")
    parser.add_argument("--no-worker", action="store_true", help="leave the reading of books to `qgen worker`")


def run(args: argparse.Namespace) -> None:
    if not 0 <= args.port <= 65535:
        raise UsageError(f"a port is a number from 0 to 65535, not {args.port}.")

    from qgen.server.app import create_app
    from qgen.server.children import worker_alongside
    from qgen.server.listening import address_of, bind, serve
    from qgen.server.safety import key_for
    from qgen.store.database import open_database

    key = key_for(args.host)
    logging.basicConfig(format="%(asctime)s %(message)s")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with bind(args.host, args.port) as listener, open_database() as db:
        app = create_app(db, key)
        with closing(app.extensions["qgen"].errands), nullcontext() if args.no_worker else worker_alongside():
            print(f"qgen is at {address_of(listener)} (Ctrl-C stops it)", file=sys.stderr, flush=True)
            serve(app, listener)
