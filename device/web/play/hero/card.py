"""A hero-dice sheet as a card."""

from collections.abc import Iterator
from textwrap import shorten

from device.web.play.card import Card, Gauge
from device.web.play.tools import sends
from rules.conditions import with_sign
from rules.magic.backlash import LAST_DOOM
from rules.magic.books import School
from rules.sentences import counted, signed
from rules.table import Adjust, Gear, Health, HeroSheet, Rest, Settings


def card(sheet: HeroSheet, settings: Settings, school: School | None = None) -> Card:
    rest = sends("moon", "Rest", Rest(sheet.id)).styled("", f"{sheet.name} rests")
    stand = sends("up", "Stand up", Adjust(sheet.id, "hits", -1))
    down = sheet.health(settings) is Health.KNOCKED_DOWN
    standing_up = [stand.styled("", f"Stand up: {sheet.name}")] if down else []
    endless = settings.rules.gauge == "wounds" and not sheet.body
    warning = [(f"No {_body_word(settings)}", "Its wounds are only counted.")] if endless else []
    return Card(
        gauges=list(_gauges(sheet, settings)),
        stats=[(stat, signed(_dice(sheet, stat))) for stat in sheet.stats],
        tools=standing_up + ([rest] if _gains_by_rest(sheet) else []),
        kit=warning + [(label, words) for label, words in _kit(sheet, school) if words],
        move=sheet.dice_for("move") or 0,
        turn_tools=standing_up,
    )


def _gauges(sheet: HeroSheet, settings: Settings) -> Iterator[Gauge]:
    usual = settings.rules.gauge
    if usual == "hits" or sheet.hits:
        yield Gauge("footing", "hits", -1, sheet.posture)
    if usual == "units":
        yield Gauge("units", "units", 1, counted(sheet.units, "unit"))
    if (usual == "wounds" or sheet.wounds) and sheet.body:
        label = _body_word(settings)
        words = f"{sheet.body_left} of {sheet.body} {label}"
        yield Gauge(label, "wounds", -1, words, "heart", sheet.body_left, sheet.body)
    elif usual == "wounds" or sheet.wounds:
        yield Gauge("wounds", "wounds", 1, counted(sheet.wounds, "wound"))
    if dice := sheet.magic_dice:
        words = f"{sheet.magic_left} of {dice} magic dice"
        yield Gauge("magic dice", "magic_spent", -1, words, "gem", sheet.magic_left, dice)
    if dooms := sheet.dooms:
        words = counted(dooms, "doom")
        yield Gauge("dooms", "dooms", 1, words, "logo", dooms, max(LAST_DOOM, dooms))


def _body_word(settings: Settings) -> str:
    return ((settings.box and settings.box.body_word) or "body").lower()


def _dice(sheet: HeroSheet, stat: str) -> int:
    dice = sheet.dice_for(stat) or 0
    return dice if stat == "move" else sheet.with_conditions(dice, stat).dice


def _gains_by_rest(sheet: HeroSheet) -> bool:
    ailing = any(each.until_rest for each in sheet.condition_terms.values())
    spent = any(each.comes_back == "rest" and not each.count for each in sheet.things)
    return bool(sheet.magic_spent) or ailing or spent


def _kit(sheet: HeroSheet, school: School | None) -> Iterator[tuple[str, str]]:
    if school:
        yield from (("School", school.name), ("Perk", school.perk), ("Drawback", school.drawback))
    elif sheet.school:
        yield "School", f"{sheet.school}, which the spellbook lacks"
    yield "Gear", ", ".join(map(_gear_words, sheet.gear))
    spells = dict.fromkeys((*(school.spells if school else ()), *sheet.spells))
    yield "Spells", shorten(" · ".join(spells), 200, placeholder="…")
    yield "Trained in", ", ".join(sheet.training)
    powers = {"none": "", "text": sheet.special_text}
    yield "A special", powers.get(sheet.special, f"counts as a {sheet.special}")


def _gear_words(gear: Gear) -> str:
    bonuses = (f"{with_sign(by)} {stat}" for stat, by in gear.bonus.items() if by)
    return " ".join((gear.name, *bonuses))
