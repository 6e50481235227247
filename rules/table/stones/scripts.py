"""Scripts for the stones game."""

from dataclasses import replace
from itertools import groupby

from rules import challenges, stones
from rules.limits import RuleError
from rules.odds import Odds, certain
from rules.outcome import Effect, Outcome, counted, signed
from rules.table.engine.play import Play
from rules.table.requests import Check, Initiative, Opposed, StonesSide, Strike, Survival
from rules.table.stones.side import Thrower

_VERBS = {"success": "succeeds", "partial": "partly succeeds", "failure": "fails"}


def _throw_all(play: Play, *throwers: Thrower) -> Outcome:
    """An outcome with no verdict yet. XP comes last, since it is spent on seeing the rest."""
    sheets = [each.sheet.id for each in throwers if each.sheet]
    if len(set(sheets)) < len(sheets):
        raise RuleError("One sheet cannot take two sides: copy it first.")
    for step in [s for each in throwers for s in each.steps] + [
        s for each in throwers for s in each.xp_steps
    ]:
        play.throw(step)
    effects = tuple(effect for each in throwers for effect in each.effects)
    return Outcome("", "", tuple(each.working for each in throwers), effects=effects)


def _judged(thrown: Outcome, judgement: tuple[str, int], verdict: str, line: str) -> Outcome:
    result, amount = judgement
    working = (*thrown.working, line)
    return replace(thrown, result=result, amount=amount, verdict=verdict, working=working)


def check(play: Play, request: Check) -> Outcome:
    side, difficulty = Thrower(play, request.side, "Player"), request.difficulty
    play.title = f"{side.name} checks {side.ability_name} at difficulty {difficulty}"
    play.forecast = lambda: (stones.check_odds(side.tally(), certain(difficulty)),)
    thrown = _throw_all(play, side)
    judgement = stones.judge_check(side.score, difficulty)
    verdict = f"{side.name} {_VERBS[judgement[0]]}"
    return _judged(thrown, judgement, verdict, f"{side.score} against difficulty {difficulty}")


def opposed(play: Play, request: Opposed) -> Outcome:
    a, b = Thrower(play, request.first, "First side"), Thrower(play, request.second, "Second side")
    play.title = f"{a.name}'s {a.ability_name} against {b.name}'s {b.ability_name}"
    play.forecast = lambda: (stones.check_odds(a.tally(), b.tally()),)
    thrown = _throw_all(play, a, b)
    judgement = stones.judge_check(a.score, b.score)
    verdict = f"{a.name} {_VERBS[judgement[0]]} against {b.name}"
    return _judged(thrown, judgement, verdict, f"{a.score} − {b.score} = {signed(judgement[1])}")


def strike(play: Play, request: Strike) -> Outcome:
    a = Thrower(play, request.attacker, "Attacker")
    b = Thrower(play, request.defender, "Defender", defending=True)
    weapon, armour = request.attacker.weapon, request.defender.armour
    if weapon is None:
        weapon = a.sheet.weapon if a.sheet else 0
    if armour is None:
        armour = b.sheet.armour + b.sheet.shield if b.sheet else 0
    play.title = f"{a.name} attacks {b.name}"
    play.forecast = lambda: (stones.strike_odds(weapon, armour, a.tally(), b.tally()),)
    thrown = _throw_all(play, a, b)
    result, damage = judgement = stones.judge_strike(weapon, armour, a.score, b.score)
    if result == "miss":
        return _judged(thrown, judgement, f"{a.name} misses", f"{a.score} against {b.score}")
    if b.sheet and damage:
        thrown = replace(thrown, effects=(*thrown.effects, Effect(b.sheet.id, "damage", damage)))
    verdict = f"{a.name} hits {b.name} for {damage or 'no'} damage"
    line = f"{a.score} + {weapon} weapon − {b.score} − {armour} armour = {damage} damage"
    return _judged(thrown, judgement, verdict, line)


def survival(play: Play, request: Survival) -> Outcome:
    side = Thrower(play, StonesSide(request.who, ability=play.settings.strength), "Dying")
    need = counted(request.need, "success", "successes")
    play.title = f"{side.name} needs {need} in {side.ability_name} to live"
    play.forecast = lambda: (challenges.number_odds(side.tally(), request.need),)
    thrown = _throw_all(play, side)
    judgement = challenges.judge_test(side.score, request.need)
    lives = judgement[0] == "success"
    if not lives:
        thrown = replace(thrown, effects=(*thrown.effects, Effect(request.who, "death")))
    verdict = f"{side.name} {'survives' if lives else 'dies'}"
    return _judged(thrown, judgement, verdict, f"{side.score} against {request.need} needed")


def initiative(play: Play, request: Initiative) -> Outcome:
    ability = play.settings.agility
    sides = [
        Thrower(play, StonesSide(who, ability=ability), f"Sheet {who}")
        for who in dict.fromkeys(request.who)
    ]
    play.title = "Initiative"
    if play.settings.initiative == "rank":
        scores = [(stones.rank(side.letters, ability), side.name) for side in sides]
        working = tuple(f"{name}: {play.settings.name_of(ability)} {n}" for n, name in scores)
        thrown = Outcome("", "", working)
    else:
        play.forecast = lambda: (_first_to_act(sides),)
        thrown = _throw_all(play, *sides)
        scores = [(side.score, side.name) for side in sides]
    places = groupby(sorted(scores, key=lambda each: -each[0]), key=lambda each: each[0])
    order = ", then ".join(" with ".join(name for _, name in tied) for _, tied in places)
    return replace(thrown, result="order", verdict=order)


def _first_to_act(sides: list[Thrower]) -> Odds:
    names = [side.name for side in sides]
    labels = [f"{name} ({n})" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]
    tallies = {f"{label} first": side.tally() for label, side in zip(labels, sides, strict=True)}
    return stones.initiative_odds(tallies)
