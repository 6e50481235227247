"""A stones sheet as a card."""

from device.web.play.card import Card, Gauge
from device.web.play.tools import opens, sends
from rules.table import STONES, Rest, Settings, StonesSheet


def card(sheet: StonesSheet, settings: Settings, _school: object = None) -> Card:
    left, full = sheet.hit_points_left(settings), sheet.full_hit_points(settings)
    gauges = [Gauge("hit points", "damage", -1, sheet.status(settings), "heart", left, full)]
    if sheet.xp or not sheet.monster:
        gauges.append(Gauge("experience", "xp", 1, f"{sheet.xp} XP", vital=False))
    tools = []
    if any(each.until_rest for each in sheet.condition_terms.values()):
        tools.append(sends("moon", "Rest", Rest(sheet.id)).styled("", f"{sheet.name} rests"))
    if sheet.can_train:
        training = opens("up", "Spend XP", f"sheets/{sheet.id}/training")
        tools.append(training.styled("", f"Spend {sheet.name}'s XP"))
    abilities = STONES.dice.kinds[0].sides
    ability = settings.name_of(sheet.attack_ability or settings.strength)
    way = " and ".join(filter(None, (ability, sheet.attack_skill)))
    return Card(
        gauges=gauges,
        stats=[
            *((settings.name_of(each), str(sheet.rank(each))) for each in abilities),
            ("Dice", sheet.dice),
            ("Weapon", str(sheet.weapon_rank)),
            ("Armour", f"{sheet.armour}{' + shield' if sheet.shield else ''}"),
            *((skill, str(rank)) for skill, rank in sheet.skills.items()),
        ],
        tools=tools,
        stance=f"With {way}. For another way, tap Attack below.",
    )
