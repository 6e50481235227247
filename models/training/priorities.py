"""Spends training on the samples that a network is still unsure of."""

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

_UNSEEN_DOUBT = 0.15
# Some samples cannot be read at all, and would otherwise crowd out the rest.
_MOST_DOUBT = 0.4


class Priorities(nn.Module):
    """A running doubt for each sample. It is a module so that checkpoints keep it.

    A sample is drawn in proportion to its doubt plus `least_weight`.
    """

    doubts: Tensor

    def __init__(self, samples: int, least_weight: float) -> None:
        super().__init__()
        self.least_weight = least_weight
        self.register_buffer("doubts", torch.full((samples,), _UNSEEN_DOUBT))

    def draw(self, rng: Generator, count: int) -> list[int]:
        if not len(self.doubts):
            return []
        ends = np.cumsum(self.doubts.numpy() + self.least_weight, dtype=float)
        return [int(index) for index in np.searchsorted(ends, rng.random(count) * ends[-1])]

    def note(self, indices: list[int], doubts: Tensor) -> None:
        self.doubts[indices] = self.doubts[indices].lerp(doubts.clamp(max=_MOST_DOUBT), 0.6)
