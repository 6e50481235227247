"""Trains finished networks on new tiles. On familiar ones they also learn their own old answers.

A short round sees far fewer scenes than the first ones did, and would forget without that.
"""

from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from models.scenes.paint import pick
from models.training.classifying import BatchPart, Mix, TrainingModel
from models.training.finding import batch_size, finder_losses, random_side, sample
from models.training.fitting import Losses, fit, stacked
from models.training.networks import Classifier, Finder
from models.training.pool import Tile
from models.training.samples import UNSCORED, Source, identity_of


class Pools(NamedTuple):
    """The first two are of kinds that the networks were trained on before."""

    usual: Sequence[Tile]
    known_photos: Sequence[Tile]
    unusual: Sequence[Tile]
    new_photos: Sequence[Tile]


_FAMILIAR = 2
_FINDER_SHARES = (0.3, 0.14, 0.44, 0.12)
_MIXES = Mix(20, 4, 1, 2), Mix(8, 2, 0, 1), Mix(32, 7, 2, 4), Mix(10, 1, 1, 1)
_LOOKS_A_DRAWING = 4
_TEMPERATURE = 2


def tune_finder(finder: Finder, pools: Pools, steps: int, checkpoint: Path) -> None:
    original = deepcopy(finder).to(memory_format=torch.channels_last)  # type: ignore[call-overload]

    def losses(rng: Generator) -> Losses:
        side = random_side(rng)
        drawn = np.sort(rng.choice(len(pools), batch_size(side) * 3 // 5, p=_FINDER_SHARES))
        pictures, targets = stacked([sample(rng, pick(rng, pools[at]), side) for at in drawn])
        cells, familiar = finder(pictures), int((drawn < _FAMILIAR).sum())
        with torch.no_grad():
            before = original(pictures[:familiar])[:, 0]
        now = cells[:familiar, 0]
        drift = (now.sigmoid() - before.sigmoid()) * (now - before)
        return finder_losses(cells, targets) | {"drift": drift.sum() / 1200}

    fit(finder, losses, steps, seed=5, checkpoint=checkpoint, gently=True)


@torch.no_grad()
def _recover_directions(model: TrainingModel, source: Source) -> None:
    """Export drops each drawing's target direction. Its mean embedding stands in."""
    rng, showing = np.random.default_rng(0), defaultdict(list)
    for index, (_, die) in enumerate(source.dice):
        showing[identity_of(die)].append(index)
    for identity, indices in showing.items():
        looks = max(_LOOKS_A_DRAWING, min(len(indices), 1000) // 10)
        samples = [source.die(rng, pick(rng, indices)) for _ in range(looks)]
        if readable := [each for each in samples if each.identity != UNSCORED]:
            embeddings = model.classifier(stacked(readable)[0])[2]
            model.directions[identity] = functional.normalize(embeddings.sum(0), dim=0)


def _divergence(logits: Tensor, before: Tensor) -> Tensor:
    now, then = ((each / _TEMPERATURE).log_softmax(1) for each in (logits, before))
    return functional.kl_div(now, then, reduction="batchmean", log_target=True) * _TEMPERATURE**2


def tune_classifier(
    classifier: Classifier,
    pools: Pools,
    glyphs: int,
    steps: int,
    checkpoint: Path,
    pause_at: float = 1,
) -> None:
    original = deepcopy(classifier).to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    parts = {
        name: BatchPart(tiles, mix)
        for name, tiles, mix in zip(pools._fields, pools, _MIXES, strict=True)
    }
    # The first layers see only edges, and take a fifth of a step's time to train.
    for layer in list(classifier.layers)[:2]:
        layer.requires_grad_(False)
    torch.manual_seed(0)
    model = TrainingModel(classifier, glyphs, parts)
    if not checkpoint.exists():
        _recover_directions(model, Source([*pools.usual, *pools.unusual]))
    familiar = sum(map(sum, _MIXES[:_FAMILIAR]))

    def losses(rng: Generator) -> Losses:
        crops, *truth = model.draw(rng)
        outputs = classifier(crops)
        marks, placements, embeddings, leans = (each[:familiar] for each in outputs)
        with torch.no_grad():
            before = original(crops[:familiar])
        return model.losses(outputs, truth) | {
            "drift": 0.4 * (_divergence(marks, before[0]) + _divergence(placements, before[1])),
            "embedding drift": 2 * (1 - (embeddings * before[2]).sum(1)).mean(),
            "lean drift": 4 * (leans - before[3]).square().sum(1).mean(),
        }

    fit(model, losses, steps, seed=6, checkpoint=checkpoint, pause_at=pause_at, gently=True)
