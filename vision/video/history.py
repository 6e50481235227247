"""The last few seconds of regions, to trace how a die came to where it lies."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import inf

from vision.video import settings
from vision.video.arms import is_arm, is_loose
from vision.video.observation import Detection, Observation, Region, Shift, place_of


class History:
    """Takes and gives places in the present view, however the camera has moved."""

    def __init__(self) -> None:
        self._frames: deque[tuple[Observation, Shift]] = deque()
        self._shift = Shift()

    def add(self, seen: Observation) -> None:
        self._shift = self._shift.then(seen.shift)
        self._frames.append((seen, self._shift))
        while self._frames[0][0].time < seen.time - settings.HISTORY:
            self._frames.popleft()

    def _back_to(self, time: float) -> Iterator[tuple[Observation, Shift]]:
        """Newest first, each with the shift from its view to the present one."""
        for seen, shift in reversed(self._frames):
            if seen.time < time:
                return
            yield seen, shift.undone.then(self._shift)

    def _near(self, place: complex, within: float, since: float) -> Iterator[tuple[float, Region]]:
        """Each region that has been there, with its time, newest first."""
        for seen, shift in self._back_to(since):
            then = shift.undone(place)
            yield from ((seen.time, region) for region in seen.regions if region.near(then, within))

    def changed(self, place: complex, die: float, since: float, least: float = 0) -> bool:
        """Whether something new, of `least` area, has lain still there."""
        there = self._near(place, 0.25 * die, since)
        return any(r.learned and not r.bare and r.area > least for _, r in there)

    def passed_over(self, place: complex, die: float, since: float) -> bool:
        return any(self._near(place, 0.5 * die, since))

    def rested(self, place: complex, die: float) -> float:
        """When something last moved there, or else when something new was first there."""
        first = inf
        for seen, shift in self._back_to(-inf):
            then = shift.undone(place)
            there = [r for r in seen.regions if not r.bare and r.near(then, 0.2 * die)]
            if any(region.moving for region in there):
                return seen.time
            if first < inf and not there:
                break
            first = seen.time if there else first
        return min(first, self._frames[-1][0].time)

    def first_covered(self, place: complex, die: float, since: float = -inf) -> tuple[float, bool]:
        """The time just before a region first covered a place, and whether an arm covered it."""
        when, handled = self._frames[-1][0].time, False
        for time, region in self._near(place, 0.3 * die, since + 1e-6):
            when = time - 1e-3
            handled |= is_arm(region, die) or region.attached
        return when, handled

    def brought_forward(self, dice: tuple[Detection, ...]) -> tuple[Detection, ...]:
        """Dice of the very first frame, where they would be now."""
        places = [self._shift(place_of(each.die)) for each in dice]
        return tuple(
            replace(each, die=replace(each.die, x=place.real, y=place.imag))
            for each, place in zip(dice, places, strict=True)
        )

    def free_of_arms(self, since: float, die: float) -> bool:
        """Whether some frame since then had no arm in it."""
        return any(
            not any(is_arm(region, die) for region in seen.regions)
            for seen, _ in self._back_to(since)
        )

    def had_arms(self, since: float, die: float) -> bool:
        return any(is_arm(r, die) for seen, _ in self._back_to(since) for r in seen.regions)

    def shakes(self, since: float, until: float, die: float) -> int:
        """How often the largest arm turned straight back."""
        places, last = [], inf
        for seen, shift in self._back_to(since):
            arms = [region for region in seen.regions if is_arm(region, die)]
            if arms and seen.time <= min(until, last - settings.SHAKE_SECONDS):
                places.append(shift(max(arms, key=lambda arm: arm.area).centroid))
                last = seen.time
        steps = [(b - a) / die for a, b in pairwise(places)]
        moves = [(n, step) for n, step in enumerate(steps) if abs(step) > settings.SHAKE_STEP]
        return sum(
            m - n <= 2 and (b / a).real < -abs(b / a) / 2 for (n, a), (m, b) in pairwise(moves)
        )

    def movers(self, since: float, die: float) -> list[tuple[float, complex, bool]]:
        """The time and place of each loose region, newest first, and whether it was at the edge."""
        return [
            (seen.time, shift(region.centre), region.at_edge)
            for seen, shift in self._back_to(since)
            for region in seen.regions
            if is_loose(region, die)
        ]

    def trail(self, place: complex, die: float, rested: float) -> float:
        """From how far, in die widths, a loose thing can be followed to `place`."""
        at, when, farthest, steps = place, rested, 0.0, 0
        for seen, shift in self._back_to(rested - settings.TRAIL_SECONDS):
            if seen.time > rested:
                continue
            reach = (settings.TRAIL_START + settings.TRAIL_SPEED * (when - seen.time)) * die
            places = [shift(region.centre) for region in seen.regions if is_loose(region, die)]
            nearest = min(places, key=lambda each: abs(each - at), default=None)
            if nearest is not None and abs(nearest - at) < (reach if steps else 1.3 * die):
                at, when, steps = nearest, seen.time, steps + 1
                farthest = max(farthest, abs(at - place) / die)
            elif when - seen.time > settings.TRAIL_GAP:
                break
        return farthest if steps > 1 else 0
