"""`skulltray roll`: software dice."""

import json
from collections import Counter
from random import Random, SystemRandom

import click

from rules import Die, RuleError
from rules.faces import SYMBOLS, Counts
from rules.limits import MOST_DICE
from rules.notation import Shapes, numbers_thrown
from rules.numbered import throw_shapes
from rules.rolls import is_notation, read_notation
from rules.software import throw_hero_dice, throw_stones
from rules.stones import ABILITIES


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("dice")
@click.option("--pips", is_flag=True, help="Show hero dice as numbers, with their sum.")
@click.option("--seed", type=int, help="Throw the same dice every time.")
@click.option("--json", "as_json", is_flag=True, help="Print the dice and counts as JSON.")
def roll(dice: str, pips: bool, seed: int | None, as_json: bool) -> None:
    """Have the computer throw a number of hero dice, stones such as BFFJ, or a roll like 2d20+3."""
    rng = SystemRandom() if seed is None else Random(seed)
    if is_notation(dice):
        _roll_numbered(dice, rng, as_json)
        return
    stones = not any(character.isdigit() for character in dice)
    if stones and pips:
        raise click.UsageError("Stones have no pips: leave out --pips, or give a number of dice.")
    try:
        thrown = throw_stones(dice, rng) if stones else throw_hero_dice(_number(dice), rng, pips)
    except RuleError as error:
        raise click.BadParameter(str(error), param_hint="DICE") from None
    counts = dict.fromkeys(ABILITIES if stones else SYMBOLS, 0) | Counter(d.face for d in thrown)
    if as_json:
        listed = [{"mark": die.mark or die.face, "face": die.face} for die in thrown]
        click.echo(json.dumps({"source": "software", "dice": listed, "counts": counts}))
        return
    click.echo(" ".join(die.mark or SYMBOLS.get(die.face, die.face) for die in thrown))
    click.echo(", ".join(f"{n} {face}" for face, n in counts.items()) if stones else _total(thrown))


def _roll_numbered(notation: str, rng: Random, as_json: bool) -> None:
    try:
        asked = read_notation(notation)
    except RuleError as error:
        raise click.BadParameter(str(error), param_hint="DICE") from None
    numbers, listed = [], []
    for lot in asked.lots:
        dice: list[Die] = []

        def throw(shapes: Shapes, dice: list[Die] = dice) -> tuple[Die, ...]:
            dice += (handful := throw_shapes(shapes, rng))
            return handful

        numbers += numbers_thrown([lot], throw)
        # A d100 is two dice.
        dropped, each = lot.dropped(numbers[-1]), len(dice) // lot.count
        for place, die in enumerate(dice):
            extra = {"dropped": True} if place // each in dropped else {}
            listed.append({"shape": die.shape, "mark": die.mark, **extra})
    if as_json:
        click.echo(
            json.dumps({"source": "software", "dice": listed, "total": asked.total(numbers)})
        )
    else:
        click.echo(asked.working(numbers))


def _number(dice: str) -> int:
    text = dice.strip()
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MOST_DICE):
        others = "stones such as BFFJ, or a roll such as 2d6"
        raise RuleError(f"Give 1 to {MOST_DICE} dice, {others}, not {text[:20]!r}.")
    return int(text)


def _total(thrown: tuple[Die, ...]) -> str:
    pips = sum(int(die.mark) for die in thrown if die.mark)
    return Counts.of(thrown).words.text + (f", sum {pips}" if pips else "")
