"""Frames from a video file: as fast as they decode, or in real time as a camera."""

import math
import os
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

import cv2

from device.cameras.camera import Camera, CameraError, Clock, Pace, frame_of
from vision import Frame

_MAX_PIXELS = 4096 * 4096
_USUAL_FPS = 30.0
# A container's frame count is an estimate, so only a clear shortfall means a damaged file.
_WHOLE_SHARE = 0.9
_SPARE_SECONDS = 0.5


@dataclass(frozen=True)
class Video:
    """Iterating gives each frame at its time in the video. `frame_count` may be a little off."""

    path: Path
    fps: float
    frame_count: int | None

    def __iter__(self) -> Iterator[Frame]:
        capture = _open(self.path)
        seconds = -1 / self.fps
        try:
            while (decoded := capture.read())[0]:
                # Phones vary their frame rate, so trust the stamps for as long as they advance.
                stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                seconds = stamp if stamp > seconds else seconds + 1 / self.fps
                yield frame_of(seconds, decoded[1])
        finally:
            capture.release()
        if self.frame_count:
            length = self.frame_count / self.fps
            if seconds + 1 / self.fps + _SPARE_SECONDS < _WHOLE_SHARE * length:
                raise CameraError(
                    f"{self.path} is cut short or damaged at {max(seconds, 0):.1f} s of "
                    f"{length:.1f} s; copy it again."
                )


def video_frames(path: Path) -> Video:
    """Raises `CameraError` at once for a file that is not a playable video."""
    capture = _open(path)
    try:
        pixels = capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
        if pixels > _MAX_PIXELS:
            raise CameraError(f"{path} is larger than 4K; record it at 1080p.")
        fps, frames = capture.get(cv2.CAP_PROP_FPS), capture.get(cv2.CAP_PROP_FRAME_COUNT)
        # FFmpeg draws a text file as if it were a film of a terminal.
        text = int(capture.get(cv2.CAP_PROP_FOURCC)) == int.from_bytes(b"ansi", "little")
        if text or not capture.grab():
            raise _unplayable(path)
        if not capture.grab():
            raise CameraError(f"{path} holds a single picture; use 'skulltray read' for photos.")
    finally:
        capture.release()
    return Video(
        path,
        fps if math.isfinite(fps) and 0.1 <= fps <= 1000 else _USUAL_FPS,
        int(frames) if 0 < frames < 1e9 else None,
    )


class VideoCamera(Camera):
    """Plays a file in real time: over and over, or once and then holding its last picture."""

    def __init__(self, path: Path, loop: bool = True, clock: Clock = time) -> None:
        self.name = f"the video {path.name}"
        self._path, self._loop, self._clock = path, loop, clock

    def open(self) -> None:
        video_frames(self._path)

    def frames(self) -> Iterator[Frame]:
        video, pace = video_frames(self._path), Pace(self._clock)
        for frame in video:
            pace.wait_until(frame.time)
            yield frame
        if not self._loop:
            for held in count(1):
                seconds = frame.time + held / video.fps
                pace.wait_until(seconds)
                yield replace(frame, time=seconds)


def _open(path: Path) -> cv2.VideoCapture:
    if not path.is_file():
        cause = "is not a file" if path.exists() else "does not exist"
        raise CameraError(f"{path} {cause}; name a video, such as an MP4.")
    if not os.access(path, os.R_OK):
        raise CameraError(f"{path} may not be read by this user; check its permissions.")
    if not path.stat().st_size:
        raise CameraError(f"{path} is empty; record or copy it again.")
    # An absolute path, so that FFmpeg never takes a name with a colon for an address.
    name = str(path.absolute())
    # OpenCV crashes on a name that is not valid Unicode.
    if name.encode(errors="replace").decode() != name:
        raise CameraError(f"{name!a} has an unreadable character in its name; rename it.")
    capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG)
    if not capture.isOpened():
        raise _unplayable(path)
    # Phones store a portrait video on its side, and OpenCV 4.11 leaves it so unless asked.
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    return capture


def _unplayable(path: Path) -> CameraError:
    return CameraError(f"{path} is not a video, or is cut short; use a whole MP4, MOV or AVI file.")
