"""Trains a finished classifier on harder tiles, for its marks, placements and leans alone."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from models.training.classifying import BatchPart, Mix, batch_losses, draw_batch
from models.training.finetuning.batch_norm import fix_statistics, restore_batch_norm
from models.training.finetuning.harder import HarderSource
from models.training.fitting import fit
from models.training.networks import Classifier
from models.training.pool import Tile

# Of each pool, for half of a batch. Each half has its own tiles, and a core to itself.
MIXES = {
    "known-photos": Mix(7, 3, 1, 1),
    "new-photos": Mix(7, 1, 0, 1),
    "usual": Mix(18, 6, 1, 2),
    "unusual": Mix(20, 6, 1, 2),
    "pips": Mix(21, 4, 1, 1),
}
_BATCHES_FOR_STATISTICS = 8


def _crops(halves: Sequence[Sequence[BatchPart]]) -> Tensor:
    rng = np.random.default_rng(0)
    batches = (draw_batch(parts, rng) for parts in list(halves) * _BATCHES_FOR_STATISTICS)
    return torch.cat([crops for crops, *_ in batches])


def tune_classifier(
    classifier: Classifier, pools: Mapping[str, Sequence[Tile]], steps: int, checkpoint: Path
) -> None:
    """`classifier` is as `imported` gives it."""
    halves = [
        [BatchPart(pools[name][at::2], mix, HarderSource) for name, mix in MIXES.items()]
        for at in range(2)
    ]
    restore_batch_norm(classifier, _crops(halves)[::4])
    classifier.embedding.requires_grad_(False)
    model = nn.ModuleList([classifier, *map(nn.ModuleList, halves)])
    losses = [partial(batch_losses, classifier, parts) for parts in halves]
    fit(model, losses, steps, seed=6, checkpoint=checkpoint, gently=True)
    fix_statistics(classifier, _crops(halves))
