"""`qgen worker`: reads queued books."""

import argparse
import logging
import signal


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--until-done", action="store_true", help="stop when no book is queued or being read")


def run(args: argparse.Namespace) -> None:
    from qgen.store.worker import run_worker

    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("qgen").setLevel(logging.INFO)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the book goes straight back in the queue
    run_worker(until_done=args.until_done)
