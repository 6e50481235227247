"""Trains a finished classifier on harder tiles, for its marks, placements and leans alone."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from models.training.classifying import BatchPart, Mix, doubts_about, reading_losses
from models.training.finetuning.batch_norm import fix_statistics, restore_batch_norm
from models.training.finetuning.harder import HarderSource
from models.training.fitting import Losses, fit, stacked
from models.training.networks import Classifier
from models.training.pool import Tile


class Pools(NamedTuple):
    known_photos: Sequence[Tile]
    new_photos: Sequence[Tile]
    usual: Sequence[Tile]
    unusual: Sequence[Tile]
    pips: Sequence[Tile]


# For half of a batch. Each half has its own tiles, and a core to itself.
_MIXES = Mix(7, 3, 1, 1), Mix(7, 1, 0, 1), Mix(18, 6, 1, 2), Mix(20, 6, 1, 2), Mix(21, 4, 1, 1)
_BATCHES_FOR_STATISTICS = 8


def _drawn(parts: Sequence[BatchPart], rng: Generator) -> list[Tensor]:
    return stacked([sample for part in parts for sample in part.draw(rng)])


def _losses(classifier: Classifier, parts: Sequence[BatchPart], rng: Generator) -> Losses:
    crops, *truth = _drawn(parts, rng)
    outputs = classifier(crops)
    doubts = doubts_about(outputs[0], outputs[1], truth[1])
    for part, its in zip(parts, torch.split(doubts, list(map(sum, _MIXES))), strict=True):
        part.note(its)
    return reading_losses(outputs, truth)


def _crops(halves: Sequence[Sequence[BatchPart]]) -> Tensor:
    rng = np.random.default_rng(0)
    return torch.cat([_drawn(parts, rng)[0] for parts in list(halves) * _BATCHES_FOR_STATISTICS])


def tune_classifier(classifier: Classifier, pools: Pools, steps: int, checkpoint: Path) -> None:
    """`classifier` is as `imported` gives it."""
    halves = [
        [
            BatchPart(tiles[at::2], mix, HarderSource)
            for tiles, mix in zip(pools, _MIXES, strict=True)
        ]
        for at in range(2)
    ]
    restore_batch_norm(classifier, _crops(halves)[::4])
    classifier.embedding.requires_grad_(False)
    model = nn.ModuleList([classifier, *map(nn.ModuleList, halves)])
    losses = [partial(_losses, classifier, parts) for parts in halves]
    fit(model, losses, steps, seed=6, checkpoint=checkpoint, gently=True)
    fix_statistics(classifier, _crops(halves))
