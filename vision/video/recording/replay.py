"""A run of observations and key pictures, which can be saved and replayed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from vision.tray import Tray
from vision.video.deciding.decider import Decider
from vision.video.deciding.reasons import Decision
from vision.video.observation import Box, Detection, Observation
from vision.video.tracks.track import OLD, State


@dataclass(frozen=True)
class Start:
    """What the tracker knew before the first observation. `leans` are its `TiltHistory`."""

    tray: Tray
    lying: tuple[Detection, ...] = ()
    leans: tuple[tuple[complex, complex], ...] = ()

    @classmethod
    def of(cls, decider: Decider) -> "Start":
        tracker = decider.tracker
        lying = tracker.having(*OLD)
        dice = tuple(Detection(track.placed, track.angle, track.read) for track in lying)
        tray = replace(decider.tray, die_size=tracker.known_size)
        return cls(tray, dice, tuple(decider.tilts.seen))

    def decider(self, time: float) -> Decider:
        decider = Decider(self.tray)
        decider.tilts.seen.extend(self.leans)
        decider.tracker.add(self.lying, State.COUNTED, time)
        return decider


@dataclass(frozen=True)
class KeyPicture:
    """The part `box` of the picture that was read at `time`, perhaps made smaller."""

    time: float
    box: Box
    jpeg: bytes


class Part(NamedTuple):
    """What one tracker was told. Another begins after a pause, or when the camera comes back."""

    start: Start
    observations: list[Observation]


@dataclass(frozen=True)
class Recording:
    parts: list[Part]
    pictures: tuple[KeyPicture, ...] = ()

    def replay(self) -> Iterator[Decision]:
        """Every decision that today's tracker makes of it. No network runs."""
        for start, observations in self.parts:
            decider = start.decider(observations[0].time if observations else 0)
            yield from filter(None, map(decider.feed, observations))
            if decision := decider.finish():
                yield decision
