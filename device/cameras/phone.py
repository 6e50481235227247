"""A phone's browser as the camera. Requests bring its pictures, and the camera's thread takes them.

While the tray is still, the phone sends only the times at which it saw no change. A picture is
never shown at a later time without that word, or a die in mid-roll would seem to be at rest.
"""

import secrets
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum

from device.cameras.camera import Camera, CameraError, Clock, CutOffError
from device.cameras.jpeg_stream import jpeg_frame
from vision import Frame

MOST_SIDE = 2048
_LEAST_SIDE = 120
_SILENCE_SECONDS = 3.0
_NOTICE_SECONDS = 8.0
_MOST_WAITING = 48
# A computer that is so many frames behind skips some, down to the ten a second that settling needs.
_FAR_BEHIND = 6
_LONGEST_BETWEEN_FRAMES = 0.105
# The last frame is given again this often, at its old time, to collect a throw that has been read.
_IDLE_SECONDS = 0.02
_RECOUNT = "If dice were thrown meanwhile, tap Count the tray."


class Absence(Enum):
    """Why no pictures are coming."""

    UNPAIRED = "No phone is the camera yet."
    AWAITED = "Waiting for the camera phone. Wake it, with its camera page in front."
    HIDDEN = "The camera phone is locked, or has left its page. Wake it, with that page in front."
    TURNED = "The camera phone's picture has turned. Watching starts again in a moment."
    MOVED = "The camera phone is being moved. Watching starts again once it is still."
    BLOCKED = "The camera phone has lost the use of its camera. Wake it, and end any call."
    SILENT = "The camera phone has stopped sending pictures. Check its battery and its Wi-Fi."
    REPLACED = "Another phone is taking over as the camera."


_AFTERWARDS = {
    Absence.TURNED: f"The camera phone's picture has turned; lock its rotation. {_RECOUNT}",
    Absence.REPLACED: f"Another phone is now the camera. {_RECOUNT}",
}
_BACK = f"The camera phone is watching again. {_RECOUNT}"


class SessionOverError(Exception):
    """Pictures came for a session that has ended. `superseded` is set if another has begun."""

    def __init__(self, superseded: bool) -> None:
        super().__init__("That session of pictures is over.")
        self.superseded = superseded


@dataclass
class _Session:
    heard_at: float
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    newest: Frame | None = None
    waiting: deque[Frame] = field(default_factory=lambda: deque(maxlen=_MOST_WAITING))
    over: bool = False

    def next_after(self, last: Frame) -> Frame:
        waiting = self.waiting
        while len(waiting) > _FAR_BEHIND and waiting[1].time - last.time < _LONGEST_BETWEEN_FRAMES:
            waiting.popleft()
        return waiting.popleft() if waiting else last


class PhoneCamera(Camera):
    """`begin`, `deliver`, `end` and `newest` are for any thread."""

    name = "the camera phone"
    longest_retry = 0.1

    def __init__(self, clock: Clock = time) -> None:
        self._clock = clock
        self._changed = threading.Condition()
        self._session = _Session(0, over=True)
        self._absence = Absence.UNPAIRED
        self._has_watched, self._afterwards = False, ""

    def begin(self) -> str:
        """Starts a session of pictures in place of any other, and gives its id."""
        with self._changed:
            if self._live() or self._absence is Absence.UNPAIRED:
                self.end(Absence.AWAITED)
            self._session = _Session(self._clock.monotonic())
            return self._session.id

    def deliver(self, session: str, moments: Iterable[tuple[float, bytes]]) -> None:
        """Each moment is a time by the phone's clock, and a JPEG or nothing for "no change"."""
        for seconds, jpeg in moments:
            picture = jpeg_frame(jpeg, _check_size, seconds) if jpeg else None
            if jpeg and not picture:
                raise CameraError("A picture is not a whole JPEG.")
            with self._changed:
                self._add(self._current(session), seconds, picture)
                self._changed.notify_all()

    def end(self, why: Absence, session: str | None = None) -> None:
        """With a `session`, only if no other has begun since."""
        with self._changed:
            if session in (None, self._session.id):
                self._session.over, self._absence = True, why
                self._afterwards = _AFTERWARDS.get(why) or self._afterwards or _BACK
                self._changed.notify_all()

    @property
    def newest(self) -> Frame | None:
        with self._changed:
            return self._session.newest if self._live() else None

    def open(self) -> None:
        with self._changed:
            if not self.newest:
                raise CameraError(self._absence.value)

    def frames(self) -> Iterator[Frame]:
        with self._changed:
            self.open()
            session, first = self._session, self._session.newest
            session.waiting.clear()
            notice = self._afterwards if self._has_watched else ""
            self._absence, self._afterwards, self._has_watched = Absence.AWAITED, "", True
        assert first is not None
        frame = first
        while True:
            self.notice = notice if frame.time - first.time < _NOTICE_SECONDS else ""
            yield frame
            with self._changed:
                self._changed.wait_for(lambda: session.waiting or session.over, _IDLE_SECONDS)
                if session is not self._session or not self._live():
                    raise CutOffError(self._absence.value)
                frame = session.next_after(frame)

    def _live(self) -> bool:
        session = self._session
        if not session.over and self._clock.monotonic() - session.heard_at > _SILENCE_SECONDS:
            self.end(Absence.SILENT)
        return not session.over

    def _current(self, id: str) -> _Session:
        if not (live := self._live()) or id != self._session.id:
            raise SessionOverError(superseded=live)
        return self._session

    def _add(self, session: _Session, seconds: float, picture: Frame | None) -> None:
        last = session.newest
        if last and seconds <= last.time:
            return  # A browser may send a request twice.
        if last and picture and picture.preview.shape != last.preview.shape:
            self.end(Absence.TURNED)
            raise SessionOverError(superseded=False)
        if not (shown := picture or last):
            raise CameraError("A session must begin with a picture.")
        session.newest, session.heard_at = replace(shown, time=seconds), self._clock.monotonic()
        session.waiting.append(session.newest)


def _check_size(width: int, height: int) -> None:
    if min(width, height) < _LEAST_SIDE or max(width, height) > MOST_SIDE:
        # Not a `ValueError`, which the decoder would take for damage.
        raise CameraError(f"A picture must be {_LEAST_SIDE} to {MOST_SIDE} pixels a side.")
