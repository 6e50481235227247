"""Remembers how dice lie under one fixed camera, so that a cocked die shows even when alone."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from vision.detect.tilt import PLAINLY_COCKED, Tilt, place_in
from vision.reading import Die

_REMEMBERED = 15
_ENOUGH = 3

_PlaceAndLean = tuple[complex, complex]


class TiltHistory:
    def __init__(self) -> None:
        self.seen: deque[_PlaceAndLean] = deque(maxlen=_REMEMBERED)

    def cocked(self, thrown: Sequence[Die], shape: tuple[int, ...]) -> set[Die]:
        """Those that lean unlike the last dice, or in a large throw, unlike the rest of it."""
        leaning = {d: (place_in(shape, d.x, d.y), d.lean) for d in thrown if d.lean is not None}
        found = set()
        if len(leaning) < _ENOUGH <= len(self.seen):
            # They get a say, as dice in the middle tell little of how one at the edge should lean.
            found = _cocked(leaning, [*self.seen, *leaning.values()])
        elif len(leaning) >= _ENOUGH:
            # Its dice may have been read apart, each in its own part of the picture.
            found = _cocked(leaning, leaning.values())
            # The camera may have been moved since.
            self.seen = deque(list(self.seen)[1 - len(leaning) :], _REMEMBERED)
        self.seen.extend(leaning.values())
        return found


def _cocked(leaning: Mapping[Die, _PlaceAndLean], against: Iterable[_PlaceAndLean]) -> set[Die]:
    tilt = Tilt.fitted(*np.array(list(against)).T)
    return {die for die, seen in leaning.items() if tilt.misfit(*seen) > PLAINLY_COCKED}
