"""Moving pictures of a tray: dice are thrown in, and a hand collects them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from models.pixels import Floats, Image
from models.scenes.clutter import hand_mask, skin
from models.scenes.paint import blended, direction, shaded, softened
from models.scenes.renderer import Pose, Renderer, rotation
from models.scenes.solid import Solid

FPS = 30
_MARGIN = 1.5
_SPACING = 1.45


def _eased(progress: float) -> float:
    return progress * progress * (3 - 2 * progress)


class Performance:
    """A tray that things happen to. Each action yields its frames, `FPS` to the second."""

    def __init__(self, renderer: Renderer, die: float, rng: Generator) -> None:
        self._renderer, self._die, self._rng = renderer, die, rng
        shape = renderer.floor.shape
        self._extent = np.array(shape[1::-1], float)
        self._skin = skin(rng, shape, die)
        self._resting: list[Pose] = []
        self.picture = renderer.floor
        """The tray as it lies now."""

    def wait(self, seconds: float) -> Iterator[Image]:
        for _ in range(round(seconds * FPS)):
            yield self.picture

    def throw(self, cubes: Sequence[Solid]) -> Iterator[Image]:
        """Tumble dice in from one side. Each lands with its top up, clear of those lying there."""
        rng, heading = self._rng, self._rng.uniform(0, 2 * np.pi)
        hand = self._outside(heading)
        landed: list[Pose] = []
        for cube in cubes:
            place = self._free_place([*self._resting, *landed])
            landed.append(Pose(cube, place, self._die, rotation((0, 0, rng.uniform(0, 7)))))
        lengths = rng.integers(round(0.45 * FPS), FPS, len(cubes))
        starts = hand + rng.normal(0, self._die, (len(cubes), 2))
        for step in range(1, lengths.max() + 1):
            flights = list(zip(landed, starts, lengths, strict=True))
            stopped = [pose for pose, _, length in flights if step == length]
            self._resting, self.picture = self._resting + stopped, self._with_dice(stopped)
            moving = [self._tumbling(p, start, 1 - step / n) for p, start, n in flights if step < n]
            reach = np.sin(min(step / (0.5 * FPS), 1) * np.pi) * 3 * self._die
            picture, palm = self._with_dice(moving), hand + direction(heading, reach)
            yield self._with_hand(picture, palm, heading) if step < 0.5 * FPS else picture

    def collect(self) -> Iterator[Image]:
        """Sweep up all the dice."""
        taken, heading = self._resting, self._rng.uniform(0, 2 * np.pi)
        if not taken:
            return
        middle = np.mean([pose.place for pose in taken], axis=0)
        yield from self._glide(self._outside(heading), middle, heading, 0.3)
        self._resting, self.picture = [], self._renderer.floor
        for step in range(1, 7):
            share = _eased(step / 6)
            swept = [replace(p, place=p.place + (middle - p.place) * share) for p in taken]
            yield self._with_hand(self._with_dice(swept), middle, heading)
        yield from self._glide(middle, self._outside(heading), heading, 0.3)

    def _outside(self, heading: float) -> Floats:
        """Where a hand that points along `heading` is just out of the picture."""
        along = direction(heading)
        to_edge = (self._extent / 2 / np.maximum(np.abs(along), 1e-6)).min()
        return np.asarray(self._extent / 2 - along * (to_edge + 7 * self._die))

    def _free_place(self, others: Sequence[Pose]) -> Floats:
        margin = self._die * _MARGIN
        places = self._rng.uniform(margin, self._extent - margin, (400, 2))
        if not others:
            return np.asarray(places[0])
        taken = np.array([pose.place for pose in others])
        room = np.linalg.norm(places[:, None] - taken, axis=2).min(1)
        return np.asarray(places[np.minimum(room, self._die * _SPACING).argmax()])

    def _tumbling(self, pose: Pose, start: Floats, to_go: float) -> Pose:
        offset = (start - pose.place) * to_go**1.8
        roll = rotation(np.array([-offset[1], offset[0], offset[0] * 0.3]) * 1.1 / self._die)
        bounce = abs(np.sin(to_go * 9)) * to_go * 1.5
        return replace(pose, place=pose.place + offset, turn=roll @ pose.turn, lift=bounce)

    def _glide(self, start: Floats, end: Floats, angle: float, seconds: float) -> Iterator[Image]:
        steps = round(seconds * FPS)
        for step in range(1, steps + 1):
            yield self._with_hand(self.picture, start + (end - start) * _eased(step / steps), angle)

    def _with_dice(self, poses: Sequence[Pose]) -> Image:
        middle, margin = self._extent / 2, 2 * self._die
        seen = [pose for pose in poses if (np.abs(pose.place - middle) < middle + margin).all()]
        return replace(self._renderer, floor=self.picture).draw(seen)[0]

    def _with_hand(self, picture: Image, palm: Floats, angle: float) -> Image:
        mask = hand_mask(picture.shape, palm, angle, self._die, 0.1)
        swell = softened(mask, self._die * 0.4) / np.float32(255)
        lit = shaded(self._skin, 0.5 + swell / 2)
        return blended(shaded(picture, 1 - swell / 2), lit, mask / np.float32(255))
