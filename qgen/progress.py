"""How long jobs tell their caller where they are."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]  # the stage in words, how much of it is done, and out of how much


def silent(stage: str, done: int, total: int) -> None:
    """Report to nobody."""
