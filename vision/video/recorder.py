"""Keeps the last minute of what the tracker was told, and pictures of what was read."""

import threading
from collections import deque
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from models.pixels import Image
from vision.resizing import resized
from vision.tray import Tray
from vision.video import settings
from vision.video.observation import Box, Detection, Observation
from vision.video.recording import KeyPicture, Recording, Start
from vision.video.throws import Throws

_JPEG_QUALITY = 88
_MOST_UNPACKED = 4


@dataclass
class _Segment:
    time: float
    start: Start
    observations: list[Observation] = field(default_factory=list)
    points: int = 0


class Recorder:
    """One thread adds to it, and any may take the `file`."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._segments: deque[_Segment] = deque()
        self._pictures: deque[KeyPicture] = deque()
        self._unpacked: deque[tuple[float, Box, Image]] = deque()
        self._tray = Tray(1, 1, 0)

    def start(self, tray: Tray) -> None:
        with self._lock:
            self._tray = tray
            for kept in self._segments, self._pictures, self._unpacked:
                kept.clear()

    def add(self, seen: Observation, picture: Image | None, throws: Throws) -> None:
        """Call it before `throws` is fed. A still tray adds nothing, and so ages nothing."""
        eventful = (
            seen.regions or seen.detections or seen.initial or seen.blind or seen.shift.offset
        )
        with self._lock:
            # Packing waits for a pause, so as not to delay an answer.
            self._pack(0 if throws.idle else _MOST_UNPACKED)
            if throws.idle and not eventful:
                return
            age = seen.time - self._segments[-1].time if self._segments else np.inf
            if age > settings.SEGMENT_SECONDS[not throws.idle]:
                self._segments.append(_Segment(seen.time, Start.of(self._tray, throws)))
                self._trim(seen.time)
            self._segments[-1].observations.append(seen)
            self._segments[-1].points += 1 + sum(len(each.outline) for each in seen.regions)
            if sum(each.points for each in self._segments) > settings.RECORDED_POINTS:
                self._segments.popleft()
            if picture is not None and seen.detections:
                self._keep(seen.time, picture, seen.detections.dice)

    def file(self) -> bytes:
        # Not imported until now, as pydantic would slow the start of every command.
        from vision.video.recording_file import packed

        with self._lock:
            self._pack(0)
            start = self._segments[0].start if self._segments else Start(self._tray)
            seen = tuple(each for segment in self._segments for each in segment.observations)
            pictures = tuple(self._pictures)
        return packed(Recording(start, seen, pictures))

    def _trim(self, now: float) -> None:
        segments = self._segments
        while len(segments) > 1 and segments[1].time < now - settings.RECORDED_SECONDS:
            segments.popleft()
        # After a long pause, even the last segment before this one may be too old.
        while segments[0].observations and (
            segments[0].observations[-1].time < now - settings.RECORDED_SECONDS
        ):
            segments.popleft()
        while self._pictures and self._pictures[0].time < segments[0].time:
            self._pictures.popleft()

    def _keep(self, time: float, picture: Image, dice: tuple[Detection, ...]) -> None:
        corners = self._tray.outline or [
            (each.die.x + side * each.die.size, each.die.y + side * each.die.size)
            for each in dice
            for side in (-1.2, 1.2)
        ]
        if not corners:
            return
        size = picture.shape[1::-1]
        left, top = np.clip(np.min(corners, 0), 0, size).astype(int).tolist()
        right, bottom = np.clip(np.max(corners, 0), 0, size).astype(int).tolist()
        if right > left and bottom > top:
            scale = min(1, settings.RECORDED_PICTURE_SIDE / max(right - left, bottom - top))
            part = resized(picture[top:bottom, left:right], scale).copy()
            self._unpacked.append((time, (left, top, right, bottom), part))

    def _pack(self, leaving: int) -> None:
        while len(self._unpacked) > leaving:
            time, box, part = self._unpacked.popleft()
            if self._tray.outline:
                outline = tuple((x - box[0], y - box[1]) for x, y in self._tray.outline)
                cut = replace(self._tray, width=box[2] - box[0], height=box[3] - box[1])
                part[~replace(cut, outline=outline).in_picture(part).mask()] = 0
            jpeg = cv2.imencode(".jpg", part, (cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY))[1]
            self._pictures.append(KeyPicture(time, box, jpeg.tobytes()))
            while sum(len(each.jpeg) for each in self._pictures) > settings.RECORDED_PICTURE_BYTES:
                self._pictures.popleft()
