"""Each kind of request as two picks: the first is chosen, and the second sends it."""

from dataclasses import dataclass, field, replace
from typing import Any

from device.web.play.choices import Chip, ChipRow, Chooser
from rules import Odds
from rules.magic.backlash import backlash_odds
from rules.table import HeroSheet

_USUAL_MAGIC_DICE = 4


@dataclass(frozen=True)
class Pick:
    """`path` is where in the request a chip's value goes."""

    question: str
    path: str
    rows: list[ChipRow]


@dataclass(frozen=True)
class RequestForm:
    """`sides` are the paths that take extra dice, each with its name."""

    title: str
    request: dict[str, Any]
    first: Pick
    second: Pick
    sides: dict[str, str]
    backlash: dict[int, Odds] = field(default_factory=dict)


def _two_sides(
    title: str,
    kind: str,
    first: tuple[str, str],
    second: tuple[str, str],
    rows: list[list[ChipRow]],
) -> RequestForm:
    paths = [f"request.{name}" for name, _ in (first, second)]
    return RequestForm(
        title,
        {"type": kind},
        Pick(first[1], paths[0], rows[0]),
        Pick(second[1], paths[1], rows[1]),
        {paths[0]: first[0].capitalize(), paths[1]: second[0].capitalize()},
    )


def challenge(chooser: Chooser) -> RequestForm:
    rows = [chooser.stat_rows(acting=True), chooser.stat_rows(acting=False)]
    first, second = ("challenger", "Who challenges?"), ("challengee", "Who resists?")
    return _two_sides("Challenge", "challenge", first, second, rows)


def contest(chooser: Chooser) -> RequestForm:
    rows = [chooser.stat_rows(acting=True), chooser.stat_rows(acting=False)]
    return _two_sides("Contest", "contest", ("first", "Who starts?"), ("second", "Against?"), rows)


def attack(chooser: Chooser) -> RequestForm:
    rows = [chooser.fighter_rows("attack", True), chooser.fighter_rows("defence", False)]
    first, second = ("attacker", "Who attacks?"), ("defender", "Who defends?")
    return _two_sides("Attack", "attack", first, second, rows)


def test(chooser: Chooser) -> RequestForm:
    needs = [
        ChipRow(name, {"": [Chip(str(n), {"type": kind, "need": n}) for n in range(1, 13)]})
        for kind, name in (("test", "Skulls, for a test"), ("save", "Shields, for a save"))
    ]
    first = Pick("Who throws?", "request.side", chooser.stat_rows(acting=True))
    second = Pick("How many are needed?", "request", needs)
    return RequestForm("Test or save", {}, first, second, {"request.side": "Thrower"})


def cast(chooser: Chooser, caster: HeroSheet | None) -> RequestForm:
    most = caster.magic_left if caster else _USUAL_MAGIC_DICE
    counts = [chooser.landed] if chooser.landed else list(range(1, most + 1))
    spells = [
        ChipRow(
            spell.name,
            {"": [Chip(str(n), {"spell": spell.name, "dice": n}) for n in counts]},
            note=spell.range,
        )
        for spell in chooser.table.spellbook.spells
    ]
    *sheets, bare = chooser.fighter_rows("defence", acting=False)
    nobody = ChipRow("", {"": [Chip("No target", None)]})
    targets = [*sheets, nobody, replace(bare, name="Someone who defends with so many dice")]
    backlash = chooser.table.settings.backlash
    title = f"{caster.name} casts" if caster else "Cast"
    question = (
        "Which spell, and how many dice?" if counts else "No magic dice are left. Rest first."
    )
    return RequestForm(
        title,
        {"type": "cast", "caster": {"who": caster and caster.id}},
        Pick(question, "request", spells if counts else []),
        Pick("At whom?", "request.targets[]", targets),
        {},
        {n: backlash_odds(backlash, n) for n in counts if backlash != "spell" and n <= 20},
    )


def check(chooser: Chooser) -> RequestForm:
    chips = [Chip(str(n), {"difficulty": n}) for n in range(12)]
    first = Pick("Who throws?", "request.side", chooser.ability_rows(acting=True))
    second = Pick("How difficult is it?", "request", [ChipRow("", {"": chips})])
    return RequestForm("Check", {"type": "check"}, first, second, {"request.side": "Thrower"})


def opposed(chooser: Chooser) -> RequestForm:
    rows = [chooser.ability_rows(acting=True), chooser.ability_rows(acting=False)]
    first, second = ("first", "Who tries?"), ("second", "Who opposes?")
    return _two_sides("Opposed check", "opposed", first, second, rows)


def strike(chooser: Chooser) -> RequestForm:
    rows = [chooser.ability_rows(acting=True), chooser.ability_rows(acting=False)]
    first, second = ("attacker", "Who attacks?"), ("defender", "Who defends?")
    return _two_sides("Attack", "strike", first, second, rows)


def wizards(chooser: Chooser) -> list[HeroSheet]:
    return [sheet for sheet in chooser.heroes if sheet.magic_dice and chooser.knows(sheet)]


def caster_for(chooser: Chooser, asked: int | None) -> HeroSheet | None:
    """The wizard `asked` for, else the player's own, else the first. 0 asks for no sheet."""
    wanted = chooser.by if asked is None else asked
    return next((each for each in wizards(chooser) if wanted in (None, each.id)), None)


FORMS = {each.__name__: each for each in (challenge, contest, attack, test, check, opposed, strike)}
