"""The feedforward network that scores word pairs for novelty (Parde and Nielsen 2018)."""

from functools import cache

import numpy as np
import torch

from qgen import settings
from qgen.figures.heads import probability

HIDDEN = (48, 24, 12)


class NoveltyNetwork(torch.nn.Module):
    """Four layers, beside a linear shortcut. Its outputs are the log odds of the three grades."""

    def __init__(self, inputs: int, outputs: int = 3) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(inputs))
        self.register_buffer("spread", torch.ones(inputs))
        self.shortcut = torch.nn.Linear(inputs, outputs)
        self.layers = torch.nn.Sequential()
        for narrow, wide in zip(HIDDEN, (inputs, *HIDDEN), strict=False):
            self.layers.extend([torch.nn.Dropout(0.2), torch.nn.Linear(wide, narrow), torch.nn.GELU()])
        self.layers.append(torch.nn.Linear(HIDDEN[-1], outputs))

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        standard = (features - self.mean) / self.spread
        return self.shortcut(standard) + self.layers(standard)

    @torch.inference_mode()
    def outputs(self, vectors: np.ndarray) -> np.ndarray:
        return self(torch.from_numpy(vectors)).numpy()

    def grades(self, vectors: np.ndarray) -> np.ndarray:
        """For each pair, the probability that it is at least stock, at least live, and striking."""
        return np.minimum.accumulate(probability(self.outputs(vectors)), axis=1)


@cache
def network() -> NoveltyNetwork:
    weights = torch.load(settings.WEIGHTS / "novelty/network.pt", weights_only=True)
    loaded = NoveltyNetwork(len(weights["mean"]))
    loaded.load_state_dict(weights)
    return loaded.eval()
