"""Watches every frame cheaply, and reads the picture only where something new lies still."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np

from models.pixels import Image
from vision.frames import Frame
from vision.reader import Reader
from vision.reading import Die, Doubt
from vision.video.arms import Backdrop, grown, loose_movers
from vision.video.motion import Motion, sharp_change
from vision.video.tracker import Absence, Tracker, same_die

# In seconds.
BRIEFLY = 0.06
_QUIET = 0.3
_FLIGHT_MEMORY = 1.5
_ARM_BECOMES_SCENERY = 3.0
_OLDEST_BACKDROP = 10.0

_GUESSED_DIE_SHARE = 1 / 22
_DARK = 10
_IN_A_HAND = 0.4
_PERHAPS_PATTERN = Doubt.MAYBE_NOT_A_DIE, Doubt.HIDDEN


@dataclass(frozen=True)
class Look:
    """The dice of one picture. `rested` has, for each new die, when it stopped moving."""

    time: float
    picture: Image
    rested: Mapping[Die, float]
    old: tuple[Die, ...]
    flown: bool
    """Some new die was seen on its way there, with no hand on it."""
    touched: bool
    """An arm is close to a new die."""
    overcast: bool
    """An arm or its shadow is, which can be told even on a table the colour of skin."""
    last_flight: float
    """When something small last moved clear of any arm or shadow."""
    stirring: bool
    """Something small is moving, perhaps within a shadow."""


class Observer:
    def __init__(self, reader: Reader, first: Frame) -> None:
        self.tracker = Tracker()
        self._reader, self._motion = reader, Motion()
        picture = first.picture()
        self._backdrop = Backdrop.of(self._motion.add(first.time, first.preview), picture)
        self._width = picture.shape[1]
        self._grid_scale = self._backdrop.levels.shape[1] / self._width
        self._looked_at: Image | None = None
        self._arms_before: Image | None = None
        self._coloured_arms: tuple[float, Image | None] = first.time, None
        self._flights: deque[tuple[float, complex]] = deque()
        self._die_size: float | None = None
        self._disturbed = self._arm_resting = False

    def watch(self, frame: Frame) -> None:
        moment = self._motion.add(frame.time, frame.preview)
        if moment.moving is not None:
            self._disturbed, self._arm_resting = True, False
            self._note_flights(moment.moving, frame)
        elif not self._disturbed and frame.time - self._backdrop.time > _OLDEST_BACKDROP:
            self._backdrop = Backdrop.of(moment, frame.picture())

    def sees_something_new(self) -> bool:
        motion = self._motion
        if not self._disturbed:
            return False
        if self._still_for >= _QUIET:
            return not self._arm_resting or self._still_for >= _ARM_BECOMES_SCENERY
        change = sharp_change(motion.now.levels, self._backdrop.levels)
        if self._looked_at is not None:
            change = cv2.min(change, sharp_change(motion.now.levels, self._looked_at))
        fresh = motion.standing_out(change)
        if fresh is None:
            return False
        still = fresh & ~grown(motion.moved_within(BRIEFLY), self._die_on_grid * 0.3)
        return int(np.count_nonzero(still)) >= max(4, 0.05 * self._die_on_grid**2)

    def look(self, picture: Image, earlier: Look | None) -> Look:
        motion, quiet = self._motion, self._still_for >= _QUIET
        # A quiet tray is searched at every size, in case the dice or the camera have changed.
        dice = self._reader.read(picture, None if quiet else self._die_size).dice
        if sizes := [die.size for die in dice if die.sure]:
            self._die_size = median(sizes)
        present = Backdrop.of(motion.now, picture)
        places = [complex(die.x, die.y) * self._grid_scale for die in dice]
        arms = self._backdrop.arms(present, self._die_on_grid, places)
        covers = arms | self._backdrop.arms_and_shadows(present.levels, self._die_on_grid)
        rested, old, flown = {}, [], False
        rests = {die: self._rest_of(die, earlier) for die in dice}
        fliers = {die for die, since in rests.items() if self._flew(die, since)}
        cleared = not any(map(self.tracker.never_left, dice))
        rethrown = cleared and self.tracker.landed_alike([die for die in fliers if die.sure])
        for die, since in rests.items():
            flew = die in fliers
            unchanged = motion.was_there(self._backdrop.fine, *self._place(die))
            if unchanged and die.doubt in _PERHAPS_PATTERN and not self.tracker.remembers(die):
                continue
            back_again = die.sure and not unchanged and self.tracker.was_taken(die)
            if self._is_old(die, rethrown or back_again, unchanged):
                old.append(die)
            elif self._share_under(arms, die, 1.6) < _IN_A_HAND or (flew and die.sure):
                rested[die] = since
                flown |= flew
        look = Look(
            motion.now.time,
            picture,
            rested,
            tuple(old),
            flown,
            touched=any(self._share_under(arms, die, 1.6) > 0.04 for die in rested),
            overcast=any(self._share_under(covers, die, 1.6) > 0.04 for die in rested),
            last_flight=self.last_flight,
            stirring=bool(loose_movers(motion.moved_within(BRIEFLY), arms, self._die_on_grid)),
        )
        self._take_stock(look, present, arms, covers)
        return look

    def _take_stock(self, look: Look, present: Backdrop, arms: Image, covers: Image) -> None:
        if look.rested or look.time - look.last_flight < BRIEFLY:
            if_bare = Absence.MOVED
        elif covers.any() or self._still_for < BRIEFLY:
            if_bare = Absence.LIFTED
        else:
            if_bare = Absence.TAKEN
        if present.fine.mean() > _DARK:
            self.tracker.update(
                look.old,
                near_arm=lambda die: self._share_under(covers, die, 2) > 0,
                absence=lambda die: (
                    if_bare if self._share_under(covers, die, 0.7) < 0.1 else Absence.COVERED
                ),
            )
        self._looked_at = present.levels
        if look.rested:
            return
        overdue = look.time - self._backdrop.time > _OLDEST_BACKDROP + _ARM_BECOMES_SCENERY * 2
        # A passing shadow must not become the backdrop, or its going would look like an arm.
        if self._still_for >= (_ARM_BECOMES_SCENERY if covers.any() else _QUIET):
            self._backdrop, self._disturbed = present, False
        elif overdue and not arms.any() and look.time - look.last_flight > _QUIET:
            self._backdrop = present
        self._arm_resting = self._still_for >= _QUIET

    @property
    def last_flight(self) -> float:
        return self._flights[-1][0] if self._flights else -np.inf

    @property
    def _still_for(self) -> float:
        return self._motion.now.time - self._motion.last_moved

    @property
    def _die_on_grid(self) -> float:
        tray, grid = self._reader.tray, self._backdrop.levels.shape
        if self._die_size:
            return float(self._die_size * self._grid_scale)
        return float(
            tray.die_size / tray.width * grid[1] if tray else max(grid) * _GUESSED_DIE_SHARE
        )

    def _place(self, die: Die) -> tuple[float, float, float]:
        return die.x / self._width, die.y / self._width, die.size / self._width

    def _share_under(self, mask: Image, die: Die, reach: float) -> float:
        """How much of the square within `reach` die widths of a die is in a grid mask."""
        x, y, half = (int(value * self._grid_scale) for value in (die.x, die.y, die.size * reach))
        part = mask[max(0, y - half) : y + half + 1, max(0, x - half) : x + half + 1]
        return float(part.mean()) if part.size else 0

    def _rest_of(self, die: Die, earlier: Look | None) -> float:
        since = self._motion.still_since(*self._place(die))
        if earlier and since <= max(earlier.time, self._motion.moments[0].time):
            return min([since, *(t for seen, t in earlier.rested.items() if same_die(die, seen))])
        return since

    def _is_old(self, die: Die, rethrown: bool, unchanged: bool) -> bool:
        """Dice found as they lay before are old, unless the tray was cleared and some flew."""
        if self.tracker.remembers(die):
            return not rethrown
        return unchanged

    def _note_flights(self, moving: Image, frame: Frame) -> None:
        before, now = self._motion.moments[-2], self._motion.now
        while self._flights and self._flights[0][0] < now.time - _FLIGHT_MEMORY:
            self._flights.popleft()
        # A lamp going on or off makes every die look as if it had moved.
        if abs(np.median(now.levels[::8, ::8] - before.levels[::8, ::8].astype(int))) > 3:
            return
        die = self._die_on_grid
        arms = self._backdrop.arms_and_shadows(now.levels, die)
        swept = arms if self._arms_before is None else arms | self._arms_before
        self._arms_before = arms
        if loose_movers(moving, swept, die):
            swept = swept | self._arms_by_colour(frame)
            self._flights.extend((now.time, place) for place in loose_movers(moving, swept, die))

    def _arms_by_colour(self, frame: Frame) -> Image:
        """In grey, a hand as bright as the table falls apart into small things that move."""
        time, arms = self._coloured_arms
        if arms is None or frame.time - time > BRIEFLY:
            present = Backdrop.of(self._motion.now, frame.picture())
            arms = grown(self._backdrop.arms(present, self._die_on_grid, ()), self._die_on_grid / 2)
            self._coloured_arms = frame.time, arms
        return arms

    def _flew(self, die: Die, rested: float) -> bool:
        """Whether something small was seen moving by itself, in several frames, on its way here."""
        place, width = complex(die.x, die.y) * self._grid_scale, die.size * self._grid_scale
        trail = [
            (time, abs(passed - place) / width)
            for time, passed in self._flights
            if rested - 0.7 < time < rested + BRIEFLY and abs(passed - place) < 4 * width
        ]
        frames = len({time for time, _ in trail})
        return frames >= 3 and min(far for _, far in trail) < 1.2 < max(far for _, far in trail)
