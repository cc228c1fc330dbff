"""Loads Stanza without the parts of its start-up and its decoding that inference does not need."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from qgen import settings
from qgen.errors import QgenError


@cache
def pipeline_in(folder: Path) -> Any:
    """A tagger and parser for ready-made tokens, from a folder laid out as `stanza.download` leaves it."""
    with without_transformers():
        import stanza
        from stanza.models.common import utils
        from stanza.models.depparse import model

    model.chuliu_edmonds_one_root = best_tree
    # Stanza builds optimisers even to predict, and torch imports its compiler for them, which takes a second.
    build_optimisers, utils.get_split_optimizer = utils.get_split_optimizer, lambda *_, **__: {}
    try:
        return stanza.Pipeline(
            dir=str(folder),
            processors="tokenize,pos,lemma,depparse",
            tokenize_pretokenized=True,
            download_method=None,
            logging_level="ERROR",
            foundation_cache=shipped_vectors(folder),
            use_gpu=False,
            # Arcs are scored for every two words of a padded batch, so small batches are quicker and lighter.
            depparse_batch_size=600,
        )
    except FileNotFoundError as error:
        raise QgenError(
            f"{folder} does not hold Stanza's English models. Point QGEN_STANZA_DIR at the folder that "
            "stanza.download('en') filled, or unset it to use qgen's own."
        ) from error
    finally:
        utils.get_split_optimizer = build_optimisers


def shipped_vectors(folder: Path) -> Any:
    """qgen's own word vectors, ready loaded. The guarded unpickler, which others' files need, is ten times slower."""
    import torch
    from stanza.models.common.foundation_cache import FoundationCache
    from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab

    loaded = FoundationCache()
    if folder == settings.WEIGHTS / "stanza":
        path = os.path.join(folder, "en", "pretrain", "compact.pt")
        saved = torch.load(path, weights_only=False)
        loaded.pretrains[path] = Pretrain(path, PretrainedWordVocab.load_state_dict(saved["vocab"]), saved["emb"])
    return loaded


def best_tree(scores: np.ndarray) -> np.ndarray:
    """The best tree with one root. Stanza's search for it is slow, and its plain search mostly finds the same."""
    from stanza.models.common.chuliu_edmonds import chuliu_edmonds, chuliu_edmonds_one_root

    heads = chuliu_edmonds(scores.astype(np.float64))
    return heads if np.count_nonzero(heads[1:] == 0) == 1 else chuliu_edmonds_one_root(scores)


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
