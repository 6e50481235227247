"""The slow half of settling: reads those kept pictures that can tell something, and decides."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from statistics import median

from models.pixels import Image
from vision.frames import SeenThrow
from vision.reader import Reader
from vision.reading import Reading
from vision.tray import Tray
from vision.video import settings
from vision.video.arms import is_arm
from vision.video.detections import detect, unexplained
from vision.video.observation import Box, Detection, Detections, Observation, Region, place_of
from vision.video.observe import Keep
from vision.video.reasons import Decision, Verdict
from vision.video.recorder import Recorder
from vision.video.throws import Throws
from vision.video.tracks import State


@dataclass(frozen=True)
class Job:
    """An observation, and its picture if that was kept. The first of a view has its `tray`."""

    seen: Observation
    keep: Keep | None = None
    picture: Callable[[], Image] | None = None
    tray: Tray | None = None


class Worker:
    """Takes the jobs of one view in order. What it does depends on them alone."""

    def __init__(self, reader: Reader, first: Job, recorder: Recorder) -> None:
        assert first.tray
        self._reader, self._tray, self._recorder = reader, first.tray, recorder
        self.throws = Throws(first.tray)
        self._first_picture = first.picture
        self._pictures: dict[float, Image] = {}
        self._active: Box | None = None
        self._searched_at = -1e9
        recorder.start(first.tray)

    def work(self, job: Job) -> SeenThrow | None:
        seen = job.seen
        for region in seen.regions:
            if region.thickness > settings.THINNEST_MOVER * self.throws.tracker.die:
                self._active = _around(region.box, self._active)
        if job.picture and self._worth_reading(job):
            picture = self._pictures[seen.time] = job.picture()
            seen = replace(seen, detections=self._read(seen, picture))
        self._recorder.add(seen, self._pictures.get(seen.time), self.throws)
        return self._outcome(self.throws.feed(seen))

    def finish(self) -> SeenThrow | None:
        return self._outcome(self.throws.finish())

    def _outcome(self, decision: Decision | None) -> SeenThrow | None:
        throw = None
        if decision and decision.verdict is not Verdict.NO_THROW:
            picture, reading = self._pictures[decision.read_at], Reading(decision.dice)
            throw = SeenThrow(decision.time, picture, reading, decision.leftovers, decision.why)
        arrivals = self.throws.tracker.arrivals
        needed = {track.read_at for track in arrivals}
        self._pictures = {time: each for time, each in self._pictures.items() if time in needed}
        if self.throws.idle:
            self._active = None
        return throw

    def _things(self, seen: Observation) -> list[Region]:
        """The still regions that may be dice, or places where dice were."""
        tracker = self.throws.tracker
        die = tracker.die if tracker.known_size else tracker.die / 2
        return [
            region
            for region in seen.regions
            if region.learned
            and not region.bare
            and region.area > settings.WORTH_READING * die**2
            and region.thickness > settings.THINNEST_MOVER * die
        ]

    def _worth_reading(self, job: Job) -> bool:
        tracker, seen = self.throws.tracker, job.seen
        if seen.count or job.keep is Keep.HEAP or self._things(seen):
            return True
        if tracker.unsettled or any(
            not track.plain or not track.clear or track.disturbed for track in tracker.arrivals
        ):
            return True
        if any(t.disturbed and t.state is State.COUNTED for t in tracker.tracks) and (
            tracker.arrivals or not tracker.arms
        ):
            return True
        # Dice may have stopped against an arm, and be gone again before it is.
        rolled = tracker.history.movers(seen.time - settings.AFTER_FLIGHT, tracker.die)
        beside_arm = any(is_arm(r, tracker.die) or r.attached for r in seen.regions)
        return bool(tracker.known_size and beside_arm and rolled)

    def _read(self, seen: Observation, picture: Image) -> Detections:
        tracker, things = self.throws.tracker, self._things(seen)
        size = tracker.known_size or _size_of(things) or tracker.die
        whole = (0, 0, self._tray.width, self._tray.height)
        in_doubt = any(not track.die.sure for track in tracker.arrivals)
        box = whole if seen.count or in_doubt or self._first_picture else self._crop(size)
        dice = detect(self._reader, picture, box, size)
        strays = self._strays(picture, things, dice, size)
        if self._should_search(seen, dice, strays):
            self._searched_at, box = seen.time, whole
            dice = detect(self._reader, picture, box, None)
        if sizes := [each.die.size for each in dice if each.die.sure]:
            size = median(sizes)
        initial: tuple[Detection, ...] = ()
        if self._first_picture and self._active:
            initial = detect(self._reader, self._first_picture(), self._crop(size), size)
            if sizes or tracker.known_size or any(each.die.sure for each in initial):
                self._first_picture = None
                initial = tracker.history.brought_forward(initial)
            else:
                initial = ()
        return Detections(box, (*dice, *self._strays(picture, things, dice, size)), initial)

    def _strays(
        self, picture: Image, things: list[Region], dice: tuple[Detection, ...], size: float
    ) -> list[Detection]:
        tracks = self.throws.tracker.tracks
        places = [place_of(each.die) for each in dice]
        places += [
            t.place
            for t in tracks
            if t.read and t.state is not State.GONE and (t.counted or not t.disturbed)
        ]
        new = [region for region in things if not region.ghost and not region.at_edge]
        return unexplained(picture, new, places, size, self._reader.dice_set)

    def _should_search(
        self, seen: Observation, dice: tuple[Detection, ...], strays: list[Detection]
    ) -> bool:
        """At every size, in case the guess is wrong or the dice or the camera have changed."""
        tracker = self.throws.tracker
        if self._reader.tray:
            return False
        if seen.count:
            return True
        sure = any(each.die.sure for each in dice)
        waiting = any(not track.die.sure for track in tracker.arrivals)
        quiet = not any(region.moving for region in seen.regions)
        new = any(not r.ghost and not r.at_edge for r in self._things(seen))
        again = seen.time - self._searched_at < 1
        return (
            not sure
            and quiet
            and not again
            and bool(strays or waiting or (new and not tracker.known_size))
        )

    def _crop(self, size: float) -> Box:
        width, height = self._tray.width, self._tray.height
        # A calibrated reader takes any picture for the whole view.
        if not self._active or self._reader.tray:
            return 0, 0, width, height
        margin = round(settings.CROP_MARGIN * size)
        left, top = (max(0, side - margin) for side in self._active[:2])
        right, bottom = min(width, self._active[2] + margin), min(height, self._active[3] + margin)
        if (right - left) * (bottom - top) > settings.WORTH_CROPPING * width * height:
            return 0, 0, width, height
        return left, top, right, bottom


def _around(box: Box, other: Box | None) -> Box:
    left, top, right, bottom = other or box
    return min(left, box[0]), min(top, box[1]), max(right, box[2]), max(bottom, box[3])


def _size_of(things: list[Region]) -> float:
    widths = [2 * region.thickness for region in things if not region.at_edge]
    return max(widths, default=0) / settings.REGION_OVER_DIE
