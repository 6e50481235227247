"""The path of a hand, from coming into view to leaving it."""

import math

import numpy as np
from numpy.random import Generator

from models.pixels import Floats
from models.scenes.paint import direction, turned
from models.scenes.play.hands import PALM, UNIT, Grip, HandModel
from models.scenes.play.keyframes import Keyframes, Steps, Tremor
from models.scenes.play.tables import MIDDLE, Tabletop, to_edge

_CLOSING = (Grip.OPEN, Grip.RELAXED, Grip.CLAW, Grip.FIST)
# In die widths beyond the edge of the floor.
_OUT_OF_SIGHT, _SHOULDER = 11, 30


class Reach:
    """Each call adds to the path, which so far lasts until `time`.

    The arm points along `heading` when the hand is in the middle. An `unseen` hand is above the
    view, so that only its shadow shows.
    """

    def __init__(
        self,
        rng: Generator,
        table: Tabletop,
        hand: HandModel,
        heading: float,
        start: float,
        grip: Grip,
    ) -> None:
        self.hand, self.heading, self.start, self.unseen = hand, heading, start, False
        self._rng, self._table = rng, table
        along = direction(heading)
        corner = float(np.abs(along) @ MIDDLE)
        self._outside = MIDDLE - along * (corner + _OUT_OF_SIGHT * table.die)
        self._shoulder = MIDDLE - along * (corner + _SHOULDER * table.die)
        self.path = Keyframes(start, np.append(self._outside, 2.5))
        self.grips = Steps(grip)
        self._speed = rng.uniform(40, 75) * table.die
        self._tremor = Tremor(rng, np.array([0.12 * table.die, 0.12 * table.die, 0.04]))

    @property
    def time(self) -> float:
        return self.path.end

    @property
    def place(self) -> Floats:
        return self.path.last[:2]

    def edge(self, inside: float) -> Floats:
        """The place on its way in that is `inside` die widths within the view."""
        away = to_edge(self.heading) - inside * self._table.die
        return np.asarray(MIDDLE - direction(self.heading) * away)

    def move(self, place: Floats, height: float, seconds: float | None = None) -> None:
        # Much as in Fitts's law, a short move takes nearly as long as a long one.
        usual = 0.14 + float(np.linalg.norm(place - self.place)) / self._speed
        self.path.add(seconds or usual, np.append(place, height))

    def touch(self, place: Floats, part: Floats, height: float = 1) -> None:
        """Bring `part` of the hand, in die widths from its palm, over `place`."""
        offset = part * (1, self.hand.side) * self.unit(height)
        palm = place
        for _ in range(4):
            palm = place - turned(offset, self._angle(palm))
        self.move(palm, height)

    def hold(self, seconds: float) -> None:
        self.path.hold_until(self.time + seconds)

    def close_to(self, grip: Grip, seconds: float = 0.1) -> None:
        """Change grip during the next `seconds`, whatever the hand does meanwhile."""
        grips = [grip]
        if grip in _CLOSING and self.grips.last in _CLOSING:
            first, last = _CLOSING.index(self.grips.last), _CLOSING.index(grip)
            grips = [_CLOSING[i] for i in range(first, last, 1 if last > first else -1)][1:] + grips
        for index, each in enumerate(grips):
            self.grips.set(self.time + seconds * index / len(grips), each)

    def shake(self, seconds: float) -> None:
        middle, height = self.place, float(self.path.last[2])
        swing = direction(self._rng.uniform(0, 7)) * self._rng.uniform(0.5, 1.6) * self._table.die
        half_beat = self._rng.uniform(0.08, 0.13)
        for beat in range(round(seconds / half_beat)):
            sign = (-1) ** beat * self._rng.uniform(0.7, 1)
            self.move(middle + swing * sign, height + 0.5 * sign, half_beat)
        self.move(middle, height, half_beat)

    def leave(self, seconds: float | None = None) -> None:
        self.move(self._outside, 2.5, seconds)

    def unit(self, height: float) -> float:
        """How many pixels a die's width of this hand spans at that height."""
        return self._table.die * self.hand.size * self._table.scale_at(height)

    def at(self, time: float) -> Floats:
        """The x, y and height of the palm."""
        return np.asarray(self.path.at(time) + self._tremor.at(time))

    def matrix(self, palm: Floats) -> Floats:
        """From the hand's picture to the floor."""
        angle, scale = self._angle(palm), self.unit(palm[2]) / UNIT
        cos, sin, side = math.cos(angle) * scale, math.sin(angle) * scale, self.hand.side
        matrix = np.array([[cos, -sin * side, 0], [sin, cos * side, 0]])
        matrix[:, 2] = palm[:2] - matrix[:, :2] @ PALM
        return matrix

    def covers(self, time: float, places: Floats) -> bool:
        if self.unseen or not self.start <= time <= self.time:
            return False
        matrix, picture = self.matrix(self.at(time)), self.hand.picture(self.grips.at(time))
        spots = np.linalg.solve(matrix[:, :2], (places - matrix[:, 2]).T).T.astype(int)
        x, y = np.clip(spots, 0, np.array(picture.shape[1::-1]) - 1).T
        return bool(picture[y, x, 3].any())

    def _angle(self, palm: Floats) -> float:
        return math.atan2(palm[1] - self._shoulder[1], palm[0] - self._shoulder[0])
