"""Scripts for challenges, contests and attacks."""

from dataclasses import replace

from rules import battles, challenges, combat
from rules.challenges import Hand, shields, skulls
from rules.faces import Counts, every_count
from rules.limits import RuleError
from rules.odds import Odds, certain
from rules.outcome import Effect, Outcome
from rules.sentences import plural
from rules.table.engine.steps import Step
from rules.table.hero.requests import Attack, Challenge, Contest, Duel, Side
from rules.table.hero.sheet import HeroSheet
from rules.table.hero.side import Hero, HeroPlay, titled


def challenge(play: HeroPlay, request: Challenge) -> Outcome:
    a = Hero(play, request.challenger, "Challenger")
    b = Hero(play, request.challengee, "Challengee")
    first = a.scored(f"to challenge {b.name}", skulls(a.trained(request.kind)))
    second = b.scored(f"to resist {a.name}", shields(b.trained(request.kind)))
    named = request.challenger.name or a.sheet
    title = f"A challenge to {b.name}" if b.sheet else "A challenge"
    play.title = titled(f"{a.name} challenges {b.name}" if named else title, request.kind)
    play.forecast = lambda: (challenges.challenge_odds(first.tally(), second.tally()),)
    play.together(first.step, second.step)
    return challenges.challenge(first.hand(), second.hand())


def contest(play: HeroPlay, request: Contest) -> Outcome:
    a, b = Hero(play, request.first, "First side"), Hero(play, request.second, "Second side")
    first = a.scored(f"in a contest with {b.name}", skulls(a.trained(request.kind)))
    second = b.scored(f"in a contest with {a.name}", skulls(b.trained(request.kind)))
    play.title = titled(f"{a.name} against {b.name}", request.kind)
    play.forecast = lambda: (challenges.contest_odds(first.tally(), second.tally()),)
    play.together(first.step, second.step)
    return challenges.contest(first.hand(), second.hand())


def attack(play: HeroPlay, request: Attack) -> Outcome:
    rules = play.settings.rules
    a, b = Hero(play, request.attacker, "Attacker"), Hero(play, request.defender, "Defender")
    if rules.battles:
        return _battle(play, a, b)
    first = a.scored(
        f"to {play.settings.attack_verb} {b.name}", combat.attack_scoring(rules, a.power), "attack"
    )
    second = b.defence(a.name)
    play.title = f"{a.name} {plural(play.settings.attack_verb)} {b.name}"
    play.forecast = lambda: (combat.attack_odds(rules, first.tally(), second.tally()),)
    play.together(first.step, second.step)
    blow = first.hand()
    outcome, _ = b.defend(blow, second)
    outcome = outcome.with_remarks(*a.specials(blow), *outcome.remarks)
    return replace(outcome, effects=b.wounded(outcome.amount))


def usual_attack(_settings: object, attacker: HeroSheet, defender: HeroSheet) -> Attack:
    return Attack(Side(attacker.id), Side(defender.id))


def duel(play: HeroPlay, request: Duel) -> Outcome:
    """Where the verdict hangs on what only a sheet could say, it tells what holds either way."""
    rules = play.settings.rules
    a, b = Hero(play, request.attacker, "Attacker"), Hero(play, request.defender, "Defender")
    steps = (
        a.step(f"to {play.settings.attack_verb} {b.name}"),
        b.step(f"to defend against {a.name}"),
    )
    play.title = "Duel"
    play.together(*steps)
    attack, defence = (Counts.of(play.throw(step)) for step in steps)
    if rules.battles:
        first, second = battles.dealt(a.name, attack), battles.dealt(b.name, defence)
        return Outcome.of("battle", first.within("{};"), second, dice_only=True)
    blow = Hand(a.name, attack, combat.attack_scoring(rules))

    def against(name: str, monster: bool) -> Outcome:
        block = Hand(name, defence, combat.defence_scoring(rules, monster=monster))
        return combat.attack(rules, blow, block)

    monster, hero = against("A monster", True), against("A hero", False)
    if monster.amount == hero.amount:
        return against(b.name, b.monster)
    (first,), (second,) = monster.sentences, hero.sentences
    sentences = first.within("{}."), second.within("{}.")
    working = monster.working + hero.working
    return Outcome.of(
        monster.result, *sentences, working=working, amount=monster.amount, dice_only=True
    )


def _battle(play: HeroPlay, a: Hero, b: Hero) -> Outcome:
    one_unit = play.settings.one_trapped_unit
    # Each step is paired with the side that suffers from its dice.
    fronts = [(_battle_step(side, enemy), enemy, _army(enemy)) for side, enemy in ((a, b), (b, a))]

    def odds(step: Step, enemy: Hero, army: battles.Army) -> Odds:
        dice = play.peek(step)
        throws = every_count(step.dice) if dice is None else certain(Counts.of(dice))
        losses = battles.battle_odds(army, throws, one_unit)
        return replace(losses, title=army.name, spread_tells=(enemy.side.who,))

    play.title = f"{a.name} battles {b.name}"
    play.forecast = lambda: tuple(odds(*front) for front in fronts)
    play.together(fronts[0][0], fronts[1][0])
    halves = []
    for step, enemy, army in fronts:
        needless = not army.units and play.skips(step, lambda: True)
        dice = Counts.of(() if needless else play.throw(step))
        half = battles.battle_side(army, dice, one_unit)
        halves.append(replace(half, effects=_units_lost(enemy, army, half.amount)))
    first, second = (sentence for half in halves for sentence in half.sentences)
    return Outcome.of(
        "battle",
        first.within("{};"),
        second,
        working=(line for half in halves for line in half.working),
        amount=sum(half.amount for half in halves),
        effects=(effect for half in halves for effect in half.effects),
    )


def _units_lost(side: Hero, army: battles.Army, lost: int) -> tuple[Effect, ...]:
    """A sheet that counted fewer units than fought is left with the survivors, and not put out."""
    if not (side.sheet and lost):
        return ()
    uncounted = max(0, army.units - side.sheet.units) if side.play.terms.version > 1 else 0
    return (Effect(side.sheet.id, "units", uncounted - lost),)


def _battle_step(side: Hero, enemy: Hero) -> Step:
    return replace(side.step(f"in battle with {enemy.name}", "attack"), faces=("special", "shield"))


def _army(hero: Hero) -> battles.Army:
    units = hero.side.units
    if units is None:
        if not hero.sheet:
            raise RuleError(f"Say how many units {hero.name} has in the area.")
        units = hero.sheet.units
    return battles.Army(hero.name, units, hero.side.trapped)
