"""The forms for stones' requests and sheets."""

from device.game.visibility import Character
from device.web.play.choices import Chip, ChipRow, Chooser, mark
from device.web.play.game_page import Panel
from device.web.play.request_forms import Pick, RequestForm, two_sides
from rules import stones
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


def sheet(_: Settings, edited: BaseSheet | None, monster: bool) -> Panel:
    shown = edited or StonesSheet("", monster=monster)
    return Panel("stones/sheet.html", {"sheet": shown, "stones": stones.STONES})


def training(sheet: Sheet) -> Panel:
    values = {"stones": stones.STONES, "skill_cost": stones.SKILL_COST}
    return Panel("stones/training.html", {"sheet": StonesSheet.required(sheet), **values})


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
