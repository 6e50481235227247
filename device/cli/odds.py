"""`skulltray odds`: exact odds, as a bar chart or as JSON."""

import json
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import wraps
from typing import Any, get_args

import click

from rules import Odds, RuleError, battles, challenges, combat, stones
from rules.board_games import BOARD_GAMES
from rules.faces import every_count
from rules.limits import MOST_DICE, MOST_POINTS
from rules.magic.backlash import Backlash, backlash_odds
from rules.odds import certain, plus
from rules.rolls import read_notation
from rules.sentences import signed
from rules.table import Settings

_BAR_WIDTH = 30
_TOO_RARE_TO_CHART = Fraction(1, 2000)


def _pool(written: str) -> int:
    text = written.strip()
    if not (text.isdecimal() and len(text) < 10 and int(text) <= MOST_DICE):
        raise click.BadParameter(f"a pool holds 0 to {MOST_DICE} dice, not {text[:20]!r}.")
    return int(text)


def _choice(options: Iterable[str]) -> click.Choice[str]:
    return click.Choice(options, case_sensitive=False)


_NUMBER = click.IntRange(0, MOST_POINTS)
_trained = click.option("--trained", is_flag=True, help="The first side also scores its specials.")
_other_trained = click.option(
    "--other-trained", is_flag=True, help="The second side also scores its specials."
)
_need = click.option("--need", type=_NUMBER, required=True, help="How many are needed.")
_skill = click.option(
    "--skill", type=click.IntRange(0, MOST_DICE), default=0, help="A skill's rank."
)


@click.group()
def odds() -> None:
    """Show exact odds, such as `skulltray odds challenge 3 3`."""


def _command(name: str) -> Callable[[Callable[..., Odds]], click.Command]:
    def register(reckon: Callable[..., Odds]) -> click.Command:
        # Unknown options pass, so that "-1" is refused as a pool and not as a flag.
        @odds.command(name, context_settings={"ignore_unknown_options": True})
        @click.option("--json", "as_json", is_flag=True, help="Print exact fractions as JSON.")
        @wraps(reckon)
        def command(as_json: bool, **arguments: Any) -> None:
            try:
                found = reckon(**arguments)
            except RuleError as error:
                raise click.UsageError(str(error)) from None
            click.echo(json.dumps(found.as_json()) if as_json else _chart(found))

        return command

    return register


@_command("challenge")
@click.argument("challenger", type=_pool)
@click.argument("challengee", type=_pool)
@_trained
@_other_trained
def _challenge(challenger: int, challengee: int, trained: bool, other_trained: bool) -> Odds:
    """Show the odds of a challenge, given each side's number of dice."""
    return challenges.challenge_odds(
        challenges.skulls(trained).tally(challenger),
        challenges.shields(other_trained).tally(challengee),
    )


@_command("contest")
@click.argument("first", type=_pool)
@click.argument("second", type=_pool)
@_trained
@_other_trained
def _contest(first: int, second: int, trained: bool, other_trained: bool) -> Odds:
    """Show the odds of a contest, given each side's number of dice."""
    return challenges.contest_odds(
        challenges.skulls(trained).tally(first), challenges.skulls(other_trained).tally(second)
    )


@_command("test")
@click.argument("dice", type=_pool)
@_need
@_trained
def _test(dice: int, need: int, trained: bool) -> Odds:
    """Show the odds that a number of dice show enough skulls."""
    return challenges.number_odds(challenges.skulls(trained).tally(dice), need)


@_command("save")
@click.argument("dice", type=_pool)
@_need
@_trained
def _save(dice: int, need: int, trained: bool) -> Odds:
    """Show the odds that a number of dice show enough shields."""
    return challenges.number_odds(challenges.shields(trained).tally(dice), need)


@_command("attack")
@click.argument("attacker", type=_pool)
@click.argument("defender", type=_pool)
@click.option(
    "--rules",
    type=_choice(BOARD_GAMES),
    default="heroscape",
    show_default=True,
    help="Whose combat rules apply.",
)
@click.option("--monster", is_flag=True, help="The defender is a monster (for heroquest).")
def _attack(attacker: int, defender: int, rules: str, monster: bool) -> Odds:
    """Show the odds of an attack, given the attack and defence dice."""
    if (game := BOARD_GAMES[rules]).battles:
        raise RuleError(f"Nothing is blocked in {rules}: use `odds battle DICE --units N`.")
    return combat.attack_odds(
        game,
        combat.attack_scoring(game).tally(attacker),
        combat.defence_scoring(game, monster=monster).tally(defender),
    )


@_command("battle")
@click.argument("dice", type=_pool)
@click.option("--units", type=_NUMBER, required=True, help="Enemy units in the area.")
@click.option("--trapped", is_flag=True, help="They have nowhere to retreat to.")
@click.option("--one-trapped-unit", is_flag=True, help="Pains remove only one trapped unit.")
def _battle(dice: int, units: int, trapped: bool, one_trapped_unit: bool) -> Odds:
    """Show what one side's dice may do in a Cthulhu Wars battle."""
    return battles.battle_odds(
        battles.Army("", units, trapped), every_count(dice), one_trapped_unit
    )


@_command("cast")
@click.argument("dice", type=_pool)
@click.option(
    "--backlash",
    type=_choice(get_args(Backlash)),
    default="matches",
    show_default=True,
    help="What brings a mishap or a doom.",
)
def _cast(dice: int, backlash: Backlash) -> Odds:
    """Show the odds of a mishap or a doom with a number of magic dice."""
    return backlash_odds(backlash, dice)


@_command("roll")
@click.argument("notation")
@click.option("--need", type=click.IntRange(-MOST_POINTS, MOST_POINTS), help="The total to reach.")
@click.option("--at-most", is_flag=True, help="The total must be no more than --need.")
def _roll(notation: str, need: int | None, at_most: bool) -> Odds:
    """Show the odds of a roll of numbered dice, such as 2d20kh1+3."""
    if at_most and need is None:
        raise RuleError("--at-most needs a number: give it with --need.")
    return read_notation(notation).odds(need, at_most)


@_command("stones")
@click.argument("dice")
@click.option("--ability", required=True, help="X, Y or Z.")
@click.option("--difficulty", type=_NUMBER, help="The number to beat.")
@click.option("--against", metavar="DICE", help="An opponent's dice, in place of a difficulty.")
@click.option(
    "--against-ability", metavar="ABILITY", help="The opponent's ability, if it is another."
)
@_skill
@click.option("--reroll", is_flag=True, help="The skill throws dice again instead of adding.")
def _stones(
    dice: str,
    ability: str,
    difficulty: int | None,
    against: str | None,
    against_ability: str | None,
    skill: int,
    reroll: bool,
) -> Odds:
    """Show the odds of a stones check with dice such as BFFJ."""
    letters, own = stones.read_letters(dice), Settings().ability_named(ability)
    added, again = stones.skill_help(letters, own, skill, "reroll" if reroll else "add")
    scored = plus(stones.successes(letters + again, own), certain(added))
    if difficulty is not None and against is None:
        return stones.check_odds(scored, certain(difficulty))
    if difficulty is None and against is not None:
        theirs = Settings().ability_named(against_ability or ability)
        return stones.check_odds(scored, stones.successes(stones.read_letters(against), theirs))
    raise RuleError("Give either --difficulty or --against.")


def _chart(found: Odds) -> str:
    spread = {signed(n): p for n, p in found.spread.items() if p >= _TOO_RARE_TO_CHART}
    width = max(map(len, [*found.outcomes, *spread]))
    lines = [*_bars(found.outcomes, width, Fraction(1), exact=True), ""] if found.outcomes else []
    lines.append(found.measure.capitalize())
    lines += _bars(spread, width, max(spread.values()), exact=False)
    if len(spread) < len(found.spread):
        lines.append("Values rarer than 0.05% are left out; --json has them all.")
    return "\n".join(lines)


def _bars(rows: Mapping[str, Fraction], width: int, full: Fraction, exact: bool) -> list[str]:
    lines = []
    for label, chance in rows.items():
        bar = "█" * round(chance / full * _BAR_WIDTH)
        fraction = chance if exact and chance.denominator < 10**8 else ""
        lines.append(
            f"{label:>{width}} {_percent(chance):>6} {bar:<{_BAR_WIDTH}} {fraction}".rstrip()
        )
    return lines


def _percent(chance: Fraction) -> str:
    """Only what is certain shows as 0% or 100%."""
    text = f"{float(chance):.1%}"
    return text if chance in (0, 1) else {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text)
