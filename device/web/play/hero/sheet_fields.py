"""The fields of a hero-dice sheet: those of the table's game, and any others that it has filled."""

from dataclasses import dataclass

from device.game.visibility import TableView
from device.web.play.features import features_of
from device.web.play.fields import Choice, Field, Names, Number, Text, only
from device.web.play.game_page import Panel
from rules.limits import MOST_POINTS
from rules.sentences import listed
from rules.table import BaseSheet, HeroSheet, same_name

_USUAL_STAT = 2
_POWERS = {
    "none": "does nothing",
    "hit": "counts as a hit",
    "block": "counts as a block",
    "text": "shows the text below",
}


@dataclass(frozen=True)
class HeroFields:
    """The rows of `gear`, each a name, a stat and its dice, and `more` are under `folded`."""

    vitals: list[Field]
    magic: bool
    stats: dict[str, int | None]
    gear: list[tuple[str, str, int]]
    more: list[Field]
    folded: str


def panel(view: TableView, edited: BaseSheet | None, monster: bool) -> Panel:
    sheet = HeroSheet.required(edited or HeroSheet("", monster=monster, body=2 if monster else 6))
    return Panel("hero/sheet.html", {"sheet": sheet, "own": hero_fields(view, sheet, not edited)})


def hero_fields(view: TableView, sheet: HeroSheet, new: bool) -> HeroFields:
    """A `new` sheet has its stats filled in, so that a name is enough."""
    has, rules = features_of(view), view.settings.rules
    body = has.box.body_word if has.box else "Body"
    magic = has.magic or bool(sheet.magic_dice or sheet.dooms)
    usual = (*has.fighting_stats, *view.settings.stats)
    lacking = [name for name in usual if not any(same_name(name, own) for own in sheet.stats)]
    worn = [
        (item.name, stat, dice)
        for item in sheet.gear
        for stat, dice in (item.bonus or {"attack": 0}).items()
    ]
    gear = [*worn, ("", "attack", 1), ("", "defence", 1)] if has.gear or worn else []
    trains, powers = not has.box or sheet.training, rules.powers and not rules.battles
    special = view.face_names["special"]
    spells = [*(each.name for each in view.spells), *sheet.training]
    no_body = f"This is its {body} when unhurt. Put 0 to count wounds with no limit."
    parts = {"gear": gear, "training": trains, "powers": powers or magic}
    return HeroFields(
        vitals=only(
            (rules.gauge == "units", Number("Units", "units", sheet.units, MOST_POINTS)),
            (body, Number(body, "body", sheet.body, MOST_POINTS, hint=no_body)),
            (magic, Number("Magic dice", "magic_dice", sheet.magic_dice, 20)),
        ),
        magic=magic,
        stats={**sheet.stats, **dict.fromkeys(lacking, _USUAL_STAT if new else None)},
        gear=gear,
        more=only(
            (trains, Names("Trained in", "training", sheet.training, spells, "climbing, haggling")),
            (powers, Choice(f"In combat, a {special}", "special", sheet.special, _POWERS)),
            (powers, Text(f"Text for a {special}", "special_text", sheet.special_text, 1000)),
            (magic, Number("Magic dice to throw again", "rethrows", sheet.rethrows, 20)),
            (magic, Number("Magic dice to turn", "turns", sheet.turns, 20)),
            (magic, Number("Dooms met", "dooms", sheet.dooms, MOST_POINTS)),
        ),
        folded=listed([name for name, shown in parts.items() if shown] or [""]).capitalize(),
    )
