"""The `qgen` command. A command's module is imported only when it runs; each has `configure` and `run`."""

import argparse
import atexit
import gc
import io
import os
import sys
from importlib import import_module
from typing import NoReturn

from qgen.errors import QgenError, UsageError

COMMANDS = {
    "chapters": "list a book's chapters, and what to type to choose them",
    "figures": "list a book's figures of speech, freshest first",
    "search": "find a book on Project Gutenberg",
    "discuss": "talk about a book in the terminal",
    "serve": "start the web pages and the HTTP service",
    "worker": "read queued books for the service",
    "add": "queue books for the service",
    "score": "score the creativity of metaphors, or find the figures in essays",
    "train": "build a model",
    "evaluate": "measure a model",
}
FINDERS = ("ask", "discuss", "worker")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}. See `{self.prog} --help`.")


def main() -> int:
    """Run the command in `sys.argv` and return its exit status."""
    # torch makes millions of objects that are never garbage; looking through them, early and at exit, costs a second.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        dispatch(sys.argv[1:])
        sys.stdout.flush()
    except QgenError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    except BrokenPipeError:
        # Python flushes standard output again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        print(f"error: {error.filename or 'cannot go on'}: {error.strerror or error}.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def dispatch(arguments: list[str]) -> None:
    if arguments == ["--version"]:
        from importlib.metadata import version

        print(f"qgen {version('qgen')}")
        return
    if arguments and arguments[0] in COMMANDS:
        name, *arguments = arguments
        parser = Parser(prog=f"qgen {name}", description=f"{COMMANDS[name][0].upper()}{COMMANDS[name][1:]}.")
    else:
        name = "ask"
        parser = Parser(
            prog="qgen",
            description="Ask open questions about a book's freshest metaphors and similes.",
            epilog="other commands:\n" + "\n".join(f"  qgen {key:<10}{text}" for key, text in COMMANDS.items()),
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
    if name in FINDERS:
        # The finder has a thread for each core, and the libraries' own would only spin beside them.
        os.environ.setdefault("OMP_NUM_THREADS", "1")
        os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
    command = import_module(f"qgen.cli.{name}")
    command.configure(parser)
    command.run(parser.parse_args(arguments))
