"""The last few seconds of regions, to trace how a die came to where it lies."""

from collections import deque
from collections.abc import Iterator
from itertools import pairwise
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


class History:
    """Takes and gives places in the present view, however the camera has moved.

    `die` is the width of a die. What was seen before that was known is judged by it too.
    """

    def __init__(self, die: float) -> None:
        self.die, self._shift = die, Shift()
        self._frames: deque[tuple[Observation, Shift]] = deque()

    def add(self, seen: Observation) -> None:
        if seen.shift != Shift():
            self._shift = self._shift.then(seen.shift)
        self._frames.append((seen, self._shift))
        while self._frames[0][0].time < seen.time - TRACKS.history:
            self._frames.popleft()

    def _back_to(self, time: float) -> Iterator[tuple[Observation, Shift]]:
        """Newest first, each with the shift from its view to the present one."""
        unmoved = Shift()
        for seen, shift in reversed(self._frames):
            if seen.time <= time:
                return
            yield seen, unmoved if shift is self._shift else shift.undone.then(self._shift)

    def at(self, place: complex, within: float, since: float) -> Iterator[tuple[float, Region]]:
        """Each region that has been there, with its time, newest first."""
        for seen, shift in self._back_to(since):
            then = (place - shift.offset) / shift.turn
            yield from ((seen.time, r) for r in seen.regions if r.near(then, within * self.die))

    def rested(self, place: complex, since: float) -> float:
        """When something last moved there, or else when something new was first there."""
        first = self._frames[-1][0].time
        for first, region in self.at(place, TRACKS.on_top, since):
            if region.moving:
                return first
        return first

    def arms(self, since: float) -> list[tuple[float, complex | None]]:
        """For each frame, newest first, the middle of its largest arm if it has one."""
        found: list[tuple[float, complex | None]] = []
        for seen, shift in self._back_to(since):
            arms = [region for region in seen.regions if is_arm(region, self.die)]
            largest = max(arms, key=lambda arm: arm.area, default=None)
            found.append((seen.time, shift(largest.centroid) if largest else None))
        return found

    def shakes(self, since: float, until: float) -> int:
        """How often the largest arm turned straight back."""
        places, last = [], until + TRACKS.shake_seconds
        for time, place in self.arms(since):
            if place and time <= last - TRACKS.shake_seconds:
                places.append(place)
                last = time
        steps = [(b - a) / self.die for a, b in pairwise(places)]
        moves = [(n, step) for n, step in enumerate(steps) if abs(step) > TRACKS.shake_step]
        return sum(
            m - n <= 2 and (b / a).real < -abs(b / a) / 2 for (n, a), (m, b) in pairwise(moves)
        )

    def movers(self, since: float, until: float = inf) -> list[Mover]:
        """Newest first."""
        return [
            Mover(seen.time, shift(region.centre), region.at_edge)
            for seen, shift in self._back_to(since)
            if seen.time <= until
            for region in seen.regions
            if is_loose(region, self.die)
        ]

    def trail(self, place: complex, rested: float) -> list[Mover]:
        """The way that a loose thing came to `place`, newest first, in die widths from it."""
        trail = [Mover(rested, 0j, False)]
        for seen, shift in self._back_to(rested - TRACKS.trail_seconds):
            if (gap := trail[-1].time - seen.time) < 0:
                continue
            loose = (shift(r.centre) for r in seen.regions if is_loose(r, self.die))
            places, at = [(each - place) / self.die for each in loose], trail[-1].place
            nearest = min(places, key=lambda each: abs(each - at), default=inf)
            if abs(nearest - at) < TRACKS.trail_start + TRACKS.trail_speed * gap * (len(trail) > 1):
                trail.append(Mover(seen.time, nearest, False))
            elif gap > TRACKS.trail_gap:
                break
        return trail[1:]

    def flight(self, place: complex, rested: float) -> float:
        """From how far, in die widths, a loose thing can be followed to `place`."""
        return max((abs(each.place) for each in self.trail(place, rested)[1:]), default=0)
