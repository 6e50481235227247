"""Values that change with time."""

from bisect import bisect_right
from typing import Generic, TypeVar

import numpy as np
from numpy.random import Generator

from models.pixels import Floats

T = TypeVar("T")


class Steps(Generic[T]):
    """A value that holds until the next is set."""

    def __init__(self, first: T) -> None:
        self._times: list[float] = []
        self._values = [first]

    @property
    def last(self) -> T:
        return self._values[-1]

    def set(self, time: float, value: T) -> None:
        """From `time` on, in place of whatever was to come later."""
        kept = bisect_right(self._times, time)
        self._times[kept:], self._values[kept + 1 :] = [time], [value]

    def at(self, time: float) -> T:
        return self._values[bisect_right(self._times, time)]


class Keyframes:
    """A vector that passes smoothly through its keys, and never overshoots one."""

    def __init__(self, time: float, value: Floats) -> None:
        self._times, self._values = [time], [np.asarray(value, float)]
        self._slopes = [np.zeros(len(value))]

    @property
    def end(self) -> float:
        return self._times[-1]

    @property
    def last(self) -> Floats:
        return self._values[-1]

    def add(self, seconds: float, value: Floats) -> None:
        """Reach `value` that long after the last key."""
        if len(self._times) > 1:
            before = (self.last - self._values[-2]) / (self.end - self._times[-2])
            after = (value - self.last) / seconds
            onward = before * after > 0
            # The harmonic mean, as in monotone cubic interpolation.
            self._slopes[-1] = 2 * before * after * onward / np.where(onward, before + after, 1)
        self._times.append(self.end + seconds)
        self._values.append(np.asarray(value, float))
        self._slopes.append(np.zeros(len(value)))

    def hold_until(self, time: float) -> None:
        if time > self.end:
            self.add(time - self.end, self.last)

    def at(self, time: float) -> Floats:
        i = bisect_right(self._times, time)
        if i in (0, len(self._times)):
            return self._values[max(i - 1, 0)]
        span = self._times[i] - self._times[i - 1]
        u = (time - self._times[i - 1]) / span
        start, change = self._values[i - 1], self._values[i] - self._values[i - 1]
        lead = (self._slopes[i - 1] * (1 - u) - self._slopes[i] * u) * (span * u * (1 - u))
        return np.asarray(start + change * (u * u * (3 - 2 * u)) + lead)


class Tremor:
    """The wandering of something held, along three axes, never further than `reach`."""

    def __init__(self, rng: Generator, reach: Floats) -> None:
        self._rates = 2 * np.pi * rng.uniform((0.15, 0.6, 2), (0.5, 1.6, 6), (3, 3))
        self._phases = rng.uniform(0, 2 * np.pi, (3, 3))
        self._reaches = np.outer(reach, (0.68, 0.27, 0.05))

    def at(self, time: float) -> Floats:
        return np.asarray((np.sin(self._rates * time + self._phases) * self._reaches).sum(1))
