"""The forms for hero dice's requests and sheets."""

from device.web.play.choices import Chip, ChipRow, Chooser
from device.web.play.game_page import Panel
from device.web.play.hero.rows import (
    everyone_row,
    fighter_rows,
    readable_sheets,
    stat_rows,
    within,
)
from device.web.play.request_forms import Pick, RequestForm, two_sides
from rules.sentences import plural
from rules.table import HERO, as_json

# Forms that can be switched to each other.
_RIVALS = {"challenge": "Against shields", "contest": "Contest of skulls"}
_PERILS = {"test": "Test or save", "trap": "Trap"}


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
    skull, harm = chooser.view.face_names["skull"], chooser.view.settings.rules.harm.noun
    second = Pick(f"Which trap, or how many dice? Each {skull} is a {harm}.", "request", pools)
    return _peril(chooser, RequestForm("Trap", {"type": "trap"}, first, second, {}))


def attack(chooser: Chooser) -> Panel:
    rows = [fighter_rows(chooser, "attack", True), fighter_rows(chooser, "defence", False)]
    settings = chooser.view.settings
    verb = settings.attack_verb
    first = "attacker", f"Who {plural(verb)}?"
    second = "defender", "Against whom?" if settings.rules.battles else "Who defends?"
    form = two_sides(verb.capitalize(), "attack", first, second, rows)
    return Panel("hero/attack.html", {"form": form})


def _boxed_traps(chooser: Chooser) -> list[ChipRow]:
    if not (box := chooser.view.settings.box):
        return []
    chips = [Chip(name, {"name": name, "dice": n}, str(n)) for name, n in box.trap_dice.items()]
    chips += [Chip(name, {"name": name, "effect": as_json(e)}) for name, e in box.hazards.items()]
    return [ChipRow("", {"": chips})] if chips else []


def _trainable(chooser: Chooser, form: RequestForm) -> Panel:
    trainings = sorted({kind for each in readable_sheets(chooser) for kind in each.training})
    return Panel("hero/challenge.html", {"form": form, "trainings": trainings, "kinds": _RIVALS})


def _peril(chooser: Chooser, form: RequestForm) -> Panel:
    others = chooser.actors(HERO)
    own = {"others": others, "kinds": {} if chooser.view.settings.box else _PERILS}
    return Panel("hero/peril.html", {**_trainable(chooser, form).values, **own})
