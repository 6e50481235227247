"""The slow half of settling: reads those kept pictures that can tell something, and decides."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from math import inf
from statistics import median

from models.pixels import Image
from vision.frames import SeenThrow
from vision.reader import Reader
from vision.reading import Reading
from vision.tray import Tray
from vision.video import settings
from vision.video.arms import is_arm
from vision.video.detections import detect, unexplained
from vision.video.observation import Detection, Detections, Observation, place_of
from vision.video.observe import Keep
from vision.video.reasons import Decision, DecisionKind
from vision.video.recorder import Recorder
from vision.video.schedule import Need, Schedule
from vision.video.throws import Throws
from vision.video.tracks import TrackState


@dataclass(frozen=True)
class Job:
    """An observation, and its picture if that was kept. The first of a view has its `tray`."""

    seen: Observation
    keep: Keep | None = None
    picture: Callable[[], Image] | None = None
    tray: Tray | None = None


class Worker:
    """Takes the jobs of one view in order, and adds to `results`, which depend on them alone."""

    def __init__(
        self, reader: Reader, first: Job, recorder: Recorder, results: deque[SeenThrow]
    ) -> None:
        assert first.tray
        self._reader, self._recorder, self._results = reader, recorder, results
        self._tray, self._throws = first.tray, Throws(first.tray)
        self._tracker = self._throws.tracker
        self._whole = 0, 0, first.tray.width, first.tray.height
        self._schedule = Schedule(self._tracker)
        self._first_picture, self._first_size = first.picture, 0.0
        self._pictures: dict[float, Callable[[], Image]] = {}
        self._put_off: list[Job] = []
        self._searched_at = -inf

    def work(self, job: Job) -> None:
        """A picture that is needed only `LATER` is put off, with the jobs after it."""
        if self._put_off:
            urgent = self._is_urgent(job.seen)
            if not (job.picture or urgent):
                self._put_off.append(job)
                return
            self._catch_up(read=urgent)
        need = self._schedule.need(job.seen, job.keep) if job.picture else Need.NONE
        if need is Need.LATER:
            self._put_off.append(job)
        else:
            self._feed(job, need is Need.NOW)

    def finish(self) -> None:
        self._catch_up(read=True)
        self._report(self._throws.finish())

    def _is_urgent(self, seen: Observation) -> bool:
        """Whether the picture that was put off must be read now, as its dice may be hidden next."""
        then, die = self._put_off[0].seen, self._tracker.die
        places = [r.centre for r in then.regions if r.learned and not r.bare and not r.ghost]
        places += [thing.centre for thing in self._schedule.things if not thing.ghost]
        arms = [region for region in seen.regions if is_arm(region, die)]
        moved = (
            sum(abs(job.seen.shift(0j)) for job in self._put_off[1:]) > settings.SAME_PLACE * die
        )
        late = seen.time - then.time > settings.LONGEST_PUT_OFF
        return moved or late or any(arm.near(place, die / 2) for arm in arms for place in places)

    def _catch_up(self, read: bool) -> None:
        jobs, self._put_off = self._put_off, []
        for job in jobs:
            self._feed(job, read and job is jobs[0])

    def _feed(self, job: Job, read: bool) -> None:
        seen, picture = job.seen, None
        self._schedule.note(seen)
        if read and job.picture:
            self._pictures[seen.time], picture = job.picture, job.picture()
            seen = replace(seen, detections=self._read(seen, picture))
            self._schedule.was_read(seen)
        seen = replace(seen, initial=self._initial(seen))
        self._recorder.add(seen, picture, self._throws, self._tray)
        self._report(self._throws.feed(seen))

    def _report(self, decision: Decision | None) -> None:
        if decision and decision.kind is not DecisionKind.NO_THROW:
            picture, reading = self._pictures[decision.read_at](), Reading(decision.dice)
            throw = SeenThrow(decision.time, picture, reading, decision.leftovers, decision.why)
            self._results.append(throw)
        needed = {track.read_at for track in self._tracker.arrivals}
        self._pictures = {time: each for time, each in self._pictures.items() if time in needed}

    def _initial(self, seen: Observation) -> tuple[Detection, ...]:
        """The dice of the first frame: read when something first moves, at a guessed size.

        If none is found, and dice turn out to be of another size, it is read once more.
        """
        tracker, found = self._tracker, seen.detections
        known = _size_of(found.dice if found else ()) or tracker.known_size
        stirring = any(r.thickness > settings.THINNEST_MOVER * tracker.die for r in seen.regions)
        if not self._first_picture or not (known if self._first_size else stirring or found):
            return ()
        size = known or tracker.die
        dice: tuple[Detection, ...] = ()
        least, most = settings.FOUND_AT_SIZE
        if not least * self._first_size <= size <= most * self._first_size:
            dice = detect(self._reader, self._first_picture(), self._whole, size)
        self._first_size = size
        if known or _size_of(dice):
            self._first_picture = None
            return tracker.history.brought_forward(dice)
        return ()

    def _read(self, seen: Observation, picture: Image) -> Detections:
        tracker = self._tracker
        size = tracker.known_size or self._size_of_things() or tracker.die
        # A doubtful die may be clear when read with the others. A tray needs the whole view.
        in_doubt = any(not track.die.sure for track in tracker.arrivals)
        everything = seen.count or in_doubt or self._reader.tray
        box = self._whole if everything else self._schedule.box(size, self._whole)
        dice = detect(self._reader, picture, box, size)
        strays = self._strays(picture, dice, size)
        if self._should_search(seen, dice, bool(strays) or in_doubt):
            self._searched_at, box = seen.time, self._whole
            dice = detect(self._reader, picture, box, None)
            strays = self._strays(picture, dice, size)
        return Detections(box, (*dice, *strays))

    def _strays(self, picture: Image, dice: tuple[Detection, ...], size: float) -> list[Detection]:
        places = [place_of(each.die) for each in dice] + [
            track.place
            for track in self._tracker.tracks
            if track.read
            and track.state is not TrackState.GONE
            and (track.counted or not track.disturbed)
        ]
        new = [thing for thing in self._schedule.things if not thing.ghost and not thing.at_edge]
        return unexplained(picture, new, places, _size_of(dice) or size, self._reader.dice_set)

    def _should_search(self, seen: Observation, dice: tuple[Detection, ...], amiss: bool) -> bool:
        """At every size, in case the guess is wrong or the dice or the camera have changed."""
        if self._reader.tray or seen.count:
            return not self._reader.tray
        busy = any(r.moving or is_arm(r, self._tracker.die) for r in seen.regions)
        if busy or _size_of(dice) or seen.time - self._searched_at < settings.BETWEEN_SEARCHES:
            return False
        return amiss or bool(not self._tracker.known_size and self._size_of_things())

    def _size_of_things(self) -> float:
        things = [t for t in self._schedule.things if not t.at_edge and not t.ghost]
        size = 2 * max((thing.thickness for thing in things), default=0) / settings.REGION_OVER_DIE
        return size if size >= settings.SMALLEST_DIE else 0


def _size_of(dice: tuple[Detection, ...]) -> float:
    return median([each.die.size for each in dice if each.die.sure] or [0])
