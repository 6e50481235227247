"""Weighs whether dice that changed places were thrown. It never looks at their marks."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean, median

from vision.video import settings
from vision.video.history import History
from vision.video.tracks import Track

# Of a square that lands at random.
_USUAL_TURN = 22.5


def paired(arrivals: Sequence[Track], sources: Sequence[Track]) -> list[tuple[Track, Track]]:
    """Each arrival with the source that it would be, had the dice moved as little as they can."""
    pairs: dict[Track, Track] = {}
    options = ((new, old) for new in arrivals for old in sources)
    for new, old in sorted(options, key=lambda pair: pair[1].apart(pair[0].place)):
        if new not in pairs and old not in pairs.values():
            pairs[new] = old
    return list(pairs.items())


def _side_by_side(one: Track, other: Track) -> bool:
    turn = one.turned(other.angle)
    square = turn is None or turn < settings.TIDY_TURN
    return square and one.apart(other.place) < settings.TIDY_GAP


@dataclass(frozen=True)
class Evidence:
    trail: float
    """The longest way that a die was seen to come by itself, in die widths."""
    distance: float
    """How far the dice are from the places that dice left, in die widths."""
    away: float
    """For how many seconds they lay in neither place."""
    turn: float
    """By how many degrees their edges turned."""
    together: float
    """For how long all of them were in neither place at once."""
    lifted: int
    """The most that were in neither place at once."""
    tidy: bool
    """They lie side by side and square to each other."""
    shakes: int
    """How often the arm turned straight back meanwhile."""
    surplus: int
    """How many more dice there are than left. It is no proof: one may have been overlooked."""
    rearranged: float
    """The farthest that a die moved, apart from a shift that is common to several."""
    handled: bool

    @classmethod
    def of(cls, dice: Sequence[Track], sources: Sequence[Track], history: History) -> "Evidence":
        pairs = paired(dice, sources)
        moves = [(new.place - old.place) / old.size for new, old in pairs]
        common = sum(moves) / len(moves) if len(moves) > 1 else 0
        turns = [old.turned(new.angle) for new, old in pairs]
        taken, landed = max(old.seen for _, old in pairs), min(new.rested for new, _ in pairs)
        return cls(
            trail=max(track.trail for track in dice),
            distance=mean(map(abs, moves)),
            away=max(0, median(new.rested - old.seen for new, old in pairs)),
            turn=mean(_USUAL_TURN if turn is None else turn for turn in turns),
            together=max(0, landed - taken),
            lifted=max(sum(b.seen <= old.seen < a.rested for a, b in pairs) for _, old in pairs),
            tidy=all(any(_side_by_side(a, b) for b in dice if b is not a) for a in dice),
            shakes=history.shakes(taken, landed, pairs[0][0].size),
            surplus=len(dice) - len(pairs),
            rearranged=max(abs(move - common) for move in moves),
            handled=any(old.handled for _, old in pairs),
        )

    @property
    def features(self) -> dict[str, float]:
        return {
            "base": 1,
            "trail": min(self.trail, settings.LONGEST_TRAIL),
            "distance": min(self.distance, settings.LONGEST_DISTANCE),
            "away": min(self.away, settings.LONGEST_AWAY),
            "turn": min(self.turn / _USUAL_TURN, 1),
            "together": min(self.together, settings.LONGEST_AWAY),
            "lifted": min(self.lifted, settings.MOST_LIFTED),
            "tidy": self.tidy,
            "shakes": min(self.shakes, settings.MOST_SHAKES),
            "surplus": min(self.surplus, settings.MOST_SURPLUS),
        }

    @property
    def score(self) -> float:
        """The log odds of a throw."""
        return sum(settings.SCORE_WEIGHTS[name] * value for name, value in self.features.items())
