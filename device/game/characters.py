"""The characters and the fight in a view of the table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from rules.conditions import ConditionTerms
from rules.magic.books import School
from rules.table import Ended, Health, Sheet, Table, may_go_early


@dataclass(frozen=True)
class Character:
    """What anyone could see of a character. `sheet` is there only for those who may read it.

    So are `school` and the dice in `terms`. One that is not `in_play` is for the other game.
    """

    id: int
    name: str
    monster: bool
    game: str
    health: Health
    conditions: tuple[str, ...]
    sheet: Sheet | None
    terms: Mapping[str, ConditionTerms]
    hidden: bool
    in_play: bool
    school: School | None = None

    @property
    def present(self) -> bool:
        return self.in_play and not self.hidden

    @property
    def can_heal(self) -> bool:
        return self.health not in (Health.UNHURT, Health.DEAD)

    @property
    def standing(self) -> bool:
        return self.present and not self.health.fallen


@dataclass(frozen=True)
class FightView:
    """A fight: `everyone` in it, those standing in their `order`, and the `actor` whose turn it is.

    One that has only players in it, or only monsters, ends with the last one standing as `winner`.

    `ended` are the conditions that ran out as this turn began, and `missed` those that took a turn
    away then, each after its sufferer's name. Monsters that `may_go_early` could act in its place.
    """

    since: int
    round: int
    order: list[Character]
    actor: Character | None
    target: Character | None
    ended: list[tuple[str, str]]
    ready_id: int
    missed: list[tuple[str, str]]
    exploring: bool
    may_go_early: list[Character]
    everyone: list[Character]
    winner: Character | None


def fight_view(table: Table, characters: Sequence[Character]) -> FightView | None:
    """It names only `characters`, who are those that the viewer may see."""
    if not (fight := table.fight):
        return None
    present = {each.id: each for each in characters if each.present}
    standing = {id: each for id, each in present.items() if each.standing}

    def told(conditions: Iterable[Ended]) -> list[tuple[str, str]]:
        known = (each for each in conditions if each.who in present and not each.secret)
        return [(present[each.who].name, each.condition) for each in known]

    everyone = [present[who] for who in fight.order if who in present]
    order = [each for each in everyone if each.standing]
    one_side = len({each.monster for each in everyone}) == 1 and not fight.exploring
    won = one_side and len(order) == 1 < len(everyone)
    return FightView(
        since=fight.since,
        round=fight.round,
        order=order,
        actor=None if won else standing.get(fight.turn),
        target=standing.get(fight.target_of(fight.turn) or 0),
        ended=told(fight.ended),
        ready_id=fight.ready_id,
        missed=told(fight.missed),
        exploring=fight.exploring,
        may_go_early=[c for id, c in standing.items() if may_go_early(table, id)],
        everyone=everyone,
        winner=order[0] if won else None,
    )
