"""Trains the classifier."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from models.inputs import MARKS, Placement
from models.training.fitting import Losses, fit, stacked, start_from
from models.training.networks import EMBEDDING_SIZE, Classifier
from models.training.pool import Tile
from models.training.priorities import Priorities
from models.training.samples import UNSCORED, Crop, Source


class Mix(NamedTuple):
    """How many of each kind go into a batch."""

    dice: int
    decoys: int
    near_misses: int
    hard_decoys: int


_RENDERED_MIX, _REAL_MIX = Mix(124, 24, 7, 7), Mix(20, 7, 1, 2)
_HOPELESS = 0.5


class BatchPart(nn.Module):
    """One source's part of each batch."""

    def __init__(self, tiles: Sequence[Tile], mix: Mix, source: type[Source] = Source) -> None:
        super().__init__()
        self.source, self.mix = source(tiles), mix
        self.dice = Priorities(len(self.source.dice))
        self.decoys = Priorities(len(self.source.decoys))

    def draw(self, rng: Generator) -> list[Crop]:
        source, mix = self.source, self.mix
        self._drawn = self.dice.draw(rng, mix.dice), self.decoys.draw(rng, mix.decoys)
        samples = [source.die(rng, index) for index in self._drawn[0]]
        samples += [source.decoy(rng, index) for index in self._drawn[1]]
        samples += [source.hard_decoy(rng) for _ in range(mix.hard_decoys)]
        return samples + [source.near_miss(rng) for _ in range(sum(mix) - len(samples))]

    def note(self, doubts: Tensor) -> None:
        """Take the doubt about each sample of the last draw."""
        dice, decoys = self._drawn
        self.dice.note(dice, doubts[: len(dice)])
        self.decoys.note(decoys, doubts[len(dice) :][: len(decoys)])


def draw_batch(parts: Sequence[BatchPart], rng: Generator) -> list[Tensor]:
    """As the fields of `Crop`."""
    return stacked([sample for part in parts for sample in part.draw(rng)])


def batch_losses(
    classifier: Callable[[Tensor], Sequence[Tensor]],
    parts: Sequence[BatchPart],
    rng: Generator,
    directions: Tensor | None = None,
) -> Losses:
    """Of a new batch, whose doubts are noted for the next.

    The embeddings are trained only if `directions` gives a target for each drawing's.
    """
    crops, true_marks, true_placements, identities, true_leans = draw_batch(parts, rng)
    marks, placements, embeddings, leans = classifier(crops)
    doubts, sizes = _doubts(marks, placements, true_placements), [sum(part.mix) for part in parts]
    for part, its_doubts in zip(parts, torch.split(doubts, sizes), strict=True):
        part.note(its_doubts)
    known = true_leans[:, 0].isfinite()
    losses = {
        "mark": 1.5 * functional.cross_entropy(marks, true_marks, label_smoothing=0.002),
        "placement": functional.cross_entropy(placements, true_placements, label_smoothing=0.001),
        "lean": 2 * (leans[known] - true_leans[known].float()).norm(dim=1).mean(),
    }
    if directions is not None:
        losses["identity"] = 0.25 * _identity_loss(embeddings, identities, directions)
    return losses


def _identity_loss(embeddings: Tensor, identities: Tensor, directions: Tensor) -> Tensor:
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
    rendered: Sequence[Tile],
    real: Sequence[Tile],
    glyphs: int,
    steps: int,
    checkpoint: Path,
    pause_at: float,
    earlier: Path | None = None,
) -> None:
    """`earlier` is the checkpoint of a finished run to start from."""
    parts = BatchPart(rendered, _RENDERED_MIX), BatchPart(real, _REAL_MIX)
    directions = nn.Parameter(torch.randn(len(MARKS) - 1 + glyphs, EMBEDDING_SIZE) * 0.05)
    model = nn.ModuleDict({"classifier": classifier, "rendered": parts[0], "real": parts[1]})
    model.register_parameter("directions", directions)
    if earlier:
        start_from(model, earlier, skipping=("rendered.", "real."))
    # Compiling fuses the small operations, which makes a step about a quarter quicker.
    losses = partial(batch_losses, torch.compile(classifier), parts, directions=directions)
    fit(model, losses, steps, seed=3, checkpoint=checkpoint, pause_at=pause_at)
