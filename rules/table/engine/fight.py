"""A fight in progress. Field names are the stored format."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.limits import Label, Text

# Far below any death check's id, which is the negative of an event's.
_READY_IDS = -(2**40)


@dataclass(frozen=True)
class Target:
    who: int
    target: int


@dataclass(frozen=True)
class Ended:
    """A condition that has run out, or has taken a turn."""

    who: int
    condition: Text
    secret: bool = False


class TurnMark(NamedTuple):
    """One turn of one fight."""

    fight: int
    round: int
    who: int


@dataclass(frozen=True)
class Fight:
    """It is the `turn` of one of the sheets in `order`, which is `by` a stat or else as seated.

    `id` is the event that began it, and `since` the latest to change the turn or its target.
    `ended` ran out as the last turn closed, and `missed` took turns away just then. It goes on
    with no monster in sight while the heroes are `exploring`. Anyone who comes into sight joins,
    unless `left_out`.
    """

    id: int
    order: tuple[int, ...]
    turn: int
    since: int
    round: int = 1
    by: Label = ""
    left_out: tuple[int, ...] = ()
    targets: tuple[Target, ...] = ()
    ended: tuple[Ended, ...] = ()
    under_way: bool = False
    missed: tuple[Ended, ...] = ()
    exploring: bool = False

    @property
    def mark(self) -> TurnMark:
        return TurnMark(self.id, self.round, self.turn)

    @property
    def ready_id(self) -> int:
        """Names the attack that is ready until its first dice land, and never any other."""
        return _READY_IDS - self.since

    def target_of(self, who: int) -> int | None:
        return next((each.target for each in self.targets if each.who == who), None)

    def is_before(self, mark: TurnMark) -> bool:
        if mark.fight != self.id or mark.who not in self.order:
            return False
        place = self.order.index
        return (self.round, place(self.turn)) < (mark.round, place(mark.who))
