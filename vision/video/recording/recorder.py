"""Keeps the last minute of what the tracker was told, and pictures of what was read."""

import threading
from collections import deque
from dataclasses import dataclass, field, replace

import numpy as np

from models.pixels import Image
from vision.photos import encode_jpeg
from vision.resizing import resized
from vision.tray import Tray
from vision.video.deciding.decider import Decider
from vision.video.observation import Box, Detection, Observation
from vision.video.recording.replay import KeyPicture, Part, Recording, Start


@dataclass(frozen=True)
class RecorderSettings:
    seconds: float = 60
    idle_segment: float = 5  # It is trimmed in segments: of at least so many seconds at a pause,
    busy_segment: float = 30  # and so many during play.
    gap: float = 1  # Seconds between one tracker's last observation and the next one's first.
    points: int = 300_000  # The oldest observations go when their outlines have more corners.
    picture_side: int = 800
    picture_margin: float = 1.2  # In die widths, if there is no outline to cut to.
    picture_bytes: int = 3 * 2**20


RECORDER = RecorderSettings()


@dataclass
class _Segment:
    """`afresh` is set on the first of a tracker's."""

    time: float
    start: Start
    afresh: bool
    observations: list[Observation] = field(default_factory=list)
    points: int = 0


class Recorder:
    """Any thread may use it. Trackers that follow one another share it, and their times run on."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._segments: deque[_Segment] = deque()
        self._pictures: deque[KeyPicture] = deque()
        self._unpacked: tuple[float, Box, Image, Tray] | None = None
        self._decider: Decider | None = None
        self._time = self._offset = 0.0

    def add(self, seen: Observation, picture: Image | None, decider: Decider) -> None:
        """Call it before `decider` is fed. A still tray adds nothing, and so ages nothing."""
        eventful = (
            seen.regions or seen.detections or seen.initial or seen.blind or seen.shift.offset
        )
        with self._lock:
            # A picture is packed a frame late, so as not to delay the answer that it gave.
            self._pack()
            if decider.idle and not eventful:
                return
            if afresh := decider is not self._decider:
                self._offset = self._time + RECORDER.gap - seen.time if self._decider else 0
            self._decider, self._time = decider, seen.time + self._offset
            seen = replace(seen, time=self._time)
            age = seen.time - self._segments[-1].time if self._segments else np.inf
            if afresh or age > (RECORDER.idle_segment if decider.idle else RECORDER.busy_segment):
                self._segments.append(_Segment(seen.time, Start.of(decider), afresh))
                self._trim(seen.time)
            self._segments[-1].observations.append(seen)
            self._segments[-1].points += 1 + sum(len(each.outline) for each in seen.regions)
            if sum(each.points for each in self._segments) > RECORDER.points:
                self._segments.popleft()
            if picture is not None and seen.detections:
                tray = replace(decider.tray, outline=()) if seen.whole_view else decider.tray
                self._keep(seen.time, picture, seen.detections.dice, tray)

    def file(self) -> bytes | None:
        """For `skulltray watch` to replay. There is none until something has moved."""
        # Not imported until now, as pydantic would slow the start of every command.
        from vision.video.recording.file import packed

        parts: list[Part] = []
        with self._lock:
            self._pack()
            for segment in self._segments:
                if segment.afresh or not parts:
                    parts.append(Part(segment.start, []))
                parts[-1].observations.extend(segment.observations)
            pictures = tuple(self._pictures)
        return packed(Recording(parts, pictures)) if parts else None

    def _trim(self, now: float) -> None:
        segments = self._segments
        while len(segments) > 1 and segments[1].time < now - RECORDER.seconds:
            segments.popleft()
        # After a long pause, even the last segment before this one may be too old.
        while segments[0].observations and (
            segments[0].observations[-1].time < now - RECORDER.seconds
        ):
            segments.popleft()
        while self._pictures and self._pictures[0].time < segments[0].time:
            self._pictures.popleft()

    def _keep(self, time: float, picture: Image, dice: tuple[Detection, ...], tray: Tray) -> None:
        corners = tray.outline or [
            (each.die.x + side * each.die.size, each.die.y + side * each.die.size)
            for each in dice
            for side in (-RECORDER.picture_margin, RECORDER.picture_margin)
        ]
        if not corners:
            return
        size = picture.shape[1::-1]
        left, top = np.clip(np.min(corners, 0), 0, size).astype(int).tolist()
        right, bottom = np.clip(np.max(corners, 0), 0, size).astype(int).tolist()
        if right > left and bottom > top:
            scale = min(1, RECORDER.picture_side / max(right - left, bottom - top))
            part = resized(picture[top:bottom, left:right], scale).copy()
            self._unpacked = time, (left, top, right, bottom), part, tray

    def _pack(self) -> None:
        if self._unpacked:
            (time, box, part, tray), self._unpacked = self._unpacked, None
            if tray.outline:
                outline = tuple((x - box[0], y - box[1]) for x, y in tray.outline)
                cut = replace(tray, width=box[2] - box[0], height=box[3] - box[1])
                part[~replace(cut, outline=outline).scaled_to(part).mask()] = 0
            self._pictures.append(KeyPicture(time, box, encode_jpeg(part)))
            while sum(len(each.jpeg) for each in self._pictures) > RECORDER.picture_bytes:
                self._pictures.popleft()
