"""A drawn tray, for trying Skulltray with no camera."""

import random
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from device.cameras.camera import Camera, Clock, Pace, frame_of
from models import BUILT_IN_SETS, DiceSet
from models.pixels import Image
from vision import Frame

if TYPE_CHECKING:
    from models.scenes import DemoTray

_USUAL_DICE = 3
_MOST_DICE = 100
_MOST_WAITING = 3
_SHORTEST_REST = 1.0
_REST_BETWEEN_THROWS = 3.0


def _drawn_tray(dice_set: DiceSet, seed: int) -> "DemoTray":
    from models.scenes import DemoTray

    return DemoTray(dice_set, seed)


class DemoCamera(Camera):
    """Throws when asked, and by itself every few seconds while `wanted()` is some dice.

    Where those are numbered dice, `shapes()` has the shape of each.
    """

    name = "the demo tray"
    demo = True

    def __init__(
        self,
        dice_set: DiceSet = BUILT_IN_SETS["auto"],
        wanted: Callable[[], int] = lambda: 0,
        tray: Callable[[DiceSet, int], "DemoTray"] = _drawn_tray,
        clock: Clock = time,
    ) -> None:
        self.dice_set = dice_set
        self.wanted, self._new_tray, self._clock = wanted, tray, clock
        self.shapes: Callable[[], Sequence[str]] = tuple
        self._asked: deque[Callable[[], int]] = deque(maxlen=_MOST_WAITING)

    def throw(self, count: int | None = None) -> None:
        """May be called from any thread. With no `count`, it throws what is wanted by then."""
        # A throw in the air may yet give the table what it wants now.
        otherwise = 0 if self.wanted() else _USUAL_DICE
        self._asked.append(lambda: count or self.wanted() or otherwise)

    def open(self) -> None:
        """There is nothing to claim: each session of frames draws its own tray."""

    def frames(self) -> Iterator[Frame]:
        dice_set = self.dice_set
        tray = self._new_tray(dice_set, random.getrandbits(32))
        pace = Pace(self._clock)
        for number, picture in enumerate(self._pictures(tray)):
            if self.dice_set is not dice_set:
                return
            pace.wait_until(number / tray.fps)
            yield frame_of(number / tray.fps, picture)

    def close(self) -> None:
        self._asked.clear()

    def _pictures(self, tray: "DemoTray") -> Iterator[Image]:
        rested = 0.0
        while True:
            yield tray.picture
            rested += 1 / tray.fps
            if self._asked and rested >= _SHORTEST_REST:
                count = self._asked.popleft()()
            else:
                count = self.wanted() if rested >= _REST_BETWEEN_THROWS else 0
            if (count := min(count, _MOST_DICE)) > 0:
                shapes = self.shapes()[:count]
                yield from tray.throw(count - len(shapes), shapes)
                rested = 0.0
