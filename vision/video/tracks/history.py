"""The last few seconds of regions, to trace how a die came to where it lies."""

from collections import deque
from collections.abc import Iterator
from itertools import pairwise, takewhile
from math import inf
from typing import NamedTuple

from vision.video.observation import Observation, Region, Shift
from vision.video.tracks.arms import is_arm, is_loose
from vision.video.tracks.settings import TRACKS


class Mover(NamedTuple):
    """A loose region of one frame."""

    time: float
    place: complex
    at_edge: bool


class _Past(NamedTuple):
    """`back` leads to the first view, and in that lie the middle of the `arm` and the `loose`."""

    seen: Observation
    back: Shift
    arm: complex | None
    loose: list[Mover]


class History:
    """Takes and gives places in the present view, however the camera has moved."""

    def __init__(self, die: float) -> None:
        self.die, self._shift = die, Shift()
        self._frames: deque[_Past] = deque()

    def add(self, seen: Observation) -> None:
        self._shift = self._shift.then(seen.shift)
        self._frames.append(self._judged(seen, self._shift.undone))
        while self._frames[0].seen.time < seen.time - TRACKS.history:
            self._frames.popleft()

    def resize(self, die: float) -> None:
        """What was seen before the width of a die was known is judged by it too."""
        self.die = die
        self._frames = deque(self._judged(past.seen, past.back) for past in self._frames)

    def _judged(self, seen: Observation, back: Shift) -> _Past:
        arms = (region for region in seen.regions if is_arm(region, self.die))
        arm = max(arms, key=lambda region: region.area, default=None)
        loose = (region for region in seen.regions if is_loose(region, self.die))
        movers = [Mover(seen.time, back(region.centre), region.at_edge) for region in loose]
        return _Past(seen, back, back(arm.centroid) if arm else None, movers)

    def _back_to(self, time: float) -> Iterator[_Past]:
        return takewhile(lambda past: past.seen.time > time, reversed(self._frames))

    def at(self, place: complex, within: float, since: float) -> Iterator[tuple[float, Region]]:
        """Each region that has been there, with its time, newest first."""
        first = self._shift.undone(place)
        for seen, back, _, _ in self._back_to(since):
            then = (first - back.offset) / back.turn
            yield from ((seen.time, r) for r in seen.regions if r.near(then, within * self.die))

    def rested(self, place: complex, since: float) -> float:
        """When something last moved there, or else when something new was first there."""
        first = self._frames[-1].seen.time
        for first, region in self.at(place, TRACKS.on_top, since):
            if region.moving:
                return first
        return first

    def arms(self, since: float) -> list[bool]:
        """For each frame, whether it has one."""
        return [past.arm is not None for past in self._back_to(since)]

    def shakes(self, since: float, until: float) -> int:
        """How often the largest arm turned straight back."""
        places, last = [], until + TRACKS.shake_seconds
        for seen, _, arm, _ in self._back_to(since):
            if arm and seen.time <= last - TRACKS.shake_seconds:
                places.append(self._shift(arm))
                last = seen.time
        steps = [(b - a) / self.die for a, b in pairwise(places)]
        moves = [(n, step) for n, step in enumerate(steps) if abs(step) > TRACKS.shake_step]
        return sum(
            m - n <= 2 and (b / a).real < -abs(b / a) / 2 for (n, a), (m, b) in pairwise(moves)
        )

    def movers(self, since: float, until: float = inf) -> list[Mover]:
        """Newest first."""
        loose = (each for past in self._back_to(since) for each in past.loose)
        return [Mover(time, self._shift(at), edge) for time, at, edge in loose if time <= until]

    def pause(self, since: float, until: float) -> float:
        """The longest while in which nothing was loose."""
        times = until, *(each.time for each in self.movers(since, until)), since
        return max(later - earlier for later, earlier in pairwise(times))

    def flight(self, place: complex, rested: float) -> float:
        """From how far, in die widths, a loose thing can be followed to `place`."""
        time, trail = rested, [0j]
        for seen, _, _, loose in self._back_to(rested - TRACKS.trail_seconds):
            if (gap := time - seen.time) < 0:
                continue
            places = ((self._shift(each.place) - place) / self.die for each in loose)
            nearest = min(places, key=lambda each: abs(each - trail[-1]), default=inf)
            reach = TRACKS.trail_start + TRACKS.trail_speed * gap * (len(trail) > 1)
            if abs(nearest - trail[-1]) < reach:
                time, trail = seen.time, [*trail, nearest]
            elif gap > TRACKS.trail_gap:
                break
        return max(map(abs, trail[2:]), default=0)
