"""Tags and parses sentences with Stanza."""

import re
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from qgen import settings
from qgen.books.book import Span
from qgen.errors import QgenError
from qgen.figures.encoder import PLAIN_QUOTES
from qgen.figures.figure import Parse, Word

TOKEN = re.compile(
    r"""(?: Mrs? | Ms | Dr | St | Messrs | Mme | Mlle | Prof | Rev | Capt | Col | Esq | (?!I\.)[A-Z] ) \.
      | (?i: can(?=not\b) | \w+?(?=n't\b) | n't\b | (?<=\w)'(?:s|d|m|ll|re|ve)\b )
      | \w+ (?: (?: - | (?<=\d)[.,](?=\d) | '(?!(?i:s|d|m|ll|re|ve)\b) ) \w+ )*
      | -{2,} | \.{2,} | \S""",
    re.VERBOSE,
)
TREEBANK_SPELLING = {"—": "--", "–": "--", "…": "..."}
LOCK = threading.Lock()


def parse_all(text: str, sentences: Sequence[Span]) -> list[Parse]:
    """Parse the `sentences` of `text` in one batch."""
    if not sentences:
        return []
    tokens = [list(TOKEN.finditer(sentence.of(text).translate(PLAIN_QUOTES))) for sentence in sentences]
    parsed = parse_tokens([[TREEBANK_SPELLING.get(token[0], token[0]) for token in row] for row in tokens])
    parses = []
    for sentence, row, tree in zip(sentences, tokens, parsed, strict=True):
        spans = [Span(sentence.start + token.start(), sentence.start + token.end()) for token in row]
        words = (
            Word(
                word.id - 1,
                span.of(text),
                span,
                word.upos,
                word.xpos,
                word.head - 1 if word.head else None,
                word.deprel,
            )
            for span, word in zip(spans, tree.words, strict=True)
        )
        parses.append(Parse(tuple(words)))
    return parses


def parse_tokens(sentences: list[list[str]]) -> list[Any]:
    """Stanza's own sentences for ready-made tokens."""
    pipeline = load_parser()
    with LOCK:
        return pipeline(sentences).sentences


def load_parser() -> Any:
    with LOCK:
        return pipeline_in(settings.stanza_folder())


@cache
def preload_parser() -> None:
    """Start loading in the background. A failure shows when the parser is needed."""
    ThreadPoolExecutor(1).submit(load_parser)


@cache
def pipeline_in(folder: Path) -> Any:
    with without_transformers():
        import stanza

    try:
        return stanza.Pipeline(
            dir=str(folder),
            processors="tokenize,pos,lemma,depparse",
            tokenize_pretokenized=True,
            download_method=None,
            logging_level="ERROR",
            use_gpu=False,
            # Arcs are scored for every two words of a padded batch, so small batches are quicker and lighter.
            depparse_batch_size=400,
        )
    except FileNotFoundError as error:
        raise QgenError(
            f"{folder} does not hold Stanza's English models. Point QGEN_STANZA_DIR at the folder that "
            "stanza.download('en') filled, or unset it to use qgen's own."
        ) from error


@contextmanager
def without_transformers() -> Iterator[None]:
    """Stanza imports transformers wherever it is installed, which takes a second, though these models never use it."""
    if "transformers" in sys.modules:
        yield
        return
    sys.modules["transformers"] = ModuleType("transformers")
    try:
        yield
    finally:
        del sys.modules["transformers"]
