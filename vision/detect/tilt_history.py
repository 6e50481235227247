"""Remembers how dice lie under one fixed camera, so that a cocked die shows even when alone."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from vision.detect.tilt import PLAINLY_COCKED, Tilt, place_in
from vision.reading import Die

_REMEMBERED = 15
_ENOUGH = 3


class TiltHistory:
    def __init__(self) -> None:
        self.seen: deque[tuple[complex, complex]] = deque(maxlen=_REMEMBERED)

    def cocked(self, thrown: Sequence[Die], shape: tuple[int, ...]) -> set[Die]:
        """Those that lean unlike the last dice, or in a large throw, unlike the rest of it."""
        leaning = {d: (place_in(shape, d.x, d.y), d.lean) for d in thrown if d.lean is not None}
        found = set()
        if len(leaning) < _ENOUGH <= len(self.seen):
            tilt = Tilt.fitted(*np.array(self.seen).T)
            found = {die for die, seen in leaning.items() if tilt.misfit(*seen) > PLAINLY_COCKED}
        elif len(leaning) >= _ENOUGH:
            # Its dice may have been read apart, each in its own part of the picture.
            tilt = Tilt.fitted(*np.array(list(leaning.values())).T)
            found = {die for die, seen in leaning.items() if tilt.misfit(*seen) > PLAINLY_COCKED}
            # The camera may have been moved since.
            self.seen = deque(list(self.seen)[1 - len(leaning) :], _REMEMBERED)
        self.seen.extend(leaning.values())
        return found
