"""A camera on the network. A thread of its own drains the stream, so that no frame grows stale."""

import threading
import time
from collections.abc import Callable, Iterator

from device.cameras import mjpeg, network_errors, rtsp
from device.cameras.address import Address
from device.cameras.camera import Camera, CameraError, Clock, Undecoded
from vision import Frame

_TIMEOUT_SECONDS = 5.0
# On a slow computer, frames are dropped until they take this share of the time, which leaves the
# rest for reading the dice. It never goes below the ten frames a second that settling needs.
_SHARE_FOR_FRAMES = 1 / 3
_LONGEST_BETWEEN_FRAMES = 0.085


class NetworkCamera(Camera):
    """It is lost after `timeout` seconds with no picture. The first may take twice as long."""

    def __init__(
        self, address: Address, timeout: float = _TIMEOUT_SECONDS, clock: Clock = time
    ) -> None:
        self.name = f"the camera at {address}"
        self.address, self._timeout, self._clock = address, timeout, clock
        self._receiver: _Receiver | None = None

    def open(self) -> None:
        self._receiver = _Receiver(self.address, self._timeout, self._clock.monotonic)
        self._receiver.start()
        try:
            if not self._receiver.wait(2 * self._timeout):
                raise network_errors.fault(self.address, "sends no pictures. Start its stream.")
        except CameraError:
            self.close()
            raise

    def frames(self) -> Iterator[Frame]:
        receiver = self._receiver
        assert receiver is not None
        deadline = time.monotonic() + self._timeout
        while time.monotonic() < deadline and receiver.wait(deadline - time.monotonic()):
            began, (arrived, decode) = time.monotonic(), receiver.take()
            if frame := decode(arrived):
                yield frame
                spent = time.monotonic() - began
                between = min(spent / _SHARE_FOR_FRAMES, _LONGEST_BETWEEN_FRAMES)
                receiver.pace = between
                receiver.stopping.wait(between - spent)
                deadline = time.monotonic() + self._timeout
        raise network_errors.stopped(self.address)

    def close(self) -> None:
        if self._receiver is not None:
            self._receiver.stopping.set()
            # Phone apps serve one viewer, so this connection must end before the next begins.
            self._receiver.join(self._timeout)
            self._receiver = None


class _Receiver(threading.Thread):
    """One connection, of which only the newest picture is kept. One is taken every `pace` s."""

    def __init__(self, address: Address, timeout: float, now: Callable[[], float]) -> None:
        # A daemon, since a name look-up cannot be interrupted.
        super().__init__(name="stream", daemon=True)
        self.stopping = threading.Event()
        self.pace = self._due = 0.0
        self._address, self._timeout, self._now = address, timeout, now
        self._changed = threading.Condition()
        self._newest: tuple[float, Undecoded] | None = None
        self._fault: CameraError | None = None

    def run(self) -> None:
        stream = self._address, self._timeout, self.stopping
        video = self._address.scheme == "rtsp"
        fault = network_errors.stopped(self._address)
        try:
            for picture in rtsp.receive(*stream, self._wanted) if video else mjpeg.receive(*stream):
                with self._changed:
                    self._newest = self._now(), picture
                    self._changed.notify()
        except CameraError as error:
            fault = CameraError(str(error))
        except Exception as error:
            # Only its kind, since a library's message may quote the address.
            fault = network_errors.fault(
                self._address, f"cannot be read ({type(error).__name__}). Check the address."
            )
        with self._changed:
            self._fault = fault
            self._changed.notify()

    def _wanted(self) -> bool:
        """As often as they are taken, even if the pace is not a whole number of frames."""
        now = self._now()
        if wanted := now >= self._due:
            self._due = max(self._due + self.pace, now)
        return wanted

    def wait(self, seconds: float) -> bool:
        """Whether there is a picture to take. Raises `CameraError` once there will be none."""
        with self._changed:
            self._changed.wait_for(lambda: self._newest or self._fault, seconds)
            if self._fault and not self._newest:
                raise self._fault
            return self._newest is not None

    def take(self) -> tuple[float, Undecoded]:
        """The newest picture, and when it arrived."""
        with self._changed:
            newest, self._newest = self._newest, None
        assert newest is not None
        return newest
