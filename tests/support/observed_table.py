"""A table that gives the tracker observations, as a camera would, but with no pixels.

Places are complex numbers, in die widths. The view is 20 by 15, and arms come from the left.
"""

from dataclasses import dataclass, replace

from vision import Die, Doubt, Tray
from vision.video.deciding.decider import Decider
from vision.video.deciding.reasons import DecisionKind
from vision.video.observation import Detection, Detections, Observation, Region, Shift
from vision.video.tracks.track import State

DIE = 40
TRAY = Tray(20 * DIE, 15 * DIE, DIE)
_PALM = 2.5


@dataclass(frozen=True)
class Lying:
    """A `mark` of None is a thing that the reader does not take for a die."""

    mark: str | None
    place: complex
    angle: float = 0
    doubt: Doubt | None = None


def _region(first, last, **flags):
    left, top, right, bottom = (round(v * DIE) for z in (first, last) for v in (z.real, z.imag))
    outline = (left, top), (right, top), (right, bottom), (left, bottom)
    sides = right - left, bottom - top
    return Region(outline, sides[0] * sides[1], min(sides) / 2, at_edge=left <= 0, **flags)


def _around(place, **flags):
    return _region(place - 0.6 - 0.6j, place + 0.6 + 0.6j, **flags)


class Table:
    """`dice` rest, `rolling` are places of loose dice, and `hands` are places of palms by name."""

    def __init__(self, *lying, fps=30):
        self.decider, self.fps, self.time = Decider(TRAY), fps, 0.0
        self.dice, self.rolling, self.hands = list(lying), [], {}
        self.expected, self.decisions, self.decided_at, self.observations = 0, [], [], []
        self.view = 0j
        self._background, self._shown, self._last_hands = set(lying), {}, {}
        self._last_view, self._last_change = 0j, -9.0
        self.decider.tracker.add(map(self._detection, lying), State.COUNTED, 0)

    @property
    def reported(self):
        """Each throw as its marks in order, with a question mark after each doubtful one."""
        return [
            "".join(sorted(die.mark + "?" * (not die.sure) for die in each.dice))
            for each in self.decisions
            if each.kind is not DecisionKind.NO_THROW
        ]

    @property
    def last_throw(self):
        return [each for each in self.decisions if each.kind is not DecisionKind.NO_THROW][-1]

    @property
    def doubts(self):
        return [die.doubt for die in self.last_throw.dice if die.doubt]

    def wait(self, seconds=1.0):
        for _ in self._steps(seconds):
            self.step()

    def toss(self, *dice, start=0.5 + 7j, seconds=0.5):
        """Roll dice from `start`, or from a place for each, to where they lie."""
        starts = start if isinstance(start, list) else [start] * len(dice)
        for share in self._steps(seconds):
            ways = zip(starts, dice, strict=True)
            self.rolling = [die.place + (origin - die.place) * (1 - share) for origin, die in ways]
            self.step()
        self.rolling = []
        self.dice += dice

    def reach(self, place, seconds=0.3, hand="right"):
        start = self.hands.get(hand, complex(-_PALM, place.imag))
        for share in self._steps(seconds):
            self.hands[hand] = start + (place - start) * share
            self.step()

    def leave(self, seconds=0.3, hand="right"):
        self.reach(complex(-_PALM, self.hands[hand].imag), seconds, hand)
        del self.hands[hand]

    def pick_up(self, *dice):
        for die in dice:
            self.reach(die.place, 0.25)
            self.dice.remove(die)

    def shake(self, place, beats=6):
        for beat in range(beats):
            self.reach(place + (-1) ** beat * 1j, 0.15)

    def step(self, **fields):
        self.time += 1 / self.fps
        regions, fresh = self._regions()
        if fresh or self.rolling or self.hands != self._last_hands:
            self._last_change = self.time
        read = fresh or fields.get("count") or 0.05 < self.time - self._last_change < 0.5
        in_view = [die for die in self.dice if not self._covered(die.place)]
        found = Detections((0, 0, TRAY.width, TRAY.height), tuple(map(self._detection, in_view)))
        shift = Shift(1, (self.view - self._last_view) * DIE)
        seen = Observation(self.time, tuple(regions), shift, not shift.offset, **fields)
        seen = replace(seen, detections=found if read else None, expected=self.expected)
        self._last_hands, self._last_view = dict(self.hands), self.view
        self.observations.append(seen)
        if decision := self.decider.feed(seen):
            self.decisions.append(decision)
            self.decided_at.append(self.time)

    def _regions(self):
        regions = [_around(place + self.view, moving=True) for place in self.rolling]
        for name, palm in self.hands.items():
            if palm.real > 0.5 - _PALM:
                corners = complex(0, palm.imag - _PALM), palm + _PALM * (1 + 1j)
                regions.append(_region(*corners, moving=palm != self._last_hands.get(name)))
        changed = [die for die in self._background ^ set(self.dice) if not self._covered(die.place)]
        self._shown = {die: self._shown.get(die, self.time) for die in changed}
        fresh = False
        for die, since in self._shown.items():
            learned, bare = self.time - since >= 0.06, die not in self.dice
            if not (bare and any(abs(die.place - other.place) < 0.6 for other in self.dice)):
                flags = {"moving": since == self.time, "learned": learned, "ghost": bare}
                regions.append(_around(die.place + self.view, **flags))
            if learned:
                self._background ^= {die}
                fresh |= not bare
        return regions, fresh

    def _covered(self, place):
        return any(
            place.real < palm.real + _PALM + 0.5 and abs(place.imag - palm.imag) < _PALM + 0.5
            for palm in self.hands.values()
        )

    def _detection(self, die):
        place = (die.place + self.view) * DIE
        doubt = die.doubt if die.mark else Doubt.MAYBE_NOT_A_DIE
        confidence = 0.5 if doubt else 0.99
        seen = Die(place.real, place.imag, DIE, die.mark or "1", "skull", confidence, doubt)
        return Detection(seen, die.angle, read=die.mark is not None)

    def _steps(self, seconds):
        count = max(1, round(seconds * self.fps))
        return [step / count for step in range(1, count + 1)]
