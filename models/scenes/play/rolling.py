"""How a die moves. Each path is planned back from where it stops, so its mark is known."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

import cv2
import numpy as np
from numpy.random import Generator

from models.pixels import Floats
from models.scenes.play.keyframes import Steps
from models.scenes.renderer import Pose, rotation, tipped

Motion = Callable[[float], Pose]
_QUARTER = np.pi / 2
# What brings each side to the top, in the order of a cube's stamps.
_SIDE_UP = [
    rotation(np.multiply(turn, _QUARTER))
    for turn in ((0, -1, 0), (1, 0, 0), (0, 0, 0), (0, 1, 0), (-1, 0, 0), (2, 0, 0))
]


def turn_with_top(side: int, angle: float) -> Floats:
    return np.asarray(rotation((0, 0, angle)) @ _SIDE_UP[side])


def top_side(pose: Pose) -> int:
    return int(np.concatenate([pose.turn[2], -pose.turn[2]]).argmax())


class DiePath:
    """What one die does: at any time it rests in a pose, moves, or is out of sight."""

    def __init__(self) -> None:
        self.states: Steps[Pose | Motion | None] = Steps(None)

    @property
    def pose(self) -> Pose:
        """Where it was last left."""
        assert isinstance(self.states.last, Pose)
        return self.states.last

    def at(self, time: float) -> Pose | None:
        state = self.states.at(time)
        return state(time) if callable(state) else state

    def move(self, start: float, motion: Motion, end: float, then: Pose | None) -> None:
        self.states.set(start, motion)
        self.states.set(end, then)


@dataclass(frozen=True)
class Roll:
    """Falls from `height`, bounces and tumbles along `route`, then rocks or spins to `rest`.

    `tumble` and `twist` are rotation vectors that unwind on the way, and `spin` is in radians.
    """

    rest: Pose
    route: tuple[Floats, ...]
    start: float
    seconds: float
    height: float
    tumble: Floats
    twist: Floats
    settling: float
    spin: float
    hop: float = 0
    """How high it jumps, if it starts on the floor."""

    @property
    def end(self) -> float:
        return self.start + self.seconds + self.settling

    def __call__(self, time: float) -> Pose:
        elapsed = max(time - self.start, 0)
        unsettled = min(max(self.end - time, 0) / self.settling, 1)
        turn = rotation((0, 0, self.spin * (0.7 * unsettled + 0.3) * unsettled)) @ self.rest.turn
        if elapsed >= self.seconds:
            # It overshoots its last edge and rocks back; a spinning die wobbles for longer.
            phase = (elapsed - self.seconds) * 45
            axis = self.tumble + self.twist
            lean = np.array([-axis[1], axis[0]]) / (math.hypot(axis[0], axis[1]) + 1e-9)
            return replace(self.rest, turn=tipped(lean * 0.2 * unsettled * math.sin(phase)) @ turn)
        left = 1 - elapsed / self.seconds
        # Friction slows it, but it still has some speed when it drops onto its last side.
        to_go = left * (0.75 * left + 0.25)
        turning = left * (0.45 * left + 0.55)
        turn = rotation(self.tumble * turning) @ rotation(self.twist * turning) @ turn
        return replace(
            self.rest, place=self._along(to_go), turn=turn, lift=2 * self._above(elapsed)
        )

    def _along(self, to_go: float) -> Floats:
        legs = [(a, b, math.dist(a, b)) for a, b in pairwise(self.route[::-1])]
        distance = to_go * sum(length for _, _, length in legs)
        for near, far, length in legs:
            if distance < length:
                return np.asarray(near + (far - near) * (distance / length))
            distance -= length
        return self.route[0]

    def _above(self, elapsed: float) -> float:
        """Each bounce keeps half the speed, and all are over well before the tumbling is."""
        peak = self.height or self.hop
        fall = min(math.sqrt(peak / 300), self.seconds / 4)
        if self.hop:
            elapsed -= fall
        if elapsed < fall:
            return peak * (1 - (elapsed / fall) ** 2)
        elapsed -= fall
        for share in (0.5, 0.25, 0.125):
            if elapsed < 2 * fall * share:
                return peak * (share**2 - (elapsed / fall - share) ** 2)
            elapsed -= 2 * fall * share
        return 0


def random_roll(
    rng: Generator,
    rest: Pose,
    route: tuple[Floats, ...],
    start: float,
    height: float,
    turn: Floats | None = None,
) -> Roll:
    """`turn` is how the die lies at the start, if that can be seen."""
    widths = sum(math.dist(a, b) for a, b in pairwise(route)) / rest.width
    seconds = (0.16 + 0.13 * math.sqrt(widths)) * rng.uniform(0.8, 1.4)
    back = route[-2] - route[-1]
    axis = np.array([-back[1], back[0], 0]) / (math.hypot(*back) + 1e-9)
    tumble = (axis + rng.normal(0, 0.25, 3)) * (widths * rng.uniform(0.8, 1.4) + rng.uniform(1, 3))
    settling, spin = rng.uniform(0.04, 0.14), rng.normal(0, 0.15)
    if rng.random() < 0.06:
        settling = rng.uniform(0.3, 0.9)
        spin = settling * rng.uniform(8, 18) * rng.choice((-1, 1))
    twist = np.zeros(3)
    if turn is not None:
        twist = rotation_vector(rotation(-tumble) @ turn @ rest.turn.T @ rotation((0, 0, -spin)))
    return Roll(rest, route, start, seconds, height, tumble, twist, settling, spin)


def knocked_over(rng: Generator, pose: Pose, place: Floats, start: float) -> Roll:
    """Over whichever of its edges is nearest the way it is pushed."""
    edges = [axis * sign for axis in pose.turn.T for sign in (1, -1)]
    edge = max(edges, key=lambda each: float(each[:2] @ (place - pose.place)))
    turn = rotation((0, 0, rng.normal(0, 0.4))) @ tipped(edge[:2] * _QUARTER) @ pose.turn
    rest, twist = replace(pose, place=place, turn=turn), rotation_vector(pose.turn @ turn.T)
    seconds = rng.uniform(0.14, 0.3)
    return Roll(rest, (pose.place, place), start, seconds, 0, np.zeros(3), twist, 0.08, 0)


def rotation_vector(matrix: Floats) -> Floats:
    return np.ravel(cv2.Rodrigues(matrix)[0])


def slide(
    pose: Pose, place: Floats, angle: float, start: float, end: float, lift: float = 0
) -> Motion:
    """To `place` with the same side up, turning by `angle` and rising by `lift` on the way."""

    def motion(time: float) -> Pose:
        u = min(max((time - start) / (end - start), 0), 1)
        share = u * u * (3 - 2 * u)
        return replace(
            pose,
            place=pose.place + (place - pose.place) * share,
            turn=rotation((0, 0, angle * share)) @ pose.turn,
            lift=lift * 4 * u * (1 - u),
        )

    return motion
