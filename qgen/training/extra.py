"""The way into this package for callers that may lack its dependencies."""

from typing import Any

from qgen.creativity.pretrained import optional


def training_module(name: str) -> Any:
    return optional(f"qgen.training.{name}")
