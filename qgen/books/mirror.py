"""Downloading from a mirror of Project Gutenberg, whose main site is not for programs."""

import os
import time
from importlib.metadata import version

import requests

from qgen.books import limits
from qgen.errors import QgenError

MIRROR = "https://gutenberg.pglaf.org"
TIMEOUT = 15.0  # seconds of silence
DEADLINE = 600.0  # seconds for one download
PAUSES = (1.0, 2.0, 4.0)  # seconds before each further try
LONGEST_PAUSE = 30.0


class Passing(Exception):
    """A failure that another try may mend."""

    def __init__(self, cause: str, pause: float = 0) -> None:
        super().__init__(cause)
        self.pause = pause


def download(path: str, name: str) -> bytes:
    mirror = (os.environ.get("QGEN_MIRROR") or MIRROR).strip().rstrip("/")
    pauses = list(PAUSES)
    while True:
        try:
            return attempt(f"{mirror}/{path}", name)
        except Passing as failure:
            if not pauses or failure.pause > LONGEST_PAUSE:
                raise QgenError(
                    f"cannot download {name}: {failure}. Try later, or set QGEN_MIRROR to another."
                ) from None
            time.sleep(max(pauses.pop(0), failure.pause))


def attempt(url: str, name: str) -> bytes:
    headers = {"User-Agent": f"qgen/{version('qgen')} (reading questions; fetches a book once, at a reader's request)"}
    try:
        with requests.get(url, headers=headers, timeout=TIMEOUT, stream=True) as response:
            check_status(response, name)
            return body(response, name)
    except requests.Timeout:
        raise Passing("the mirror does not answer") from None
    except requests.ConnectionError:
        raise Passing("the mirror cannot be reached, or has stopped answering") from None
    except ValueError:
        raise QgenError(
            "QGEN_MIRROR is not a web address. It should look like https://example.org/gutenberg."
        ) from None
    except requests.RequestException:
        raise Passing("the mirror's answer was cut off") from None


def check_status(response: requests.Response, name: str) -> None:
    status = response.status_code
    if status in (404, 410):
        raise QgenError(f"the mirror does not have {name}. Check the number with `qgen search`, or check QGEN_MIRROR.")
    if status in (408, 429) or status >= 500:
        asked = response.headers.get("Retry-After", "")
        raise Passing(f"the mirror is busy (HTTP {status})", float(asked) if asked.isdecimal() else 0)
    if status != 200:
        raise QgenError(f"the mirror refuses {name} (HTTP {status}). Set QGEN_MIRROR to another.")


def body(response: requests.Response, name: str) -> bytes:
    content = bytearray()
    deadline = time.monotonic() + DEADLINE
    for piece in response.iter_content(16_384):
        content += piece
        if len(content) > limits.FILE_BYTES:
            raise QgenError(
                f"{name} is larger than {limits.FILE_BYTES // 10**6} MB, which is the most that qgen reads."
            )
        if time.monotonic() > deadline:
            raise QgenError(f"cannot download {name}: the mirror is too slow. Set QGEN_MIRROR to another.")
    return bytes(content)
