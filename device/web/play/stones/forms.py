"""The forms for stones' requests and sheets."""

from device.game.characters import Character
from device.game.visibility import TableView
from device.web.play.choices import Chip, ChipRow, Chooser, mark
from device.web.play.fields import Choice, Field, Number, Text, Tick, only
from device.web.play.game_page import Panel
from device.web.play.request_forms import Pick, RequestForm, two_sides
from rules import stones
from rules.limits import MOST_POINTS
from rules.table import STONES, BaseSheet, Settings, Sheet, StonesSheet


def check(chooser: Chooser) -> Panel:
    chips = [Chip(str(n), {"difficulty": n}) for n in range(12)]
    first = Pick("Who throws?", "request.side", _ability_rows(chooser, acting=True))
    second = Pick("How difficult is it?", "request", [ChipRow("", {"": chips})])
    form = RequestForm("Check", {"type": "check"}, first, second, {"request.side": "Thrower"})
    return Panel("stones/check.html", {"form": form})


def opposed(chooser: Chooser) -> Panel:
    rows = [_ability_rows(chooser, acting=True), _ability_rows(chooser, acting=False)]
    form = two_sides(
        "Opposed check", "opposed", ("first", "Who tries?"), ("second", "Who opposes?"), rows
    )
    return Panel("stones/check.html", {"form": form})


def strike(chooser: Chooser) -> Panel:
    rows = [_ability_rows(chooser, acting=True), _ability_rows(chooser, acting=False)]
    first, second = ("attacker", "Who attacks?"), ("defender", "Who defends?")
    return Panel("stones/strike.html", {"form": two_sides("Attack", "strike", first, second, rows)})


def initiative(chooser: Chooser) -> Panel:
    return Panel("stones/initiative.html", {"characters": chooser.everyone(STONES)})


def sheet(view: TableView, edited: BaseSheet | None, monster: bool) -> Panel:
    own, settings = StonesSheet.required(edited or StonesSheet("", monster=monster)), view.settings
    abilities = _abilities(settings)
    skills = {"": "no skill", **{name: name for name in own.skills}}
    attacks, defends = (
        own.attack_ability or settings.strength,
        own.defence_ability or settings.agility,
    )
    values = {
        "arms": [
            Number("Weapon rank", "weapon", own.weapon),
            Number("Armour", "armour", own.armour),
            Tick("Carries a shield", "shield", own.shield),
        ],
        "worth": {die: stones.full_hit_points(die, settings.strength) for die in stones.STONES},
        "fighting": [
            Choice("Attacks with", "attack_ability", attacks, abilities),
            Choice("and the attack skill", "attack_skill", own.attack_skill, skills),
            Choice("Defends with", "defence_ability", defends, abilities),
            Choice("and the defence skill", "defence_skill", own.defence_skill, skills),
        ],
        "last": only(
            (True, Number("XP", "xp", own.xp, MOST_POINTS)),
            (own.id, Tick("Dead", "dead", own.dead)),
        ),
    }
    return Panel("stones/sheet.html", {"sheet": own, **values})


def rule_fields(view: TableView) -> tuple[list[Field], list[Field]]:
    settings, abilities = view.settings, _abilities(view.settings)
    skills = {"add": "adds its rank", "reroll": "throws that many dice again"}
    orders = {"rank": "by rank", "throw": "by a throw"}
    deaths = {"check": "on failing a check", "total": "at the total below"}
    return [
        *(
            Text(f"Ability {x}", "abilities[]", name, required=True)
            for x, name in abilities.items()
        ),
        Choice("Hit points come from", "strength", settings.strength, abilities),
        Choice("Initiative comes from", "agility", settings.agility, abilities),
        Choice("A skill", "skills", settings.skills, skills),
        Choice("Initiative is", "initiative", settings.initiative, orders),
        Choice("Death comes", "death", settings.death, deaths),
        Number("Deadly total", "death_at", settings.death_at, high=-1, low=-MOST_POINTS),
    ], []


def training(view: TableView, sheet: Sheet) -> Panel:
    abilities = _abilities(view.settings)
    dice = {
        die: ", ".join(f"{sides.count(face)} {name}" for face, name in abilities.items())
        for die, sides in stones.STONES.items()
    }
    undo = "#undo-offer" if view.master else ""
    values = {"dice": dice, "skill_cost": stones.SKILL_COST, "undo": undo}
    return Panel("stones/training.html", {"sheet": StonesSheet.required(sheet), **values})


def _abilities(settings: Settings) -> dict[str, str]:
    return {face: settings.name_of(face) for face in stones.ABILITIES}


def _ability_rows(chooser: Chooser, acting: bool) -> list[ChipRow]:
    rows = [
        ChipRow(
            each.name, _skill_lines(chooser, each), each.id, mark(each), aside=not each.standing
        )
        for each in (*chooser.sides(STONES, acting), *chooser.aside(STONES, acting))
    ]
    names = chooser.view.settings.name_of
    chips = [Chip(names(ability), {"ability": ability}) for ability in stones.ABILITIES]
    return [*rows, ChipRow("No sheet", {"": chips}, letters=True)]


def _skill_lines(chooser: Chooser, character: Character) -> dict[str, list[Chip]]:
    """Without its sheet, a character is offered the skills that it was seen to use."""
    sheet = StonesSheet.required(character.sheet) if character.sheet else None
    if sheet:
        labels = {skill: f"with {skill} {rank}" for skill, rank in sheet.skills.items()}
    else:
        labels = {skill: f"with {skill}" for skill in chooser.view.names_used(character.id)}
    return {
        label: [
            Chip(
                chooser.view.settings.name_of(ability),
                {"who": character.id, "ability": ability, "skill": skill},
                str(sheet.rank(ability)) if sheet and not skill else "",
                character.id,
            )
            for ability in stones.ABILITIES
        ]
        for skill, label in {"": "", **labels}.items()
    }
