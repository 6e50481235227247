"""Trains the classifier."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from models.inputs import Placement
from models.training.fitting import Losses, Run, fit, mean_distance, stacked
from models.training.networks import EMBEDDING_SIZE, Classifier
from models.training.pool import NAMED_DRAWINGS, UNSCORED, Tile
from models.training.priorities import Priorities
from models.training.real import REAL_SETS
from models.training.samples import Sample, Source


class Mix(NamedTuple):
    """How many of each kind go into a batch."""

    dice: int
    decoys: int
    near_misses: int


MIXES = {
    "rendered": Mix(113, 29, 6),
    "byler": Mix(8, 4, 1),
    "penlington": Mix(6, 2, 0),
    "marbled": Mix(14, 3, 1),
    "lurig": Mix(4, 1, 0),
}
TUNING_MIXES = MIXES | {"rendered": Mix(35, 12, 2), "tables": Mix(75, 21, 3)}
_HOPELESS = 0.5
# Most decoys are easy, and a few of them are worth many more looks.
_LEAST_DIE_WEIGHT, _LEAST_DECOY_WEIGHT = 0.13, 0.03
# A real photo's label is wrong about this often, so no answer to one is punished without limit.
_SLIPS = 0.003


class BatchPart(nn.Module):
    """One source's part of each batch."""

    def __init__(self, source: Source, mix: Mix) -> None:
        super().__init__()
        self.source, self.mix = source, mix
        self.dice = Priorities(len(source.dice), _LEAST_DIE_WEIGHT)
        self.decoys = Priorities(len(source.decoys), _LEAST_DECOY_WEIGHT)

    def draw(self, rng: Generator) -> list[Sample]:
        source, mix = self.source, self.mix
        self._drawn = self.dice.draw(rng, mix.dice), self.decoys.draw(rng, mix.decoys)
        samples = [source.die(rng, index) for index in self._drawn[0]]
        samples += [source.decoy(rng, index) for index in self._drawn[1]]
        return samples + [source.near_miss(rng) for _ in range(sum(mix) - len(samples))]

    def note(self, doubts: Tensor) -> None:
        """Take the doubt about each sample of the last draw."""
        dice, decoys = self._drawn
        self.dice.note(dice, doubts[: len(dice)])
        self.decoys.note(decoys, doubts[len(dice) :][: len(decoys)])


def _losses(
    classifier: Callable[[Tensor], Sequence[Tensor]],
    parts: Sequence[BatchPart],
    directions: Tensor,
    rng: Generator,
) -> Losses:
    """Of a new batch, whose doubts are noted for the next."""
    batch = stacked([sample for part in parts for sample in part.draw(rng)])
    crops, true_marks, true_placements, identities, true_leans, true_boxes = batch
    marks, placements, embeddings, leans, boxes = classifier(crops)
    doubts, sizes = _doubts(marks, placements, true_placements), [sum(part.mix) for part in parts]
    for part, its_doubts in zip(parts, torch.split(doubts, sizes), strict=True):
        part.note(its_doubts)
    surprise = functional.cross_entropy(marks, true_marks, reduction="none", label_smoothing=0.002)
    surprise = torch.where(true_boxes[:, 0].isnan(), -((-surprise).exp() + _SLIPS).log(), surprise)
    return {
        "mark": 1.5 * surprise[true_marks != UNSCORED].mean(),
        "placement": functional.cross_entropy(placements, true_placements, label_smoothing=0.001),
        "lean": 2 * mean_distance(leans, true_leans),
        "box": 2 * mean_distance(boxes, true_boxes),
        "identity": 0.25 * _identity_loss(embeddings, identities, directions),
    }


def _identity_loss(embeddings: Tensor, identities: Tensor, directions: Tensor) -> Tensor:
    """Each drawing has a direction, which its embeddings must be nearer to than to any other."""
    known = identities != UNSCORED
    cosines = (embeddings[known] @ functional.normalize(directions).T).float()
    margin = functional.one_hot(identities[known], len(directions)) * 0.12
    return functional.cross_entropy((cosines - margin) * 22, identities[known])


@torch.no_grad()
def _doubts(marks: Tensor, placements: Tensor, true_placements: Tensor) -> Tensor:
    # The true mark is not used: favouring wrong answers would favour mislabelled samples.
    likeliest = marks.softmax(1).amax(1)
    unclear = (1 - likeliest) * (true_placements == Placement.FLAT) * (likeliest > _HOPELESS)
    no_die = placements.softmax(1)[:, Placement.NO_DIE]
    return unclear + torch.where(true_placements == Placement.NO_DIE, 1 - no_die, no_die)


def train_classifier(
    classifier: Classifier,
    pools: Mapping[str, Sequence[Tile]],
    mixes: Mapping[str, Mix],
    glyphs: int,
    run: Run,
) -> None:
    parts = [BatchPart(Source(pools[name], name not in REAL_SETS), mixes[name]) for name in mixes]
    directions = nn.Parameter(torch.randn(NAMED_DRAWINGS + glyphs, EMBEDDING_SIZE) * 0.05)
    model = nn.ModuleDict({"network": classifier, "parts": nn.ModuleList(parts)})
    model.register_parameter("directions", directions)
    # Compiling fuses the small operations, which makes a step about a quarter quicker.
    losses = partial(_losses, torch.compile(classifier), parts, directions)
    fit(model, losses, run)
