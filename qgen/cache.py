"""Results kept on disk between runs. An entry that cannot be read or written is simply worked out again."""

import hashlib
import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from qgen import settings
from qgen.files import write_atomically

Value = TypeVar("Value")
DIGEST = hashlib.sha256().digest_size
ROOM = 250_000_000  # bytes
PRUNING_SECONDS = 60  # the least time between two looks at every entry
BLOCK = 4096  # bytes that even the smallest file takes
OWN_NAME = re.compile(r"\.?[0-9a-f]{64}(?:\.[0-9a-f]+)?")  # an entry, or a draft that a killed process left


@dataclass(frozen=True, slots=True)
class Cache:
    """Entries by key, which is anything that msgspec can encode."""

    folder: Path | None = None  # None keeps nothing
    version: str = ""

    def get(self, key: object, kind: Any) -> Any:
        """The entry, as an instance of `kind`, or None."""
        if self.folder:
            with suppress(OSError, msgspec.DecodeError):
                stored = (path := self.folder / self.name(key)).read_bytes()
                if hashlib.sha256(stored[DIGEST:]).digest() == stored[:DIGEST]:
                    with suppress(OSError):
                        os.utime(path)
                    return msgspec.msgpack.decode(stored[DIGEST:], type=kind)
        return None

    def put(self, key: object, value: object) -> None:
        if self.folder:
            body = msgspec.msgpack.encode(value)
            with suppress(OSError):
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_atomically(self.folder / self.name(key), hashlib.sha256(body).digest() + body)
                prune(self.folder)

    def fetch(self, key: object, kind: type[Value], work: Callable[[], Value]) -> Value:
        """The entry, or else the result of `work`, which is kept."""
        if (value := self.get(key, kind)) is None:
            self.put(key, value := work())
        return value

    def name(self, key: object) -> str:
        return hashlib.sha256(msgspec.msgpack.encode((self.version, key), order="deterministic")).hexdigest()


def prune(folder: Path) -> None:
    """Remove the entries that have gone longest unused, until the rest fit. Other processes may be doing the same."""
    mark = folder / "pruned"
    if mark.exists() and abs(time.time() - mark.stat().st_mtime) < PRUNING_SECONDS:
        return
    mark.touch()
    entries = []
    for name in filter(OWN_NAME.fullmatch, os.listdir(folder)):
        with suppress(OSError):
            status = os.stat(folder / name)
            entries.append((status.st_mtime_ns, max(status.st_size, BLOCK), name))
    room = ROOM
    for _, size, name in sorted(entries, reverse=True):
        if (room := room - size) < 0:
            with suppress(OSError):
                os.unlink(folder / name)


def open_cache(enabled: bool, *sources: Path) -> Cache:
    """The user's cache, for results that hold only while the code, weights and templates in `sources` are unchanged."""
    if not enabled:
        return Cache()
    stamps = []
    for source in sources:
        for folder, inner, files in os.walk(source):
            inner[:] = [name for name in inner if name != "__pycache__"]
            with suppress(OSError):
                for path in (os.path.join(folder, name) for name in files):
                    status = os.stat(path)
                    stamps.append((path, status.st_size, status.st_mtime_ns))
    return Cache(settings.home() / "cache", hashlib.sha256(ascii(sorted(stamps)).encode()).hexdigest())
