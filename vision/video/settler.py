"""Frames in, throws out."""

from collections import deque
from dataclasses import replace

from vision.frames import Frame, SeenThrow
from vision.reader import Reader
from vision.tray import Tray
from vision.video.observation import Observation
from vision.video.observe import Keep, Observer
from vision.video.recorder import Recorder
from vision.video.worker import Job, Worker


class Settler:
    """Fed the frames of one camera in order, it gives each throw once. It has no clock.

    Dice that lie in the first frame, and dice that are uncovered, pushed about or collected, are
    no throw. `feed` raises `TrayError` for frames of another shape than the reader's tray.
    """

    def __init__(self, reader: Reader, recorder: Recorder | None = None) -> None:
        self._reader, self._recorder = reader, recorder or Recorder()
        self._observer: Observer | None = None
        self._worker: Worker | None = None
        self._shape: tuple[int, ...] = ()
        self._expected = self._picture_bytes = 0
        self._results: deque[SeenThrow] = deque()
        self._counts: deque[None] = deque(maxlen=1)

    def feed(self, frame: Frame) -> SeenThrow | None:
        if job := self._job(frame):
            self._work(job)
        return self._result()

    def finish(self) -> SeenThrow | None:
        """The throw, if any, that had only just come to rest when the frames ended."""
        if self._worker:
            self._worker.finish()
        return self._result()

    def close(self) -> None:
        """Only a `LiveSettler` has something to free."""

    @property
    def busy(self) -> bool:
        """Whether something was going on in the last frame, so that a throw may be under way."""
        return bool(self._observer and self._observer.busy)

    def expect(self, dice: int) -> None:
        """Wait a little longer for a throw of fewer `dice`. With 0, any number will do."""
        self._expected = dice

    def count_tray(self) -> None:
        """Have the next frames give whatever lies there as a throw, even no dice."""
        self._counts.append(None)

    def _job(self, frame: Frame) -> Job | None:
        if self._observer is None or frame.preview.shape != self._shape:
            kept = frame.keep()
            picture, tray = kept(), self._reader.tray
            tray = tray.in_picture(picture) if tray else Tray(picture.shape[1], picture.shape[0], 0)
            self._observer, self._shape = Observer(frame, tray), frame.preview.shape
            self._picture_bytes = picture.nbytes
            return Job(Observation(frame.time), Keep.FIRST, kept, tray)
        if not (observed := self._observer.observe(frame)):
            return None
        seen, keep = observed
        count = bool(self._counts) and not any(region.moving for region in seen.regions)
        if count:
            self._counts.clear()
        seen = replace(seen, expected=self._expected, count=count)
        return Job(seen, keep, frame.keep() if keep or count else None)

    def _work(self, job: Job) -> None:
        if job.tray or not self._worker:
            self._worker = Worker(self._reader, job, self._recorder, self._results)
        else:
            self._worker.work(job)

    def _result(self) -> SeenThrow | None:
        return self._results.popleft() if self._results else None
