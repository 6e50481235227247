"""Scripts for challenges, contests, tests, saves and attacks."""

from dataclasses import replace

from rules import challenges, combat
from rules.challenges import shields, skulls
from rules.faces import Counts, every_count
from rules.limits import RuleError
from rules.odds import Odds, certain
from rules.outcome import Effect, Outcome
from rules.sentences import counted
from rules.table.engine.play import Step
from rules.table.hero.requests import Attack, Challenge, Contest, Save, Test
from rules.table.hero.side import Hero, HeroPlay


def challenge(play: HeroPlay, request: Challenge) -> Outcome:
    a = Hero(play, request.challenger, "Challenger")
    b = Hero(play, request.challengee, "Challengee")
    first = a.turn(f"to challenge {b.name}", skulls(a.trained(request.kind)))
    second = b.turn(f"to resist {a.name}", shields(b.trained(request.kind)))
    play.title = _titled(f"{a.name} challenges {b.name}", request.kind)
    play.forecast = lambda: (challenges.challenge_odds(first.tally(), second.tally()),)
    return challenges.challenge(first.hand(), second.hand())


def contest(play: HeroPlay, request: Contest) -> Outcome:
    a, b = Hero(play, request.first, "First side"), Hero(play, request.second, "Second side")
    first = a.turn(f"in a contest with {b.name}", skulls(a.trained(request.kind)))
    second = b.turn(f"in a contest with {a.name}", skulls(b.trained(request.kind)))
    play.title = _titled(f"{a.name} against {b.name}", request.kind)
    play.forecast = lambda: (challenges.contest_odds(first.tally(), second.tally()),)
    return challenges.contest(first.hand(), second.hand())


def against_number(play: HeroPlay, request: Test | Save) -> Outcome:
    hero = Hero(play, request.side, "Player")
    face, scoring = ("skull", skulls) if isinstance(request, Test) else ("shield", shields)
    need = counted(request.need, face)
    turn = hero.turn(f"for {need}", scoring(hero.trained(request.kind)))
    play.title = _titled(f"{hero.name} needs {need}", request.kind)
    play.forecast = lambda: (challenges.number_odds(turn.tally(), request.need),)
    return challenges.against_number(turn.hand(), request.need)


def attack(play: HeroPlay, request: Attack) -> Outcome:
    rules = play.settings.combat
    if rules == "cthulhu-wars":
        return _battle(play, request)
    a, b = Hero(play, request.attacker, "Attacker"), Hero(play, request.defender, "Defender")
    first = a.turn(f"to attack {b.name}", combat.attack_scoring(rules, a.power), "attack")
    second = b.defence(rules, a.name)
    play.title = f"{a.name} attacks {b.name}"
    play.forecast = lambda: (combat.attack_odds(rules, first.tally(), second.tally()),)
    blow, block = first.hand(), second.hand()
    outcome = combat.attack(rules, blow, block)
    outcome = outcome.with_remarks(*a.specials(rules, blow), *b.specials(rules, block))
    return replace(outcome, effects=b.harmed(rules, outcome.amount))


def _battle(play: HeroPlay, request: Attack) -> Outcome:
    a, b = Hero(play, request.attacker, "Attacker"), Hero(play, request.defender, "Defender")
    one_unit = play.settings.one_trapped_unit
    # Each step is paired with the side that suffers from its dice.
    fronts = [
        (side.step(f"in battle with {enemy.name}", "attack"), enemy, _army(enemy))
        for side, enemy in ((a, b), (b, a))
    ]

    def odds(step: Step, enemy: Hero, army: combat.Army) -> Odds:
        dice = play.peek(step)
        throws = every_count(step.dice) if dice is None else certain(Counts.of(dice))
        losses = combat.battle_odds(army, throws, one_unit)
        return replace(losses, title=army.name, spread_tells=(enemy.side.who,))

    play.title = f"{a.name} battles {b.name}"
    play.forecast = lambda: tuple(odds(*front) for front in fronts)
    halves = [
        (enemy, combat.battle_side(army, Counts.of(play.throw(step)), one_unit))
        for step, enemy, army in fronts
    ]
    first, second = (sentence for _, half in halves for sentence in half.sentences)
    return Outcome.of(
        "battle",
        first.within("{};"),
        second,
        working=(line for _, half in halves for line in half.working),
        amount=sum(half.amount for _, half in halves),
        effects=(
            Effect(side.sheet.id, "units", -half.amount)
            for side, half in halves
            if side.sheet and half.amount
        ),
    )


def _army(hero: Hero) -> combat.Army:
    units = hero.side.units
    if units is None:
        if not hero.sheet:
            raise RuleError(f"Say how many units {hero.name} has in the area.")
        units = hero.sheet.units
    return combat.Army(hero.name, units, hero.side.trapped)


def _titled(title: str, kind: str) -> str:
    return f"{title}: {kind}" if kind else title
