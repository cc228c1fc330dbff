"""The way into this package for callers that may lack its dependencies."""

from importlib import import_module
from types import ModuleType

from qgen.errors import QgenError


def training_module(name: str) -> ModuleType:
    try:
        return import_module(f"qgen.training.{name}")
    except ModuleNotFoundError as error:
        raise QgenError(
            f'this needs {error.name}, from the train extra. In a clone of qgen, run: pip install ".[train]"'
        ) from error
