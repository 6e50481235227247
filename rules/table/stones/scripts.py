"""Scripts for the stones game."""

from collections.abc import Callable
from dataclasses import replace
from itertools import groupby

from rules import challenges, stones
from rules.limits import RuleError
from rules.odds import Judgement, Odds, certain
from rules.outcome import Effect, Outcome
from rules.sentences import Sentence, counted, quote, say, signed
from rules.table.stones.requests import Check, Initiative, Opposed, StonesSide, Strike, Survival
from rules.table.stones.side import StonesPlay, Thrower

_WORDING = {
    "success": "{name} succeeds",
    "partial": "{name} partly succeeds",
    "failure": "{name} fails",
}


def _throw_all(
    play: StonesPlay, *throwers: Thrower, odds: Callable[[], Odds] | None = None
) -> Outcome:
    """An outcome with no verdict yet. XP comes last, since it is spent on seeing the rest.

    With `odds`, a step may be skipped that cannot change them, unless XP was paid for one.
    """
    sheets = [each.sheet.id for each in throwers if each.sheet]
    if len(set(sheets)) < len(sheets):
        raise RuleError("One sheet cannot take two sides: copy it first.")
    paid = [step for each in throwers for step in each.xp_steps]
    for step in [step for each in throwers for step in each.steps] + paid:
        if paid or not (odds and play.skips(step, lambda: odds().foregone)):
            play.throw(step)
    effects = tuple(effect for each in throwers for effect in each.effects)
    return Outcome.of("", working=(each.working for each in throwers), effects=effects)


def _judged(thrown: Outcome, judgement: Judgement, verdict: Sentence, line: str) -> Outcome:
    result, amount = judgement
    working = (*thrown.working, line)
    return Outcome.of(result, verdict, working=working, amount=amount, effects=thrown.effects)


def check(play: StonesPlay, request: Check) -> Outcome:
    side, difficulty = Thrower(play, request.side, "Player"), request.difficulty
    play.title = f"{side.name} checks {side.ability_name} at difficulty {difficulty}"
    play.forecast = lambda: (stones.check_odds(side.tally(), certain(difficulty)),)
    thrown = _throw_all(play, side)
    judgement = stones.judge_check(side.score, difficulty)
    verdict = say(judgement[0], _WORDING[judgement[0]], name=side.name)
    return _judged(thrown, judgement, verdict, f"{side.score} against difficulty {difficulty}")


def opposed(play: StonesPlay, request: Opposed) -> Outcome:
    a, b = Thrower(play, request.first, "First side"), Thrower(play, request.second, "Second side")
    play.title = f"{a.name}'s {a.ability_name} against {b.name}'s {b.ability_name}"
    play.forecast = lambda: (stones.check_odds(a.tally(), b.tally()),)
    play.together(a.steps[0], b.steps[0])
    thrown = _throw_all(play, a, b)
    judgement = stones.judge_check(a.score, b.score)
    verdict = say(judgement[0], _WORDING[judgement[0]] + " against {foe}", name=a.name, foe=b.name)
    return _judged(thrown, judgement, verdict, f"{a.score} − {b.score} = {signed(judgement[1])}")


def strike(play: StonesPlay, request: Strike) -> Outcome:
    a = Thrower(play, request.attacker, "Attacker", "attack")
    b = Thrower(play, request.defender, "Defender", "defence")
    weapon, armour = request.attacker.weapon, request.defender.armour
    if weapon is None:
        weapon = a.sheet.weapon_rank if a.sheet else 0
    if armour is None:
        armour = b.sheet.armour + b.sheet.shield if b.sheet else 0
    weapon = max(0, weapon + request.attacker.modifier)
    armour = max(0, armour + request.defender.modifier)
    play.title = f"{a.name} attacks {b.name}"

    def odds() -> Odds:
        damage = stones.strike_odds(weapon, armour, a.tally(), b.tally())
        return replace(damage, spread_tells=request.sheets)

    play.forecast = lambda: (odds(),)
    play.together(a.steps[0], b.steps[0])
    thrown = _throw_all(play, a, b, odds=odds)
    result, damage = judgement = stones.judge_strike(weapon, armour, a.score, b.score)
    foregone = "No more dice could change it" if play.skipped else ""
    if result == "miss":
        verdict = say("misses", "{name} misses", name=a.name)
        return _judged(thrown, judgement, verdict, foregone or f"{a.score} against {b.score}")
    if b.sheet and damage:
        thrown = replace(thrown, effects=(*thrown.effects, Effect(b.sheet.id, "damage", damage)))
    verdict = say(
        "hits", "{name} hits {foe} for {n} damage", name=a.name, foe=b.name, n=damage or "no"
    )
    line = f"{a.score} + {weapon} weapon − {b.score} − {armour} armour = {damage} damage"
    return _judged(thrown, judgement, verdict, foregone or line)


def survival(play: StonesPlay, request: Survival) -> Outcome:
    side = Thrower(play, StonesSide(request.who, ability=play.settings.strength), "Dying")
    need = counted(request.need, "success", "successes")
    play.title = f"{side.name} needs {need} in {side.ability_name} to live"
    play.public_title = f"{side.name} throws {side.ability_name} to live"
    play.forecast = lambda: (challenges.number_odds(side.tally(), request.need),)
    thrown = _throw_all(play, side)
    judgement = challenges.judge_test(side.score, request.need)
    lives = judgement[0] == "success"
    if not lives:
        thrown = replace(thrown, effects=(*thrown.effects, Effect(request.who, "death")))
    fate = "survives" if lives else "dies"
    verdict = say(fate, "{name} {fate}", name=side.name, fate=fate)
    verdict = verdict if lives else verdict.fate_of(request.who)
    return _judged(thrown, judgement, verdict, f"{side.score} against {request.need} needed")


def initiative(play: StonesPlay, request: Initiative) -> Outcome:
    ability = play.settings.agility
    sides = [
        Thrower(play, StonesSide(who, ability=ability), f"Sheet {who}")
        for who in dict.fromkeys(request.who)
    ]
    play.title = "Initiative"
    if play.settings.initiative == "rank":
        scores = [(stones.rank(side.letters, ability), side.name) for side in sides]
        working = tuple(f"{name}: {play.settings.name_of(ability)} {n}" for n, name in scores)
        thrown = Outcome.of("", working=working)
    else:
        play.forecast = lambda: (_first_to_act(sides),)
        thrown = _throw_all(play, *sides)
        scores = [(side.score, side.name) for side in sides]
    places = groupby(sorted(scores, key=lambda each: -each[0]), key=lambda each: each[0])
    order = ", then ".join(" with ".join(name for _, name in tied) for _, tied in places)
    ranked = sorted(zip(scores, request.sheets, strict=True), key=lambda each: -each[0][0])
    turns = [Effect(who, "initiative") for _, who in ranked if request.starts_fight]
    return Outcome.of(
        "order", quote("order", order), working=thrown.working, effects=(*thrown.effects, *turns)
    )


def _first_to_act(sides: list[Thrower]) -> Odds:
    names = [side.name for side in sides]
    labels = [f"{name} ({n})" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]
    tallies = {f"{label} first": side.tally() for label, side in zip(labels, sides, strict=True)}
    return stones.initiative_odds(tallies)
