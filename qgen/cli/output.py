"""Where a command's result goes: standard output, or the file named by -o."""

import os
import sys

from qgen.errors import QgenError


def check_output(output: str, source: str) -> None:
    """Refuse, before any work is done, a file that cannot be written or that would replace the input."""
    if os.path.isdir(output):
        raise QgenError(f"{output} is a folder. Name a file in it.")
    if not os.path.isdir(os.path.dirname(output) or "."):
        raise QgenError(f"the folder of {output} does not exist.")
    if os.path.exists(output) and os.path.exists(source) and os.path.samefile(output, source):
        raise QgenError(f"{output} is the file being read. Choose another name for the result.")


def deliver(content: bytes, output: str | None) -> None:
    from pathlib import Path

    from qgen.files import write_atomically

    if not output:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
    elif os.path.exists(output) and not os.path.isfile(output):  # a pipe or a device
        Path(output).write_bytes(content)
    else:
        write_atomically(Path(output).resolve(), content)
