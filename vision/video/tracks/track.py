"""One die, from when it is first read at a place until it has left that place."""

from collections import Counter, deque
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from math import inf

from vision.reading import Die, Doubt
from vision.video.observation import Detection, place_of
from vision.video.tracks.settings import READING, TRACKS


class State(Enum):
    GLIMPSED = auto()
    """Read only within an arm's outline, so it may lie in the hand."""
    # A new die, which is in no decision yet:
    RESTING = auto()
    WOBBLING = auto()
    HIDDEN = auto()
    TAKEN = auto()
    # The same four for an old die:
    COUNTED = auto()
    STIRRED = auto()
    COVERED = auto()
    GONE = auto()
    FORMER = auto()
    """It was taken to have left, though a hand that did not show may only have hidden it."""
    ENDED = auto()


class Event(Enum):
    READ = auto()
    """A reading has it in the clear, lying as it did."""
    LAY_STILL = auto()
    """Readings some time apart have it lying alike, within an arm's outline."""
    MISSED = auto()
    """A reading of its place does not have it."""
    STIR = auto()
    """Something other than an arm moves at its place."""
    CHANGE = auto()
    """Its place has come to rest, and looks different."""
    COVER = auto()
    HANDLE = auto()
    """What covers it is too large to be other dice."""
    DECIDED = auto()
    DISMISSED = auto()
    """It was never a die, or left long ago."""


S, E = State, Event
TRANSITIONS: dict[State, dict[Event, State]] = {
    S.GLIMPSED: {E.READ: S.RESTING, E.LAY_STILL: S.HIDDEN, E.MISSED: S.ENDED},
    S.RESTING: {E.STIR: S.WOBBLING, E.COVER: S.HIDDEN, E.DECIDED: S.COUNTED, E.DISMISSED: S.ENDED},
    S.WOBBLING: {E.READ: S.RESTING, E.COVER: S.HIDDEN, E.MISSED: S.ENDED, E.DECIDED: S.STIRRED},
    S.HIDDEN: {E.READ: S.RESTING, E.MISSED: S.TAKEN, E.DECIDED: S.COVERED},
    S.TAKEN: {E.DECIDED: S.GONE, E.DISMISSED: S.ENDED},
    S.COUNTED: {E.STIR: S.STIRRED, E.CHANGE: S.STIRRED, E.COVER: S.COVERED},
    S.STIRRED: {E.READ: S.COUNTED, E.COVER: S.COVERED, E.MISSED: S.GONE, E.DECIDED: S.FORMER},
    S.COVERED: {E.READ: S.COUNTED, E.MISSED: S.GONE, E.DECIDED: S.FORMER},
    S.GONE: {E.READ: S.COUNTED, E.DECIDED: S.FORMER},
    S.FORMER: {E.DISMISSED: S.ENDED},
}
"""An event that is not listed leaves the state as it is."""
NEW = S.RESTING, S.WOBBLING, S.HIDDEN, S.TAKEN
PENDING = S.GLIMPSED, *NEW
OLD = S.COUNTED, S.STIRRED, S.COVERED
IN_VIEW = S.RESTING, S.COUNTED
UNCHECKED = S.WOBBLING, S.HIDDEN, S.STIRRED, S.COVERED


@dataclass(eq=False)
class Track:
    """`rested` is when it stopped, and `seen` when it was last in view as it lay.

    `events` has when each last happened. `flight` is how far it was seen to come by itself.
    Once it is `in_background`, a place with no region shows that it is still there.
    """

    state: State
    place: complex
    rested: float
    seen: float
    flight: float = 0
    misses: int = 0
    in_background: bool = True
    events: dict[Event, float] = field(default_factory=dict)
    votes: deque[Detection] = field(default_factory=lambda: deque(maxlen=READING.most_votes))
    read_at: float = -inf
    die: Die = field(init=False)

    def on(self, event: Event, time: float) -> None:
        self.state = TRANSITIONS.get(self.state, {}).get(event, self.state)
        self.events[event] = time

    def had(self, event: Event, since: float) -> bool:
        return self.events.get(event, -inf) > since

    def vote(self, found: Detection, time: float) -> None:
        if self.state not in IN_VIEW:
            # A finger or a shadow may have spoilt the earlier ones.
            self.votes = deque((each for each in self.votes if each.die.sure), READING.most_votes)
        self.votes.append(found)
        self.die = _elected([each.die for each in self.votes if each.read or not self.read])
        self.place, self.seen, self.read_at = place_of(found.die), time, time

    def apart(self, place: complex) -> float:
        """In die widths."""
        return abs(place - self.place) / self.die.size

    def turned(self, angle: float | None) -> float | None:
        """From 0 to 45 degrees, as a square looks the same after a quarter turn."""
        if angle is None or self.angle is None:
            return None
        return abs((angle - self.angle + 45) % 90 - 45)

    @property
    def angle(self) -> float | None:
        return self.votes[-1].angle

    @property
    def flew(self) -> bool:
        return self.flight >= TRACKS.flight

    @property
    def handled(self) -> bool:
        """Whether an arm has been on it since it was last in view."""
        return self.had(Event.HANDLE, self.seen)

    @property
    def read(self) -> bool:
        return any(each.read for each in self.votes)

    @property
    def is_a_die(self) -> bool:
        return self.die.doubt is not Doubt.MAYBE_NOT_A_DIE

    @property
    def plain(self) -> bool:
        """Whether its mark is so sure that it needs no more readings."""
        return self.die.sure and (len(self.votes) > 1 or self.die.confidence >= READING.plain)

    @property
    def placed(self) -> Die:
        return replace(self.die, x=self.place.real, y=self.place.imag)


def _elected(votes: list[Die]) -> Die:
    """The mark with the most confidence behind it, doubted unless most votes agree."""
    weights = {vote.shows: 0.0 for vote in votes}
    for vote in votes:
        weights[vote.shows] += vote.confidence * (1 + vote.sure)
    shows = max(weights, key=lambda each: weights[each])
    agreeing = [vote for vote in votes if vote.shows == shows]
    best = max(agreeing, key=lambda vote: (vote.sure, vote.confidence))
    doubts = [vote.doubt for vote in votes if vote.doubt]
    if 2 * len(agreeing) <= len(votes) or any(v.sure and v.shows != shows for v in votes):
        return doubted(best, Doubt.UNCLEAR)
    if 3 * len(doubts) > 2 * len(votes):
        return doubted(best, Counter(doubts).most_common(1)[0][0])
    return best


def doubted(die: Die, doubt: Doubt) -> Die:
    return replace(die, doubt=die.doubt or doubt, confidence=min(die.confidence, 0.5))
