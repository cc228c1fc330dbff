"""How texts and parses are kept in a column."""

import zlib
from typing import TypeVar

import msgspec

T = TypeVar("T")


def pack(value: object) -> bytes:
    return zlib.compress(msgspec.json.encode(value), 3)


def unpack(content: bytes, kind: type[T]) -> T:
    return msgspec.json.decode(zlib.decompress(content), type=kind)
