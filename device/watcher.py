"""The one thread that owns the camera."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from enum import StrEnum
from queue import SimpleQueue
from typing import Any, TypeVar

from calibration.tray.camera_settings import CameraSettings
from device.cameras import Camera, CameraError
from device.cameras.camera import CutOffError
from device.cameras.drift_monitor import DriftMonitor
from device.settling import CurrentSettler, NewSettler
from models.pixels import Image
from vision import Frame, SeenThrow

_log = logging.getLogger(__name__)
_T = TypeVar("_T")
OnThrow = Callable[[SeenThrow, bool], None]
"""Takes a throw, and whether it is the demo's."""

_FIRST_RETRY = 0.5
_STEADY_SECONDS = 5.0
# A camera that is back this soon after a fault goes on with the dice that it knew.
_LONGEST_BREAK = 5.0
_STOP_SECONDS = 1.0
_STUCK_SECONDS = 30.0
_FAILED_READING = "A throw could not be read. Throw again, or type the counts."
_STUCK = "The camera does not answer. Check its cable, and restart Skulltray."


class State(StrEnum):
    STARTING = "starting"
    WATCHING = "watching"
    PAUSED = "paused"
    NO_CAMERA = "no-camera"
    LOST = "lost"


@dataclass(frozen=True)
class Status:
    """`warning` is set when the camera is watching, but `words` tell of something amiss."""

    state: State
    words: str
    demo: bool = False
    warning: bool = False

    @property
    def seeing(self) -> bool:
        """Whether a real camera has a view to show."""
        return self.state in ("watching", "paused") and not self.demo


@dataclass(frozen=True)
class _Pause:
    words: str
    on_throw: OnThrow | None
    owner: object


class Watcher:
    """Feeds a camera's frames to a settler and reports throws, through any fault in either.

    `dice_wanted` is asked at each frame how many dice the game needs, and told if it is the demo's.
    The callbacks run on the camera's thread. Every method may be called from any thread.
    """

    def __init__(
        self,
        camera: Camera,
        new_settler: NewSettler,
        on_throw: OnThrow,
        dice_wanted: Callable[[bool], int],
        on_status: Callable[[Status], None],
        now: Callable[[], float] = time.monotonic,
        wait: Callable[[threading.Event, float], object] = threading.Event.wait,
    ) -> None:
        self.home = self.camera = camera
        self._settler = CurrentSettler(new_settler)
        self._on_throw, self._dice_wanted, self._on_status = on_throw, dice_wanted, on_status
        self._now, self._wait = now, wait
        self._status = Status(State.STARTING, "Starting the camera.", camera.demo)
        self._stopping = False
        self._pause: _Pause | None = None
        self._settings: CameraSettings | None = None
        self.monitor: DriftMonitor | None = None
        """Shown the frames and throws of a real camera. Its words become the status."""
        self._heartbeat: float | None = None
        self._broken: tuple[Camera, float] | None = None
        self._interrupt = threading.Event()
        self._start_afresh = threading.Event()
        self._tasks: SimpleQueue[tuple[Callable[[Camera, Frame], Any], Future[Any]]]
        self._tasks = SimpleQueue()
        # A daemon, so that a driver which never returns cannot keep the process alive.
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping = True
        self._interrupt.set()
        if self._thread.is_alive():
            self._thread.join(_STOP_SECONDS)

    @property
    def responsive(self) -> bool:
        """False once the thread is stuck in a driver, which only a new process cures."""
        return self._heartbeat is None or self._now() - self._heartbeat < _STUCK_SECONDS

    @property
    def status(self) -> Status:
        if self._thread.is_alive() and not self.responsive:
            return Status(State.LOST, _STUCK)
        return self._status

    @property
    def paused_by(self) -> object:
        """The `owner` of the present pause."""
        pause = self._pause
        return pause.owner if pause else None

    def pause(
        self,
        words: str = "The camera is paused.",
        divert: OnThrow | None = None,
        owner: object = None,
    ) -> None:
        """Until `resume`, throws are not looked for, or go to `divert`."""
        self._pause = _Pause(words, divert, owner)
        self._start_afresh.set()

    def resume(self) -> None:
        if self._pause:
            self._start_afresh.set()
            self._pause = None

    def switch(self, camera: Camera) -> None:
        """Use `camera` for now. The table's own stays `home`."""
        if camera is not self.camera:
            self.camera = camera
            self._interrupt.set()

    def make_home(self, camera: Camera) -> None:
        """Use `camera` as the table's own from now on."""
        camera.settings, self.home = self.home.settings, camera
        self.switch(camera)

    def start_afresh(self) -> None:
        """The next frame goes to a new settler."""
        self._start_afresh.set()

    def count_tray(self) -> None:
        """Report whatever lies in the tray as a throw. Raises `CameraError` if it cannot."""
        if self.status.state is not State.WATCHING or not self._settler.count_tray():
            raise CameraError(f"The tray cannot be counted now. {self.status.words}")

    def recording(self) -> bytes | None:
        """The last minute that the camera watched, if anything has moved."""
        return self._settler.recorder.file()

    def picture(self, timeout: float = 2.0) -> Image:
        """What the camera sees now. Raises `CameraError` if it gives no picture."""
        return self._between_frames(lambda _, frame: frame.picture(), timeout)

    def find_settings(self, timeout: float) -> CameraSettings | None:
        """Fix focus and exposure on the present view, until `hold_settings` says otherwise."""
        self._settings = self._between_frames(lambda camera, _: camera.find_settings(), timeout)
        return self._settings

    def hold_settings(self, settings: CameraSettings | None) -> None:
        """Keep the table's camera at these, or with `None` leave it automatic."""
        self.home.settings = settings
        if settings != self._settings and self.camera is self.home:
            self._interrupt.set()
        self._settings = settings

    def _between_frames(self, task: Callable[[Camera, Frame], _T], timeout: float) -> _T:
        """Have the camera's thread run `task`. Raises `CameraError` if it cannot."""
        if self.status.state in (State.NO_CAMERA, State.LOST) or not self._thread.is_alive():
            raise CameraError(f"The camera gives no picture. {self.status.words}")
        answer: Future[_T] = Future()
        self._tasks.put((task, answer))
        try:
            return answer.result(timeout)
        except TimeoutError:
            answer.cancel()
            raise CameraError("The camera did not answer in time. Try again.") from None

    def _run(self) -> None:
        retry, has_worked = _FIRST_RETRY, None
        while True:
            if self._broken and (self._interrupt.is_set() or self._break_seconds > _LONGEST_BREAK):
                self._end_session(self._broken[0])
            self._interrupt.clear()
            if self._stopping:
                return
            camera = self.camera
            began = self._heartbeat = self._now()
            try:
                camera.open()
                has_worked = camera
                if monitor := self.monitor:
                    monitor.look_soon()
                while not self._interrupt.is_set():
                    self._watch(camera)
            except Exception as error:
                state = State.LOST if has_worked is camera else State.NO_CAMERA
                self._report(Status(state, self._explain(error), camera.demo))
            try:
                camera.close()
            except Exception:
                _log.exception("Closing %s failed", camera.name)
            if self._interrupt.is_set() or self._now() - began > _STEADY_SECONDS:
                retry = _FIRST_RETRY
            self._heartbeat = self._now()
            retry = min(retry, camera.longest_retry)
            self._wait(self._interrupt, retry)
            retry *= 2

    def _watch(self, camera: Camera) -> None:
        """One session of frames, with a settler of its own unless it follows a brief fault."""
        try:
            for frame in camera.frames():
                self._heartbeat = self._now()
                if self._interrupt.is_set():
                    break
                if self._broken:
                    self._settler.go_on_after(self._break_seconds)
                    self._broken = None
                self._take(camera, frame)
        except CutOffError:
            self._end_session(camera, cut_off=True)
            raise
        except Exception:
            self._broken = self._broken or (camera, self._now())
            if not self._settler.busy:
                self._finish(camera)
            raise
        self._end_session(camera)

    @property
    def _break_seconds(self) -> float:
        return self._now() - self._broken[1] if self._broken else 0

    def _end_session(self, camera: Camera, cut_off: bool = False) -> None:
        if not cut_off:
            self._finish(camera)
        self._settler.drop()
        self._broken = None

    def _finish(self, camera: Camera) -> None:
        disturbed = self._interrupt.is_set() or self._start_afresh.is_set()
        if not disturbed and (on_throw := self._receiver(camera, self._pause)):
            self._settler.finish(on_throw)

    def _take(self, camera: Camera, frame: Frame) -> None:
        pause = self._pause
        on_throw = self._receiver(camera, pause)
        if self._start_afresh.is_set() or not on_throw:
            self._start_afresh.clear()
            self._settler.drop()
        if on_throw:
            wanted = 0 if pause else self._dice_wanted(camera.demo)
            self._settler.feed(frame, camera.demo, wanted, on_throw)
        if pause:
            self._report(Status(State.PAUSED, self._settler.refusal or pause.words, camera.demo))
        else:
            warning = self._warning(camera, frame)
            words = warning or f"Watching {camera.name}."
            self._report(Status(State.WATCHING, words, camera.demo, bool(warning)))
        self._run_a_task(camera, frame)

    def _receiver(self, camera: Camera, pause: _Pause | None) -> Callable[[SeenThrow], None] | None:
        if not (on_throw := pause.on_throw if pause else self._on_throw):
            return None

        def receive(seen: SeenThrow) -> None:
            if (monitor := self.monitor) and not (pause or camera.demo):
                monitor.note_throw(seen)
            on_throw(seen, camera.demo)

        return receive

    def _warning(self, camera: Camera, frame: Frame) -> str:
        if self._settler.refusal or self._settler.failed:
            return self._settler.refusal or _FAILED_READING
        monitor = None if camera.demo else self.monitor
        return (monitor(frame) if monitor else "") or camera.notice

    def _run_a_task(self, camera: Camera, frame: Frame) -> None:
        """Only one, since a task that takes frames of its own leaves `frame` stale."""
        if self._tasks.empty():
            return
        task, answer = self._tasks.get()
        if answer.set_running_or_notify_cancel():
            try:
                answer.set_result(task(camera, frame))
            except Exception as error:
                answer.set_exception(error)
                if isinstance(error, CameraError):
                    raise

    def _explain(self, error: Exception) -> str:
        if isinstance(error, CameraError):
            return str(error)
        words = f"The camera failed ({error!r}). Check its cable; Skulltray keeps trying."
        if words != self._status.words:
            _log.error("The camera failed", exc_info=error)
        return words

    def _report(self, status: Status) -> None:
        if status != self._status:
            self._status = status
            try:
                self._on_status(status)
            except Exception:
                _log.exception("The camera's status could not be passed on")
