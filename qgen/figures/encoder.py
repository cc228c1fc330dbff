"""A shipped transformer on ONNX Runtime, which turns each word piece into a few scores."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Encoding, Tokenizer

# One character for one, so that offsets hold.
PLAIN_QUOTES = str.maketrans("“”„«»‘’`", '"""""\'\'\'')


class Encoder:
    """Runs the model in `folder` on one core. It may be called from several threads at once."""

    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        # The fused sum and normalisation is several times slower on a CPU than the two apart.
        self.session = onnxruntime.InferenceSession(
            str(folder / "model.onnx"), options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
        )
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))

    def encode(self, texts: Sequence[str]) -> list[Encoding]:
        """Each text's word pieces. Those of a long text go on in `overflowing`, in windows that overlap."""
        return self.tokenizer.encode_batch([text.translate(PLAIN_QUOTES) for text in texts])

    def run(self, batch: Sequence[Sequence[int]]) -> list[np.ndarray]:
        """For each run of piece ids, its scores by piece. Int8 scores shift a little with the rest of the batch."""
        lengths = np.array([len(ids) for ids in batch], np.int32)
        padded = np.zeros((len(batch), lengths.max()), np.int64)
        for row, ids in zip(padded, batch, strict=True):
            row[: len(ids)] = ids
        (scores,) = self.session.run(None, {"ids": padded, "lengths": lengths})
        return [row[:length] for row, length in zip(scores, lengths, strict=True)]


@cache
def encoder_in(folder: Path) -> Encoder:
    """The model in `folder`, loaded once."""
    return Encoder(folder)


def batches(lengths: Sequence[int], pieces: int) -> Iterator[list[int]]:
    """Indexes into `lengths`, shortest first, in batches of about `pieces` word pieces with their padding."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > pieces:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
