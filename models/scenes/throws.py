"""Moving pictures of a tray: dice are thrown in, and a hand collects them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from models.pixels import Floats, Image
from models.scenes.clutter import hand_mask, skin
from models.scenes.cube import Cube
from models.scenes.paint import blended, shaded, softened, turned
from models.scenes.renderer import Pose, Renderer, rotation

FPS = 30
_MARGIN = 1.5
_SPACING = 1.45


@dataclass(frozen=True)
class _Hand:
    palm: Floats
    angle: float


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
        self._settled = renderer.floor

    @property
    def picture(self) -> Image:
        """The tray as it lies now."""
        return self._frame()

    def wait(self, seconds: float) -> Iterator[Image]:
        for _ in range(round(seconds * FPS)):
            yield self._frame()

    def throw(self, cubes: Sequence[Cube]) -> Iterator[Image]:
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
            self._land([pose for pose, _, length in flights if step == length])
            moving = [self._tumbling(p, start, 1 - step / n) for p, start, n in flights if step < n]
            reach = np.sin(min(step / (0.5 * FPS), 1) * np.pi) * 3 * self._die
            palm = hand + turned(np.array([reach, 0]), heading)
            yield self._frame(moving, _Hand(palm, heading) if step < 0.5 * FPS else None)

    def collect(self) -> Iterator[Image]:
        """Sweep up all the dice."""
        taken, heading = self._resting, self._rng.uniform(0, 2 * np.pi)
        if not taken:
            return
        middle = np.mean([pose.place for pose in taken], axis=0)
        yield from self._glide(self._outside(heading), middle, heading, 0.3)
        self._resting, self._settled = [], self._renderer.floor
        for step in range(1, 7):
            share = _eased(step / 6)
            swept = [replace(p, place=p.place + (middle - p.place) * share) for p in taken]
            yield self._frame(swept, _Hand(middle, heading))
        yield from self._glide(middle, self._outside(heading), heading, 0.3)

    def _land(self, poses: list[Pose]) -> None:
        self._resting = self._resting + poses
        self._settled = replace(self._renderer, floor=self._settled).draw(poses)[0]

    def _outside(self, heading: float) -> Floats:
        """Where a hand that points along `heading` is just out of the picture."""
        direction = turned(np.array([1.0, 0]), heading)
        to_edge = (self._extent / 2 / np.maximum(np.abs(direction), 1e-6)).min()
        return np.asarray(self._extent / 2 - direction * (to_edge + 7 * self._die))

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
            yield self._frame(hand=_Hand(start + (end - start) * _eased(step / steps), angle))

    def _frame(self, moving: Sequence[Pose] = (), hand: _Hand | None = None) -> Image:
        picture = self._settled
        margin = 2 * self._die
        if seen := [
            p
            for p in moving
            if (np.abs(p.place - self._extent / 2) < self._extent / 2 + margin).all()
        ]:
            picture = replace(self._renderer, floor=picture).draw(seen)[0]
        if hand:
            mask = hand_mask(picture.shape, hand.palm, hand.angle, self._die, 0.1)
            swell = softened(mask, self._die * 0.4) / np.float32(255)
            lit = shaded(self._skin, 0.5 + swell / 2)
            picture = blended(shaded(picture, 1 - swell / 2), lit, mask / np.float32(255))
        return picture
