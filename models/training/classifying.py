"""Teaches the classifier."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from models.inputs import MARKS, Lie, cut
from models.pixels import Floats, Image
from models.scenes.paint import between, pick, turned
from models.training.fitting import Losses, fit
from models.training.networks import EMBEDDING_SIZE, Classifier
from models.training.pool import DIE_SIZES, LIE, SIZE, TILE, Tile
from models.training.recolour import recoloured

# Of a batch: dice, decoys and hard decoys, first rendered and then real.
_FIRST_MIX = (144, 24, 0), (18, 6, 0)
_MIX_WITH_HARD_DECOYS = (122, 18, 22), (20, 4, 6)
_UNSCORED = -100
_OTHER = len(MARKS) - 1

Sample = tuple[Image, tuple[int, int, int]]
"""A crop, and its mark, lie and identity: which of all the drawings it shows."""


def _no_die(rng: Generator, tile: Tile, place: Floats, size: float) -> Sample:
    crop = cut(tile.picture, place[0], place[1], size, rng.uniform(0, 360))
    return recoloured(rng, crop), (_UNSCORED, Lie.NO_DIE, _UNSCORED)


class _Source:
    """Draws crops from a set of tiles."""

    def __init__(self, tiles: Sequence[Tile]) -> None:
        self.tiles = tiles
        self.dice = [(t, die) for t in tiles for die in t.dice.tolist() if die[LIE] != Lie.NO_DIE]
        self.decoys = [(tile, decoy) for tile in tiles for decoy in tile.decoys]
        self.hard_decoys = [(tile, decoy) for tile in tiles for decoy in tile.hard_decoys]

    def draws(self, dice: int, decoys: int, hard: int) -> Sequence[Callable[[Generator], Sample]]:
        hardest = self.hard_decoy if self.hard_decoys else self.decoy
        return [self.die] * dice + [self.decoy] * decoys + [hardest] * hard

    def die(self, rng: Generator) -> Sample:
        tile, (x, y, size, mark, glyph, lie) = pick(rng, self.dice)
        dx, dy, growth = rng.normal(0, pick(rng, (0.025, 0.06)), 3)
        angle = rng.uniform(0, 360)
        crop = cut(tile.picture, x + dx * size, y + dy * size, size * np.exp(growth * 1.8), angle)
        identity = int(mark if mark != _OTHER else _OTHER + glyph)
        readable = lie in (Lie.FLAT, Lie.STACKED)
        guessable = readable or rng.random() < 0.2
        labels = (
            int(mark) if guessable else _UNSCORED,
            int(lie),
            identity if readable else _UNSCORED,
        )
        return recoloured(rng, crop), labels

    def decoy(self, rng: Generator) -> Sample:
        while True:
            tile, place, size = self._anywhere(rng)
            sizes = tile.dice[:, SIZE]
            near = np.hypot(*(tile.dice[:, :2] - place).T) < sizes * 0.5
            if not (near & (np.abs(np.log(size / sizes)) < 0.7)).any():
                return _no_die(rng, tile, place, size)

    def hard_decoy(self, rng: Generator) -> Sample:
        tile, (x, y, size) = pick(rng, self.hard_decoys)
        place = rng.normal((x, y), size * 0.04)
        return _no_die(rng, tile, place, size * between(rng, 0.9, 1.1))

    def _anywhere(self, rng: Generator) -> tuple[Tile, Image, float]:
        kind = rng.random()
        if kind < 0.65 and self.decoys:
            tile, decoy = pick(rng, self.decoys)
            return tile, decoy[:2] + rng.normal(0, 1.5, 2), decoy[2] * between(rng, 0.85, 1.2)
        if kind < 0.92:
            # A die's side or shadow, the gap between dice, a single pip or a whole huddle.
            tile, (x, y, size, *_) = pick(rng, self.dice)
            away, zoom = pick(
                rng,
                (
                    (rng.uniform(0.55, 1.3), 0.95),
                    (rng.uniform(0.55, 1), 0.95),
                    (rng.uniform(0, 0.3), 0.42),
                    (0.8, 2.2),
                ),
            )
            offset = turned(np.array([away * size, 0]), rng.uniform(0, 7))
            return tile, offset + np.array([x, y]), size * zoom * between(rng, 0.8, 1.15)
        return pick(rng, self.tiles), rng.uniform(0, TILE, 2), between(rng, 14, DIE_SIZES[1])


class _WithIdentities(nn.Module):
    """The classifier, plus one direction per drawing that its embeddings are pulled towards."""

    def __init__(self, classifier: Classifier, glyphs: int) -> None:
        super().__init__()
        self.classifier = classifier
        self.directions = nn.Parameter(torch.randn(_OTHER + glyphs, EMBEDDING_SIZE) * 0.05)

    def identity_loss(self, embeddings: Tensor, identities: Tensor) -> Tensor:
        known = identities != _UNSCORED
        cosines = (embeddings[known] @ functional.normalize(self.directions).T).float()
        margin = functional.one_hot(identities[known], len(self.directions)) * 0.12
        return functional.cross_entropy((cosines - margin) * 22, identities[known])


def train_classifier(
    classifier: Classifier,
    rendered: Sequence[Tile],
    real: Sequence[Tile],
    glyphs: int,
    steps: int,
    checkpoint: Path,
    pause_at: float,
) -> None:
    model = _WithIdentities(classifier, glyphs)
    # Compiling fuses the small operations, which makes a step about a quarter quicker.
    forward = torch.compile(classifier)
    drawn, photographed = _Source(rendered), _Source(real)
    mix = _MIX_WITH_HARD_DECOYS if drawn.hard_decoys else _FIRST_MIX
    draws = [*drawn.draws(*mix[0]), *photographed.draws(*mix[1])]

    def losses(rng: Generator) -> Losses:
        samples = [draw(rng) for draw in draws]
        crops, labels = (torch.from_numpy(np.array(part)) for part in zip(*samples, strict=True))
        marks, lies, embeddings = forward(crops)
        return {
            "mark": 1.5 * functional.cross_entropy(marks, labels[:, 0], label_smoothing=0.002),
            "lie": functional.cross_entropy(lies, labels[:, 1], label_smoothing=0.001),
            "identity": 0.35 * model.identity_loss(embeddings, labels[:, 2]),
        }

    fit(model, losses, steps, seed=3, checkpoint=checkpoint, pause_at=pause_at)
