"""The training loop that the transformers share."""

import logging
import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from torch.nn.utils.rnn import pad_sequence

from qgen.figures.encoder import batches

Example = TypeVar("Example")
CHECKPOINT_SECONDS = 240
WARM_UP = 0.06
log = logging.getLogger(__name__)


def shuffled_batches(
    examples: Sequence[Example], length: Callable[[Example], int], pieces: int, chance: random.Random
) -> list[list[Example]]:
    """One epoch, in batches of like length."""
    mixed = chance.sample(examples, len(examples))
    epoch = [[mixed[index] for index in batch] for batch in batches([length(example) for example in mixed], pieces)]
    return chance.sample(epoch, len(epoch))


def pad(rows: Sequence[Sequence[int]], filler: int) -> tuple[torch.Tensor, torch.Tensor]:
    """Piece ids as one tensor, and the mask of those that are not padding."""
    ids = pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=filler)
    return ids, torch.arange(ids.shape[1]) < torch.tensor([len(row) for row in rows])[:, None]


def best_device() -> str:
    """A GPU where torch offers one."""
    # cuDNN's attention plans afresh for each shape of batch, and sentences come in every length.
    torch.backends.cuda.enable_cudnn_sdp(False)
    return "cuda" if torch.cuda.is_available() else "cpu"


def mixed_precision(device: str = "cpu") -> torch.autocast:
    """Bfloat16 where the processor has it, which more than doubles the speed."""
    able = torch.cuda.is_bf16_supported() if device == "cuda" else torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device, torch.bfloat16, enabled=able)


def fit(
    model: torch.nn.Module,
    groups: list[dict],
    steps: Sequence[list[Example]],
    loss: Callable[[list[Example]], torch.Tensor],
    checkpoint: Path | None = None,
) -> None:
    """Take an AdamW step on each batch, as the rates in `groups` warm up and then fall to nothing.

    A run with the same steps resumes from `checkpoint`.
    """
    torch.set_flush_denormal(True)
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), eps=1e-6, fused=True)
    peaks, done = [group["lr"] for group in groups], 0
    if checkpoint and checkpoint.exists():
        state = torch.load(checkpoint)
        model.load_state_dict(state["model"])
        optimiser.load_state_dict(state["optimiser"])
        done = state["done"]
    model.train()
    saved, recent, device = time.monotonic(), [], next(model.parameters()).device.type
    for number, batch in enumerate(steps[done:], done + 1):
        share = number / (len(steps) + 1)
        for group, peak in zip(optimiser.param_groups, peaks, strict=True):
            group["lr"] = peak * min(share / WARM_UP, (1 - share) / (1 - WARM_UP))
        with mixed_precision(device):
            error = loss(batch)
        error.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        recent.append(error.detach())
        if number % 50 == 0:
            log.info("step %d of %d: loss %.3f", number, len(steps), sum(recent) / len(recent))
            recent.clear()
        if checkpoint and (time.monotonic() - saved > CHECKPOINT_SECONDS or number == len(steps)):
            draft = checkpoint.with_suffix(".draft")
            torch.save({"model": model.state_dict(), "optimiser": optimiser.state_dict(), "done": number}, draft)
            draft.replace(checkpoint)
            saved = time.monotonic()
    model.eval()
