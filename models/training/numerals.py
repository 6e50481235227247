"""Trains the numeral reader."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from models.inputs import NUMERAL_DIE_WIDTH, NUMERAL_SIDE, Placement
from models.pixels import Floats, Image
from models.scenes.paint import pick
from models.training.augment import Crop, recoloured, spoiled
from models.training.fitting import Losses, Run, fit, stacked
from models.training.networks import NumeralReader
from models.training.pool import UNSCORED, Tile, dice_of

MIXES = {"numbered": 118, "lurig": 10}
_STRIDE = 8
_STEPS = (torch.arange(NUMERAL_SIDE // _STRIDE) + 0.5) * _STRIDE - NUMERAL_SIDE / 2
_CELLS = (_STEPS[None] + 1j * _STEPS[:, None]).ravel()
# A cell reads the nearest side, if that is within so many pixels and leans no more than this.
_REACH, _MOST_LEAN = 7.5, 0.85
_TOP_WEIGHT = 2


class NumeralSample(NamedTuple):
    """The sides are as in `pool.DIE`, in pixels from the crop's middle. A real photo has none."""

    crop: Image
    shape: int
    number: int
    plain: bool
    side_places: Floats
    side_leans: Floats
    side_numbers: Floats


class NumeralSource:
    def __init__(self, tiles: Sequence[Tile]) -> None:
        self.tiles, dice = tiles, dice_of(tiles)
        self.dice = dice[dice["placement"] == Placement.FLAT]

    def sample(self, rng: Generator) -> NumeralSample:
        die = self.dice[rng.integers(len(self.dice))].item()
        tile, place, size, *_, shape, number, plain, places, leans, numbers = die
        dx, dy, growth = rng.normal(0, pick(rng, (0.03, 0.06)), 3).tolist()
        scale = NUMERAL_DIE_WIDTH / size * math.exp(growth * 1.6)
        crop = Crop.random(rng, place + complex(dx, dy) * size, scale, mirrored=False)
        picture = crop.of(self.tiles[tile].picture, NUMERAL_SIDE)
        picture = recoloured(rng, spoiled(rng, picture, NUMERAL_DIE_WIDTH / 2))
        sides = crop.place(places), crop.lean(leans), numbers.astype(int)
        return NumeralSample(picture, shape, number, plain, *sides)


def _side_losses(
    outputs: Sequence[Tensor], places: Tensor, leans: Tensor, numbers: Tensor
) -> Losses:
    """Each cell learns the side that it lies on, so one die teaches several numbers."""
    tops, read, read_leans = outputs
    distances = (_CELLS[None, :, None] - places[:, None]).abs().nan_to_num(math.inf)
    distance, side = distances.min(2)
    # However steeply the top is seen, the cell nearest to it is its own.
    own = functional.one_hot(distances[..., 0].argmin(1), len(_CELLS)).bool()
    side = side.masked_fill(own, 0)
    on_side = own | (distance < _REACH)
    on_top, lean = on_side & (side == 0), leans.gather(1, side)
    legible = on_top | on_side & (lean.abs() < _MOST_LEAN)
    truth = numbers.gather(1, side).masked_fill(~legible, UNSCORED)
    surprise = functional.cross_entropy(
        read.flatten(0, 1), truth.ravel(), reduction="none", label_smoothing=0.002
    )
    weights = (legible + on_top * (_TOP_WEIGHT - 1)).ravel()
    return {
        "sides": 1.5 * (surprise * weights).sum() / weights.sum(),
        "top": -tops.log_softmax(1).masked_fill(~on_top, -math.inf).logsumexp(1).mean(),
        "lean": 2 * (read_leans[on_side] - torch.view_as_real(lean[on_side])).norm(dim=1).mean(),
    }


def _losses(
    reader: Callable[[Tensor], Sequence[Tensor]],
    sources: Mapping[str, NumeralSource],
    rng: Generator,
) -> Losses:
    batch = [source.sample(rng) for name, source in sources.items() for _ in range(MIXES[name])]
    crops, true_shapes, true_numbers, true_plain, places, *sides = stacked(batch)
    tops, numbers, leans, shapes, plain = reader(crops)
    pooled = (tops.log_softmax(1)[..., None] + numbers.log_softmax(2)).logsumexp(1)
    known = places[:, 0].isfinite()
    return {
        "number": 0.5 * functional.nll_loss(pooled, true_numbers),
        "shape": 0.6 * functional.cross_entropy(shapes, true_shapes, label_smoothing=0.002),
        "plain": 0.6 * functional.binary_cross_entropy_with_logits(plain, true_plain.float()),
    } | _side_losses(
        [each[known] for each in (tops, numbers, leans)],
        *(each[known] for each in (places, *sides)),
    )


def train_numeral_reader(
    reader: NumeralReader, pools: Mapping[str, Sequence[Tile]], run: Run
) -> None:
    """`pools` has tiles for some of `MIXES`."""
    sources = {name: NumeralSource(tiles) for name, tiles in pools.items()}
    losses = partial(_losses, torch.compile(reader), sources)
    fit(nn.ModuleDict({"network": reader}), losses, run)


def numeral_crops(rng: Generator, tiles: Sequence[Tile], count: int) -> Image:
    source = NumeralSource(tiles)
    return np.array([source.sample(rng).crop for _ in range(count)])
