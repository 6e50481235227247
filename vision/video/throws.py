"""Decides when dice have been thrown and have come to rest.

Stillness is judged die by die, because players reach for the dice within half a second and the
whole picture may never be still.
"""

from dataclasses import replace
from math import inf

from vision.detect.tilt_history import TiltHistory
from vision.frames import Frame, SeenThrow
from vision.reader import Reader
from vision.reading import Die, Doubt, Reading
from vision.video.observe import BRIEFLY, Look, Observer
from vision.video.tracker import same_place

# All in seconds.
_BETWEEN_LOOKS = 0.09
_LONGER_WHILE_ROLLING = 0.13
_REST = 0.16
_REST_IF_UNSURE = 0.35
_REST_BESIDE_ARM = 0.8
_REST_AMID_MOTION = 3.0
_WAIT_FOR_COVERED_DICE = 1.0


class Settler:
    """Fed the frames of one camera in order, it gives each throw once. It has no clock.

    Dice that lie in the first frame, and dice that are uncovered, pushed about or collected, are
    no throw.
    """

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._observer: Observer | None = None
        self._shape: tuple[int, ...] = ()
        self._pending: Look | None = None
        self._next_look = 0.0
        self._last_throw, self._tilts = -inf, TiltHistory()

    def feed(self, frame: Frame) -> SeenThrow | None:
        if self._observer is None or frame.preview.shape != self._shape:
            self._observer, self._shape = Observer(self._reader, frame), frame.preview.shape
            self._pending, self._next_look = None, frame.time
            self._last_throw, self._tilts = -inf, TiltHistory()
            return None
        observer = self._observer
        observer.watch(frame)
        rolling = frame.time - observer.last_flight < BRIEFLY
        if frame.time < self._next_look + rolling * _LONGER_WHILE_ROLLING:
            return None
        if not self._pending and not observer.sees_something_new():
            return None
        self._next_look = frame.time + _BETWEEN_LOOKS
        return self._weigh(observer, observer.look(frame.picture(), self._pending))

    def finish(self) -> SeenThrow | None:
        """The throw, if any, that had only just come to rest when the frames ended."""
        if self._observer and self._pending and _had_landed(self._pending):
            return self._conclude(self._observer, self._pending)
        return None

    def _weigh(self, observer: Observer, look: Look) -> SeenThrow | None:
        earlier = self._pending
        if earlier and _had_landed(earlier) and _were_covered(earlier, look):
            finished = earlier.time >= max(*earlier.rested.values(), earlier.last_flight) + _REST
            if look.time - earlier.time < _WAIT_FOR_COVERED_DICE and not (
                finished and not earlier.touched
            ):
                return None
            return self._conclude(observer, earlier)
        if not look.rested:
            self._pending = None
            return None
        self._pending = look = _with_earlier(look, earlier)
        due = _due(look, earlier)
        if look.time >= due and earlier:
            return self._conclude(observer, look)
        self._next_look = min(self._next_look, max(due, look.time))
        return None

    def _conclude(self, observer: Observer, look: Look) -> SeenThrow | None:
        self._pending, arrived, tracker = None, list(look.rested), observer.tracker
        if tracker.were_jolted(arrived) or (not look.flown and tracker.were_pushed(arrived)):
            tracker.add_pushed(arrived)
            return None
        if not look.flown and all(die.doubt is Doubt.MAYBE_NOT_A_DIE for die in arrived):
            tracker.add_pushed(arrived)
            return None
        if all(not die.sure and since <= self._last_throw for die, since in look.rested.items()):
            # These lay there during the last throw's reading, which saw no dice in them.
            tracker.add_pushed(arrived)
            return None
        self._last_throw = look.time
        knocked = tracker.knocked(arrived)
        cocked = self._tilts.cocked(arrived, look.picture.shape)
        tracker.add_thrown(arrived)
        dice = []
        for die, rested in look.rested.items():
            if die in knocked or die in cocked:
                die = _doubted(die, Doubt.KNOCKED if die in knocked else Doubt.COCKED)
            dice.append(_doubted(die, Doubt.MOVING) if look.time - rested < BRIEFLY * 1.5 else die)
        leftovers = tuple(die for die in look.old if die.doubt is not Doubt.MAYBE_NOT_A_DIE)
        return SeenThrow(max(look.rested.values()), look.picture, Reading(tuple(dice)), leftovers)


def _doubted(die: Die, doubt: Doubt) -> Die:
    return replace(die, doubt=die.doubt or doubt, confidence=min(die.confidence, 0.5))


def _had_landed(look: Look) -> bool:
    """Whether this would do as a throw, if no better look were to be had."""
    moving = sum(look.time - rested < BRIEFLY for rested in look.rested.values())
    if moving:
        return look.flown and moving == 1 < len(look.rested)
    return look.time - look.last_flight >= BRIEFLY and (look.flown or not look.touched)


def _were_covered(earlier: Look, look: Look) -> bool:
    """Whether dice that had come to rest are now hidden, or being pushed away."""
    lost = [
        die
        for die, since in earlier.rested.items()
        if earlier.time - since >= BRIEFLY
        and die.doubt is not Doubt.MAYBE_NOT_A_DIE
        and not any(same_place(die, seen) and t <= earlier.time for seen, t in look.rested.items())
    ]
    fewer = len(look.rested) < len(earlier.rested)
    return (fewer or look.overcast) if lost else (fewer and look.touched)


def _with_earlier(look: Look, earlier: Look | None) -> Look:
    """Two pictures of a resting die are surer than one, and doubtful when they disagree."""
    if not earlier:
        return look
    rested, unchanged = {}, 0
    for die, since in look.rested.items():
        before = next((seen for seen in earlier.rested if same_place(die, seen)), None)
        if before and since <= earlier.time:
            unchanged += 1
            if before.mark == die.mark:
                die = max(die, before, key=lambda each: each.confidence)
            elif before.sure:
                die = _doubted(before if not die.sure else die, Doubt.UNCLEAR)
        rested[die] = since
    # An arm that comes after the dice were seen clear of it is only on its way to collect them.
    touched = look.touched and (earlier.touched or unchanged < len(rested))
    return replace(
        look, rested=rested, touched=touched, flown=look.flown or (earlier.flown and unchanged > 0)
    )


def _due(look: Look, earlier: Look | None) -> float:
    rest = max(look.rested.values())
    steady = earlier is None or len(earlier.rested) == len(look.rested)
    wait = _REST
    if look.touched:
        wait = _REST_BESIDE_ARM
    elif look.stirring or not steady or not all(die.sure for die in look.rested):
        wait = _REST_IF_UNSURE
    return min(max(rest + wait, look.last_flight + _REST), rest + _REST_AMID_MOTION)
