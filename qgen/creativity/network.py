"""A transformer with a linear head on each word piece, in torch. A text's outputs are the means over its pieces."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from qgen.creativity.batching import equal_lengths
from qgen.creativity.pretrained import load_transformer

MOST_PIECES = 256
BATCH = 1024  # word pieces


class Network(torch.nn.Module):
    def __init__(self, base: str | Path, layers: int | None = None, outputs: int = 1) -> None:
        super().__init__()
        self.encoder, self.tokenizer = load_transformer(base, layers)
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, outputs)
        torch.nn.init.zeros_(self.head.weight)
        torch.nn.init.zeros_(self.head.bias)

    def encode(self, texts: Sequence[str]) -> list[list[int]]:
        return self.tokenizer(list(texts), truncation=True, max_length=MOST_PIECES).input_ids

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """The outputs for each piece."""
        return self.head(self.encoder(ids, attention_mask=mask).last_hidden_state).float()

    @torch.inference_mode()
    def read(self, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Each text's outputs, and its vector: the means of the middle layer and of the last."""
        rows = self.encode(texts)
        width = self.head.in_features
        vectors = torch.empty(len(rows), 2 * width)
        for batch in equal_lengths(rows, BATCH):
            states = self.encoder(torch.tensor([rows[at] for at in batch]), output_hidden_states=True).hidden_states
            vectors[batch] = torch.cat([states[len(states) // 2].float().mean(1), states[-1].float().mean(1)], 1)
        return self.head(vectors[:, width:]).float().numpy(), vectors.numpy()


def save_network(network: Network, folder: Path) -> None:
    """Write a standard Hugging Face model, with the head beside it."""
    network.encoder.save_pretrained(folder)
    network.tokenizer.save_pretrained(folder)
    torch.save(network.head.state_dict(), folder / "head.pt")


def load_network(folder: Path) -> Network:
    network = Network(folder)
    network.head.load_state_dict(torch.load(folder / "head.pt", weights_only=True))
    return network.eval()
