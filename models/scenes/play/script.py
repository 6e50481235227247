"""Everything that happens at one table, and the truth about it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

import cv2
import numpy as np
from numpy.random import Generator

from models.pixels import Floats
from models.scenes.paint import pick
from models.scenes.play.hands import Grip, HandModel
from models.scenes.play.keyframes import Keyframes, Steps, Tremor
from models.scenes.play.layers import Patch
from models.scenes.play.reaches import Reach
from models.scenes.play.rolling import DiePath, Roll, random_roll, top_side, turn_with_top
from models.scenes.play.tables import HALF_VIEW, MIDDLE, Mount, Tabletop
from models.scenes.play.tower import Tower
from models.scenes.renderer import Pose, rotation
from models.scenes.solid import Solid

_SPACING, _NUMBERED_SHARE = 1.38, 0.25
_OUTLINE = np.array([[0, 0], *([np.cos(k * np.pi / 4), np.sin(k * np.pi / 4)] for k in range(8))])


@dataclass(frozen=True)
class TrueThrow:
    """The first die is let go at `start` and the last stops at `rest`.

    `clear` is the first moment after that when no hand or cup hides any of `dice`. With `doubt`,
    one of them is an earlier die that was knocked over, and the right answer is to ask.
    """

    way: str
    marks: tuple[str, ...]
    start: float
    rest: float
    clear: float
    doubt: bool
    dice: tuple[Pose, ...]


@dataclass(frozen=True)
class Prop:
    """A thing that comes under the palm of `reach`, and lies still from `set_down` on."""

    picture: Patch
    reach: Reach
    set_down: float

    def at(self, time: float) -> Patch:
        x, y = self.reach.path.at(min(time, self.set_down))[:2].astype(int)
        return replace(self.picture, x=self.picture.x + x, y=self.picture.y + y)


class Stutter(Enum):
    DROPPED = auto()
    REPEATED = auto()
    RECODED = auto()
    """Repeated with other noise, as by a video's encoder."""


def moved_by(x: float, y: float, angle: float, zoom: float = 1) -> Floats:
    """The matrix of a move about the middle of the floor."""
    matrix: Floats = cv2.getRotationMatrix2D(tuple(MIDDLE), np.degrees(angle), zoom)
    matrix[:, 2] += x, y
    return matrix


class Script:
    """Actions are added at `now`, and move it on. `lying` are the dice in the tray by then.

    `light` is the brightness of the room and the share of it that a side lamp gives. `jolts` move
    the tray. No die stops in one of `obstacles`, each a centre and a radius, or in `outlines`.
    `camera` and `slides` are lasting moves of the camera and the tray, as `moved_by` takes them.
    `lit` is the table under the lamp of the time.
    """

    def __init__(self, rng: Generator, table: Tabletop, tower: bool = False) -> None:
        self.rng, self.table, self.now = rng, table, 0.0
        self.hands = HandModel(rng), HandModel(rng)
        seat = rng.uniform(0, 2 * np.pi)
        self._seats = seat, seat + rng.uniform(1.6, 2 * np.pi - 1.6)
        self.tower = Tower(rng, table) if tower else None
        self.obstacles = self.tower.footprint if self.tower else []
        self.dice: list[DiePath] = []
        self.lying: list[DiePath] = []
        self.reaches: list[Reach] = []
        self.throws: list[TrueThrow] = []
        self.light, self.jolts = Keyframes(0, np.array([1, 0])), Keyframes(0, np.zeros(2))
        self.camera, self.slides = Keyframes(0, np.array([0, 0, 0, 1])), Keyframes(0, np.zeros(3))
        self.lit, self.stutters = Steps(table), Steps[Stutter | None](None)
        self.props: list[Prop] = []
        self.outlines: list[Floats] = []
        sway = 0 if table.mount is Mount.FIXED else rng.uniform(2.5, 7)
        self.sway = Tremor(rng, np.array([sway, sway, sway / 700]))

    def reach(self, grip: Grip, person: int | None = None, start: float | None = None) -> Reach:
        person = int(self.rng.integers(2)) if person is None else person
        heading = self._seats[person] + self.rng.uniform(-0.35, 0.35)
        start = self.now if start is None else start
        self.reaches.append(Reach(self.rng, self.table, self.hands[person], heading, start, grip))
        return self.reaches[-1]

    def somewhere(self, share: float = 0.6) -> Floats:
        """A place within that share of the tray, about its middle."""
        return np.asarray(MIDDLE + self.table.half_extent * self.rng.uniform(-share, share, 2))

    def free_place(
        self, near: Floats, spread: float, source: Floats | None = None, but: DiePath | None = None
    ) -> Floats:
        """Room for a die about `spread` widths from `near`, and further only if need be.

        If possible, no die lies on the way there from `source`. The die `but` is ignored.
        """
        die = self.table.die
        widening = spread + np.linspace(0, 1, 600)[:, None] ** 3 * 9
        places = near + self.rng.normal(0, die, (600, 2)) * widening
        places = places[self.table.holds(places)]
        room = -self._overlap(places, but)
        if source is not None:
            ways = places - source
            for other in (each.pose.place for each in self.lying if each.at(self.now)):
                share = np.clip(ways @ (other - source) / (ways * ways).sum(1), 0, 1)
                miss = np.linalg.norm(source + ways * share[:, None] - other, axis=1)
                room -= 1e-6 * (miss < die * 1.1)
        return np.asarray(places[room.argmax()])

    def has_room(self, places: Floats) -> bool:
        return bool(self.table.holds(places).all() and not self._overlap(places).any())

    def _overlap(self, places: Floats, but: DiePath | None = None) -> Floats:
        """How far a die at each place would be inside another or an obstacle, or out of view."""
        spacing = _SPACING * self.table.die
        others = [(each.pose.place, spacing) for each in self.lying if each is not but]
        overlap = np.zeros(len(places))
        for centre, radius in [*others, *self.obstacles]:
            overlap = np.maximum(overlap, radius - np.linalg.norm(places - centre, axis=1))
        for outline in self.outlines:
            depths = [cv2.pointPolygonTest(outline, place, True) for place in places.tolist()]
            overlap = np.maximum(overlap, np.add(depths, self.table.die))
        if self.camera.end or self.slides.end:
            for move in moved_by(*self.slides.last), moved_by(*self.camera.last):
                places = places @ move[:, :2].T + move[:, 2]
            beyond = (np.abs(places - MIDDLE) - HALF_VIEW).max(1) + spacing
            overlap = np.maximum(overlap, beyond)
        return overlap

    def fair_pose(self, place: Floats, solid: Solid | None = None) -> Pose:
        rng, table = self.rng, self.table
        if solid is None:
            numbered = table.numbered and rng.random() < _NUMBERED_SHARE
            solid = pick(rng, table.numbered)[0] if numbered else pick(rng, table.cubes)
        side, angle = int(rng.integers(6)), rng.uniform(0, 2 * np.pi)
        turn = rotation((0, 0, angle)) if solid.polyhedron else turn_with_top(side, angle)
        return Pose(solid, place, table.die, turn)

    def lay(self, place: Floats, time: float) -> DiePath:
        """A new die that is simply there from `time` on."""
        die = DiePath()
        die.states.set(time, self.fair_pose(place))
        self.dice.append(die)
        self.lying.append(die)
        return die

    def roll(self, route: tuple[Floats, ...], start: float, height: float) -> tuple[DiePath, Roll]:
        """A new die that rolls along `route`."""
        die = self.lay(route[-1], start)
        roll = random_roll(self.rng, die.pose, route, start, height)
        die.move(start, roll, roll.end, roll.rest)
        return die, roll

    def hidden(self, poses: Sequence[Pose], time: float) -> bool:
        """Whether a hand or a cup is over any part of these dice."""
        places = np.vstack([pose.place + _OUTLINE * pose.width * 0.8 for pose in poses])
        return any(reach.covers(time, places) for reach in self.reaches)

    def record(
        self, way: str, poses: Sequence[Pose], start: float, rest: float, doubt: bool = False
    ) -> None:
        """Note a throw, once the hands that may hide it have their paths."""
        clear = rest
        # A glimpse between two fingers does not count.
        while any(self.hidden(poses, clear + later) for later in (0, 0.05, 0.1, 0.15, 0.2)):
            clear += 0.02
        marks = tuple(sorted(map(self._mark_of, poses)))
        self.throws.append(TrueThrow(way, marks, start, rest, clear, doubt, tuple(poses)))
        self.now = max(self.now, clear)

    def _mark_of(self, pose: Pose) -> str:
        numbers = (mark for solid, mark in self.table.numbered if solid is pose.solid)
        return next(numbers, self.table.marks[top_side(pose)])

    def record_rolls(self, way: str, rolls: Sequence[Roll], doubt: bool = False) -> None:
        start, rest = min(roll.start for roll in rolls), max(roll.end for roll in rolls)
        self.record(way, [roll.rest for roll in rolls], start, rest, doubt)

    def wait_for_hands(self) -> None:
        # The last of a hand's way out is beyond the view.
        self.now = max([self.now, *(reach.time - 0.15 for reach in self.reaches)])
