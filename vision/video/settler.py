"""Frames in, throws out."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

from models.pixels import Image
from vision.frames import Frame, SeenThrow
from vision.reader import Reader
from vision.reading import Reading
from vision.tray import Tray
from vision.video.deciding.decider import Decider
from vision.video.deciding.reasons import Decision, DecisionKind
from vision.video.observation import Observation
from vision.video.recording.recorder import Recorder
from vision.video.scene.observer import Observer
from vision.video.scene.pictures import Need
from vision.video.tracks.detector import Detector
from vision.video.tracks.track import PENDING


@dataclass(frozen=True)
class Job:
    """An observation, and its picture if that was kept. The first of a view has its `tray`."""

    seen: Observation
    need: Need | None = None
    picture: Callable[[], Image] | None = None
    tray: Tray | None = None


class Settler:
    """Fed the frames of one camera in order, it gives each throw once. It has no clock.

    Dice that lie in the first frame, and dice that are uncovered, pushed about or collected, are
    no throw. `feed` raises `TrayError` for frames of another shape than the reader's tray.
    """

    def __init__(self, reader: Reader, recorder: Recorder | None = None) -> None:
        self._reader, self._recorder = reader, recorder or Recorder()
        self._observer: Observer | None = None
        self._stages: tuple[Detector, Decider] | None = None
        self._shape: tuple[int, ...] = ()
        self._whole_view = False
        self._expected = self._picture_bytes = 0
        self._pictures: dict[float, Callable[[], Image]] = {}
        self._results: deque[SeenThrow] = deque()
        self._counts: deque[None] = deque(maxlen=1)

    def feed(self, frame: Frame) -> SeenThrow | None:
        if job := self._job(frame):
            self._work(job)
        return self._result()

    def finish(self) -> SeenThrow | None:
        """The throw, if any, that had only just come to rest when the frames ended."""
        if self._stages:
            self._report(self._stages[1].finish())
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
        """The quick half, which runs no network."""
        if self._observer is None or frame.preview.shape != self._shape:
            kept = frame.keep()
            picture, tray = kept(), self._reader.tray
            tray = tray.in_picture(picture) if tray else Tray(picture.shape[1], picture.shape[0], 0)
            self._observer, self._shape = Observer(frame, tray), frame.preview.shape
            self._picture_bytes = picture.nbytes
            return Job(Observation(frame.time), Need.READ, kept, tray)
        if not (observed := self._observer.observe(frame)):
            return None
        seen, need = observed
        if count := bool(self._counts) and not any(region.moving for region in seen.regions):
            self._counts.clear()
            need = Need.READ
        seen = replace(seen, expected=self._expected, count=count)
        return Job(seen, need, frame.keep() if need else None)

    def _work(self, job: Job) -> None:
        """The slow half, whose results depend on the jobs alone."""
        if job.tray:
            self._stages = Detector(self._reader, job.tray), Decider(job.tray)
        assert self._stages
        detector, seen, picture = self._stages[0], job.seen, None
        detector.note(seen)
        if job.picture and job.tray:
            seen = replace(seen, initial=detector.first(job.picture()))
        elif job.picture and (job.need is Need.READ or detector.in_doubt):
            seen = replace(seen, detections=detector.read(seen, picture := job.picture()))
            self._pictures[seen.time] = job.picture
        self._decide(seen, picture, self._stages[1])

    def _decide(self, seen: Observation, picture: Image | None, decider: Decider) -> None:
        self._recorder.add(seen, picture, decider)
        self._whole_view = seen.whole_view
        self._report(decider.feed(seen))
        # Only those in which a die that may yet be reported was last read are kept.
        needed = {decider.tracker.read_at, *(t.read_at for t in decider.tracker.having(*PENDING))}
        self._pictures = {time: each for time, each in self._pictures.items() if time in needed}

    def _report(self, decision: Decision | None) -> None:
        if decision and decision.kind is not DecisionKind.NO_THROW:
            picture, reading = self._pictures[decision.read_at](), Reading(decision.dice)
            throw = SeenThrow(decision.time, picture, reading, decision.leftovers, decision.why)
            self._results.append(replace(throw, whole_view=self._whole_view))

    def _result(self) -> SeenThrow | None:
        return self._results.popleft() if self._results else None
