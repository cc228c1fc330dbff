"""Results kept on disk between runs. An entry that cannot be read or written is simply worked out again."""

import hashlib
import os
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


@dataclass(frozen=True, slots=True)
class Cache:
    """Entries by key, which is anything that msgspec can encode."""

    folder: Path | None = None  # None keeps nothing
    version: str = ""

    def get(self, key: object, kind: Any) -> Any:
        """The entry, as an instance of `kind`, or None."""
        if self.folder:
            with suppress(OSError, msgspec.DecodeError):
                stored = (self.folder / self.name(key)).read_bytes()
                if hashlib.sha256(stored[DIGEST:]).digest() == stored[:DIGEST]:
                    return msgspec.msgpack.decode(stored[DIGEST:], type=kind)
        return None

    def put(self, key: object, value: object) -> None:
        if self.folder:
            body = msgspec.msgpack.encode(value)
            with suppress(OSError):
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_atomically(self.folder / self.name(key), hashlib.sha256(body).digest() + body)

    def fetch(self, key: object, kind: type[Value], work: Callable[[], Value]) -> Value:
        """The entry, or else the result of `work`, which is kept."""
        if (value := self.get(key, kind)) is None:
            self.put(key, value := work())
        return value

    def name(self, key: object) -> str:
        return hashlib.sha256(msgspec.msgpack.encode((self.version, key), order="deterministic")).hexdigest()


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
