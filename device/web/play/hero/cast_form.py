"""The form for a cast."""

from dataclasses import replace

from device.web.play.choices import Chip, ChipRow, Chooser
from device.web.play.game_page import Panel
from device.web.play.hero.rows import fighter_rows, readable_sheets
from device.web.play.request_forms import Pick, RequestForm
from rules.magic.backlash import backlash_odds
from rules.table import HeroSheet
from rules.table.hero import HERO

_USUAL_MAGIC_DICE = 4


def cast(chooser: Chooser) -> Panel:
    """For the wizard who was picked, else the player's own, else the first. 0 picks no sheet."""
    wizards = [sheet for sheet in readable_sheets(chooser) if sheet.magic_dice]
    wanted = chooser.by if chooser.picked is None else chooser.picked
    caster = next((each for each in wizards if wanted in (None, each.id)), None)
    most = caster.magic_left if caster else _USUAL_MAGIC_DICE
    counts = [chooser.landed] if chooser.landed else list(range(1, most + 1))
    backlash = chooser.view.settings.backlash
    odds = {n: backlash_odds(backlash, n) for n in counts if backlash != "spell" and n <= 20}
    values = {"caster": caster, "wizards": wizards, "targets": chooser.targets(HERO)}
    form = _cast_form(chooser, caster, counts)
    return Panel("hero/cast.html", {"form": form, "backlash": odds, **values})


def _cast_form(chooser: Chooser, caster: HeroSheet | None, counts: list[int]) -> RequestForm:
    spells = [
        ChipRow(
            spell.name,
            {"": [Chip(str(n), {"spell": spell.name, "dice": n}) for n in counts]},
            note=spell.range,
        )
        for spell in (chooser.view.spells if counts else ())
    ]
    *sheets, bare, box = fighter_rows(chooser, "defence", acting=False)
    nobody = ChipRow("", {"": [Chip("No target", None)]})
    targets = [*sheets, nobody, replace(bare, name="Someone who defends with so many dice"), box]
    question = (
        "Which spell, and how many dice?" if counts else "No magic dice are left. Rest first."
    )
    return RequestForm(
        f"{caster.name} casts" if caster else "Cast",
        {"type": "cast", "caster": {"who": caster and caster.id}},
        Pick(question, "request", spells),
        Pick("At whom?", "request.targets[]", targets),
        {},
    )
