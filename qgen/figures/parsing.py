"""Tags and parses sentences with Stanza."""

import re
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

from qgen import settings
from qgen.books.book import Span
from qgen.figures.encoder import PLAIN_QUOTES
from qgen.figures.figure import Parse, Word
from qgen.figures.stanza_models import pipeline_in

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
    import torch

    # Each core has a batch of its own, and torch's threads crawl when they must wait for one.
    threads = usual_threads()
    torch.set_num_threads(1)
    try:
        return pipeline(sentences).sentences
    finally:
        torch.set_num_threads(threads)


@cache
def usual_threads() -> int:
    import torch

    return torch.get_num_threads()


def load_parser() -> Any:
    with LOCK:
        pipeline = pipeline_in(settings.stanza_folder())
        usual_threads()  # before any batch lowers it
    return pipeline


@cache
def preload_parser() -> None:
    """Start loading in the background. A failure shows when the parser is needed."""
    ThreadPoolExecutor(1).submit(load_parser)
