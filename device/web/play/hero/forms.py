"""The forms for hero dice's requests and sheets."""

from device.web.play.choices import Chip, ChipRow, Chooser
from device.web.play.game_page import Panel
from device.web.play.hero.rows import (
    COMBAT_STATS,
    everyone_row,
    fighter_rows,
    readable_sheets,
    stat_rows,
    within,
)
from device.web.play.request_forms import Pick, RequestForm, two_sides
from rules.table import HERO, BaseSheet, HeroSheet, Settings, as_json, same_name

_USUAL_STAT = 2


def challenge(chooser: Chooser) -> Panel:
    rows = [stat_rows(chooser, acting=True), stat_rows(chooser, acting=False)]
    first, second = ("challenger", "Who challenges?"), ("challengee", "Who resists?")
    return _trainable(chooser, two_sides("Challenge", "challenge", first, second, rows))


def contest(chooser: Chooser) -> Panel:
    rows = [stat_rows(chooser, acting=True), stat_rows(chooser, acting=False)]
    first, second = ("first", "Who starts?"), ("second", "Against?")
    return _trainable(chooser, two_sides("Contest", "contest", first, second, rows))


def test(chooser: Chooser) -> Panel:
    kinds = ("test", "Skulls, for a test", "Skulls"), ("save", "Shields, for a save", "Shields")
    needs = [
        ChipRow(name, {"": [Chip(str(n), {"type": kind, "need": n}) for n in range(1, 7)]})
        for kind, name, _ in kinds
    ]
    more = [Chip(faces, {"type": kind}) for kind, _, faces in kinds]
    needs.append(ChipRow("", {"": more}, number="need"))
    rows = [*everyone_row(chooser), *within("side", stat_rows(chooser, acting=True))]
    first = Pick("Who throws?", "request", rows)
    second = Pick("How many are needed?", "request", needs)
    form = RequestForm("Test or save", {}, first, second, {"request.side": "Thrower"})
    return _peril(chooser, form)


def trap(chooser: Chooser) -> Panel:
    chips = [Chip(c.name, {"side": {"who": c.id}}, who=c.id) for c in chooser.actors(HERO)]
    victims = ChipRow("", {"": [*chips, Chip("No sheet", {"side": {}})]})
    first = Pick("Who springs it?", "request", [*everyone_row(chooser, stats=False), victims])
    counts = sorted({*range(1, 7), chooser.landed} - {0})
    pools = [
        *_boxed_traps(chooser),
        ChipRow("", {"": [Chip(str(n), {"dice": n}) for n in counts]}),
        ChipRow("", {"": [Chip("That many", {})]}, number="dice"),
    ]
    second = Pick("Which trap, or how many dice? Each skull is a wound.", "request", pools)
    return _peril(chooser, RequestForm("Trap", {"type": "trap"}, first, second, {}))


def attack(chooser: Chooser) -> Panel:
    rows = [fighter_rows(chooser, "attack", True), fighter_rows(chooser, "defence", False)]
    first, second = ("attacker", "Who attacks?"), ("defender", "Who defends?")
    title = box.attack_word if (box := chooser.view.settings.box) else "Attack"
    return Panel("hero/attack.html", {"form": two_sides(title, "attack", first, second, rows)})


def sheet(settings: Settings, edited: BaseSheet | None, monster: bool) -> Panel:
    """It has the table's stats too, and for a new sheet fills them in so that a name is enough."""
    shown = HeroSheet.required(edited or HeroSheet("", monster=monster, body=2 if monster else 6))
    usual = (*(settings.box.fighting_stats if settings.box else COMBAT_STATS), *settings.stats)
    lacking = [name for name in usual if not any(same_name(name, own) for own in shown.stats)]
    stats = {**shown.stats, **dict.fromkeys(lacking, None if edited else _USUAL_STAT)}
    return Panel("hero/sheet.html", {"sheet": shown, "stats": stats})


def _boxed_traps(chooser: Chooser) -> list[ChipRow]:
    if not (box := chooser.view.settings.box):
        return []
    chips = [Chip(name, {"name": name, "dice": n}, str(n)) for name, n in box.trap_dice.items()]
    chips += [Chip(name, {"name": name, "effect": as_json(e)}) for name, e in box.hazards.items()]
    return [ChipRow("", {"": chips})] if chips else []


def _trainable(chooser: Chooser, form: RequestForm) -> Panel:
    trainings = sorted({kind for each in readable_sheets(chooser) for kind in each.training})
    return Panel("hero/challenge.html", {"form": form, "trainings": trainings})


def _peril(chooser: Chooser, form: RequestForm) -> Panel:
    others = chooser.actors(HERO)
    return Panel("hero/peril.html", {**_trainable(chooser, form).values, "others": others})
