"""A run of observations and key pictures, which can be saved and replayed."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from vision.tray import Tray
from vision.video.observation import Box, Detection, Observation
from vision.video.reasons import Decision
from vision.video.throws import Throws
from vision.video.tracks import TrackState


@dataclass(frozen=True)
class Start:
    """What the tracker knew before the first observation.

    `lying` dice were counted and `gone` ones taken away. `leans` are its `TiltHistory`.
    """

    tray: Tray
    die_size: float = 0
    lying: tuple[Detection, ...] = ()
    gone: tuple[Detection, ...] = ()
    leans: tuple[tuple[complex, complex], ...] = ()

    @classmethod
    def of(cls, tray: Tray, throws: Throws) -> "Start":
        tracker = throws.tracker
        known = [
            (t.state is TrackState.GONE, Detection(t.die, t.angle, t.read)) for t in tracker.tracks
        ]
        lying, gone = (
            tuple(die for left, die in known if left is wanted) for wanted in (False, True)
        )
        return cls(tray, tracker.known_size, lying, gone, tuple(throws.tilts.seen))

    def throws(self, time: float) -> Throws:
        throws = Throws(self.tray)
        tracker = throws.tracker
        tracker.known_size = self.die_size
        throws.tilts.seen.extend(self.leans)
        tracker.add_counted(self.lying, time)
        for track in tracker.add_counted(self.gone, time):
            track.state, track.learned = TrackState.GONE, False
            track.disturbed = track.taken_away = True
        return throws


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
            throws = start.throws(observations[0].time if observations else 0)
            yield from filter(None, map(throws.feed, observations))
            if decision := throws.finish():
                yield decision
