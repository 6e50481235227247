"""One die, from when it is first read at a place until it leaves that place."""

from collections import Counter, deque
from dataclasses import dataclass, field, replace
from enum import StrEnum

from vision.reading import Die, Doubt
from vision.video import settings
from vision.video.observation import Detection

_MOST_VOTES = 8


class TrackState(StrEnum):
    MOVING = "moving"
    """Something loose is moving at its place."""
    RESTING = "resting"
    """In view, and in no throw yet."""
    COUNTED = "counted"
    HIDDEN = "hidden"
    GONE = "gone"


@dataclass(eq=False)
class Track:
    """Times are those of frames: `rested` when it stopped, and `seen` when it was last in view."""

    id: int
    place: complex
    size: float
    rested: float
    seen: float
    state: TrackState = TrackState.RESTING
    counted: bool = False
    angle: float | None = None
    trail: float = 0
    """How far it was seen to come by itself, in die widths."""
    clear: bool = False
    """It has been read with no arm on it, so it lay on the table and not in a hand."""
    learned: bool = False
    """It is part of the background, so its place changes only when it leaves."""
    disturbed: bool = False
    """Something has changed at its place since it was last read."""
    handled: bool = False
    """An arm was near when it went out of view."""
    contact: float = 0
    """For how many seconds an arm was near."""
    vacated: bool = False
    """Its place has been seen bare."""
    emptied: bool = False
    """A reading, or a view with no hand, has confirmed `vacated`. Skin can look like the table."""
    taken_away: bool = False
    """It has left the tray for good, so no new die is this one moved."""
    assumed_old: bool = False
    """It seems to have lain there all along, but has been read only since the last decision."""
    misses: int = 0
    first_read_at: float = 0
    read_at: float = 0
    votes: deque[Detection] = field(default_factory=lambda: deque(maxlen=_MOST_VOTES))

    def vote(self, detection: Detection, time: float, clear: bool) -> None:
        if clear and not self.clear:
            # A finger or a shadow may have spoilt the earlier ones.
            self.votes = deque((each for each in self.votes if each.die.sure), _MOST_VOTES)
        if clear or not self.clear or detection.die.sure:
            self.votes.append(detection)
            self.place, self.size = complex(detection.die.x, detection.die.y), detection.die.size
            if self.angle is None or (clear and not self.counted):
                self.angle = detection.angle
            self.first_read_at, self.read_at = self.first_read_at or time, time
        self.clear, self.contact = self.clear or clear, 0
        self.disturbed = self.handled = self.vacated = self.emptied = self.taken_away = False
        self.show(time)

    def show(self, time: float) -> None:
        self.state, self.seen = TrackState.COUNTED if self.counted else TrackState.RESTING, time

    def apart(self, place: complex) -> float:
        """In die widths."""
        return abs(place - self.place) / self.size

    def turned(self, angle: float | None) -> float | None:
        """From 0 to 45 degrees, as a square looks the same after a quarter turn."""
        if angle is None or self.angle is None:
            return None
        return abs((angle - self.angle + 45) % 90 - 45)

    @property
    def flew(self) -> bool:
        """Whether it was seen to roll or fall to its place."""
        return self.trail >= settings.FLIGHT

    @property
    def read(self) -> bool:
        return any(each.read for each in self.votes)

    @property
    def plain(self) -> bool:
        """Whether its mark is so sure that it needs no more readings."""
        die = self.die
        return die.sure and (len(self.votes) > 1 or die.confidence >= settings.PLAIN_CONFIDENCE)

    @property
    def die(self) -> Die:
        """The mark with the most confidence behind it, doubted unless most votes agree."""
        votes = [each.die for each in self.votes if each.read or not self.read]
        weights: Counter[tuple[str | None, str]] = Counter()
        for vote in votes:
            weights[vote.shows] += round(1000 * vote.confidence) * (2 if vote.sure else 1)
        shows = weights.most_common(1)[0][0]
        agreeing = [vote for vote in votes if vote.shows == shows]
        best = max(agreeing, key=lambda vote: (vote.sure, vote.confidence))
        doubts = [vote.doubt for vote in votes if vote.doubt]
        contradicted = any(vote.sure and vote.shows != shows for vote in votes)
        if contradicted or 2 * len(agreeing) <= len(votes):
            best = doubted(best, Doubt.UNCLEAR)
        elif 3 * len(doubts) > 2 * len(votes):
            best = doubted(best, Counter(doubts).most_common(1)[0][0])
        return replace(best, x=self.place.real, y=self.place.imag)


def doubted(die: Die, doubt: Doubt) -> Die:
    return replace(die, doubt=die.doubt or doubt, confidence=min(die.confidence, 0.5))
