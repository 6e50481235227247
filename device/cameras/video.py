"""Frames from a video file: as fast as they decode, or in real time as a camera."""

import math
import os
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2

from device.cameras.camera import (
    DECODING_THREADS,
    PREVIEW_SIDE,
    Camera,
    CameraError,
    Clock,
    frame_of,
)
from device.cameras.containers import stated_seconds
from models.pixels import Image
from vision import Frame
from vision.resizing import halved

_MAX_PIXELS = 4096 * 4096
_USUAL_FPS = 30.0
# A container's frame count is an estimate, so only a clear shortfall means a damaged file.
_WHOLE_SHARE = 0.9
_SPARE_SECONDS = 0.5
# A computer that decodes more slowly than the video plays would otherwise drop every frame.
_LONGEST_SKIP_SECONDS = 0.1
# By OpenCV's four letters. If one of the first gives no picture, it is the file that is at fault.
_KNOWN_CODECS = ("h264", "avc1", "hevc", "hvc1", "mjpg", "fmp4", "mp4v", "vp80", "vp90")
_CODEC_NAMES = {"av01": "AV1", "vvc1": "H.266", "vvc ": "H.266"}


@dataclass(frozen=True)
class Video:
    """Iterating gives each frame at its time in the video. `frame_count` may be a little off."""

    path: Path
    fps: float
    frame_count: int | None

    def __iter__(self) -> Iterator[Frame]:
        return (frame_of(seconds, picture(None)) for seconds, picture in self.moments())

    def moments(self, threads: int = 0) -> Iterator[tuple[float, Callable[[Image | None], Image]]]:
        """Each frame's time, and a way to get its pixels that is good until the next.

        That takes an array to overwrite, if there is one. With 0 `threads`, every core decodes.
        """
        capture = _open(self.path, threads)
        seconds = -1 / self.fps
        try:
            while capture.grab():
                # Phones vary their frame rate, so trust the stamps for as long as they advance.
                stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                seconds = stamp if stamp > seconds else seconds + 1 / self.fps
                yield seconds, partial(_retrieve, capture, self.path)
        finally:
            capture.release()
        self._check_whole(seconds)

    def _check_whole(self, played: float) -> None:
        """The frame count is too high for an MP4 that an editor trimmed by marking frames unplayed,
        and where OpenCV guessed it from the longest track, which may be the sound.
        """
        reached = (played + 1 / self.fps + _SPARE_SECONDS) / _WHOLE_SHARE
        length = (self.frame_count or 0) / self.fps
        if reached < length and (stated := stated_seconds(self.path)):
            length = stated if math.isfinite(stated) else _last_packet_seconds(self.path)
        if reached < length:
            raise CameraError(
                f"{self.path} is cut short or damaged at {max(played, 0):.1f} s of "
                f"{length:.1f} s; copy it again."
            )


def video_frames(path: Path) -> Video:
    """Raises `CameraError` at once for a file that is not a playable video."""
    capture = _open(path, threads=1)
    try:
        pixels = capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
        if pixels > _MAX_PIXELS:
            raise CameraError(f"{path} is larger than 4K; record it at 1080p.")
        fps, frames = capture.get(cv2.CAP_PROP_FPS), capture.get(cv2.CAP_PROP_FRAME_COUNT)
        # FFmpeg draws a text file as if it were a film of a terminal.
        text = int(capture.get(cv2.CAP_PROP_FOURCC)) == int.from_bytes(b"ansi", "little")
        if text:
            raise _unplayable(path)
        if not capture.grab():
            raise _undecodable(path)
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
    """Plays a file in real time, over and over.

    As with a real camera, frames that nobody was ready for are dropped.
    """

    def __init__(self, path: Path, clock: Clock = time) -> None:
        self.name = f"the video {path.name}"
        self._path, self._clock = path, clock

    def open(self) -> None:
        video_frames(self._path)

    def frames(self) -> Iterator[Frame]:
        video, clock = video_frames(self._path), self._clock
        start, asked, pixels = None, 0.0, None
        for seconds, picture in video.moments(DECODING_THREADS):
            now = clock.monotonic()
            # From the first frame, since opening the file takes a while.
            start = now - seconds if start is None else start
            late = now - start - seconds
            if late >= 1 / video.fps and now - asked < _LONGEST_SKIP_SECONDS:
                continue
            # Few frames are wanted at full size, so all share one array, and those few are copied.
            pixels = picture(pixels)
            frame = Frame(seconds, halved(pixels, PREVIEW_SIDE).copy(), pixels.copy)
            clock.sleep(max(0, start + seconds - clock.monotonic()))
            yield frame
            asked = clock.monotonic()


def _open(path: Path, threads: int) -> cv2.VideoCapture:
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
    capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG, (cv2.CAP_PROP_N_THREADS, threads))
    if not capture.isOpened():
        raise _undecodable(path)
    # Phones store a portrait video on its side, and OpenCV 4.11 leaves it so unless asked.
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    return capture


def _retrieve(capture: cv2.VideoCapture, path: Path, into: Image | None) -> Image:
    worked, picture = capture.retrieve(into)
    if not worked:
        raise _unplayable(path)
    return picture


def _packets(path: Path) -> cv2.VideoCapture:
    """The video's frames as they are stored, with no decoding."""
    return cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG, (cv2.CAP_PROP_FORMAT, -1))


def _last_packet_seconds(path: Path) -> float:
    packets, last = _packets(path), 0.0
    while packets.grab():
        last = max(last, packets.get(cv2.CAP_PROP_POS_MSEC) / 1000)
    packets.release()
    return last


def _undecodable(path: Path) -> CameraError:
    packets = _packets(path)
    code = int(packets.get(cv2.CAP_PROP_FOURCC)) if packets.grab() else 0
    packets.release()
    letters = (code % 2**32).to_bytes(4, "little").decode("ascii", "replace")
    if not letters.isprintable() or letters.lower() in _KNOWN_CODECS:
        return _unplayable(path)
    codec = _CODEC_NAMES.get(letters.lower(), f"the codec '{letters}'")
    return CameraError(f"{path} is in {codec}, which Skulltray cannot decode; save it as H.264.")


def _unplayable(path: Path) -> CameraError:
    return CameraError(f"{path} is not a video, or is cut short; use a whole MP4, MOV or AVI file.")
