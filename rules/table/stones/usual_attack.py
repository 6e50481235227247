"""The ability and skill that each character fights with, so that a turn needs neither chosen."""

from dataclasses import replace
from typing import cast

from rules.table.engine.draft import Draft
from rules.table.stones.requests import StonesSide, Strike
from rules.table.stones.settings import StonesSettings
from rules.table.stones.sheet import StonesSheet


def usual_strike(settings: StonesSettings, a: StonesSheet, b: StonesSheet) -> Strike:
    return Strike(
        StonesSide(a.id, ability=a.attack_ability or settings.strength, skill=a.attack_skill),
        StonesSide(b.id, ability=b.defence_ability or settings.agility, skill=b.defence_skill),
    )


def remember(draft: Draft, request: Strike) -> None:
    ability = cast(StonesSettings, draft.table.settings).ability
    attack, defence = request.attacker, request.defender
    a, b = (StonesSheet.required(draft.table.sheet(who)) for who in request.sheets)
    draft.put_sheet(replace(a, attack_ability=ability(attack.ability), attack_skill=attack.skill))
    draft.put_sheet(
        replace(b, defence_ability=ability(defence.ability), defence_skill=defence.skill)
    )
