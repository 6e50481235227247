"""Spending XP: on a check, a skill or a new die."""

from dataclasses import dataclass, replace
from typing import Annotated, cast

from rules.codec import patched
from rules.limits import Name, RuleError, Within
from rules.stones import SKILL_COST, read_letters
from rules.table.engine.draft import Draft
from rules.table.engine.events import Amendment, SheetAction
from rules.table.engine.pending import Pending
from rules.table.engine.queue import advance
from rules.table.engine.state import BaseTable
from rules.table.stones.sheet import StonesSheet


@dataclass(frozen=True)
class XpSpent:
    """A point that the sheet `who` has promised to a request."""

    id: int
    who: int


@dataclass(frozen=True)
class StonesPending(Pending):
    xp: tuple[XpSpent, ...] = ()

    @property
    def event_ids(self) -> tuple[int, ...]:
        return (*super().event_ids, *(each.id for each in self.xp))


def xp_promised(pending: Pending, who: int | None) -> list[XpSpent]:
    return [each for each in cast(StonesPending, pending).xp if each.who == who]


@dataclass(frozen=True)
class SpendXp(SheetAction, Amendment):
    """Spends 1 XP to throw one more die for a stones check, even after its verdict."""

    request: int
    who: int

    def check(self, table: BaseTable) -> None:
        sheet = StonesSheet.required(table.sheet(self.who))
        if xp_free(table, sheet) < 1:
            raise RuleError(f"{sheet.name} has no XP to spend.")


@dataclass(frozen=True)
class BuySkill(SheetAction):
    """Spends XP on one rank of a skill."""

    who: int
    skill: Name


@dataclass(frozen=True)
class BuyDie(SheetAction):
    """Spends XP on a new die, named by its letter."""

    who: int
    die: Annotated[str, Within(1, 1)]


def xp_free(table: BaseTable, sheet: StonesSheet) -> int:
    """XP leaves the sheet when its check is settled; until then it is only promised."""
    return sheet.xp - sum(len(xp_promised(pending, sheet.id)) for pending in table.queue)


def spend_xp(draft: Draft, event: SpendXp) -> None:
    pending = cast(StonesPending, draft.table.pending(event.request))
    if event.who not in pending.request.sheets:
        raise RuleError(f"{draft.table.sheet(event.who).name} has no part in that check.")
    _check_standing(draft.table, event.who)
    advance(draft, replace(pending, xp=(*pending.xp, XpSpent(draft.id, event.who))))


def buy_skill(draft: Draft, event: BuySkill) -> None:
    buyer = StonesSheet.required(draft.table.sheet(event.who))
    skill = buyer.skill_named(event.skill)
    skills = {**buyer.skills, skill: buyer.skills.get(skill, 0) + 1}
    _pay(draft, patched(buyer, {"skills": skills}), SKILL_COST, f"a rank of {skill}")


def buy_die(draft: Draft, event: BuyDie) -> None:
    buyer = StonesSheet.required(draft.table.sheet(event.who))
    dice = read_letters(buyer.dice + read_letters(event.die))
    _pay(draft, replace(buyer, dice=dice), buyer.die_cost, "a new die")


def _pay(draft: Draft, sheet: StonesSheet, cost: int, bought: str) -> None:
    _check_standing(draft.table, sheet.id)
    if (free := max(0, xp_free(draft.table, sheet))) < cost:
        draft.object_to(f"{sheet.name} has {free} XP, and {bought} costs {cost}.")
    draft.put_sheet(replace(sheet, xp=max(0, sheet.xp - cost)))


def _check_standing(table: BaseTable, who: int) -> None:
    if table.has_fallen(who) and table.settings.version > 1:
        raise RuleError(f"{table.sheet(who).name} is not on their feet, and so cannot spend XP.")
