"""The script for a cast: the throw, the wizard's second thoughts, the spell and its cost."""

from dataclasses import replace

from rules.faces import Counts, Die
from rules.limits import RuleError
from rules.magic.backlash import backlash_odds, backlash_of, spent
from rules.magic.formulas import fill_in, work_out
from rules.magic.spells import Spell, values_of
from rules.odds import Odds
from rules.outcome import Effect, Outcome, counted
from rules.table.engine.events import Option
from rules.table.engine.play import Play, Step
from rules.table.hero.side import Hero
from rules.table.hero.spellwork import Spellwork
from rules.table.requests import Cast


def cast(play: Play, request: Cast) -> Outcome:
    spell, backlash = play.terms.spell, play.settings.backlash
    assert spell is not None
    if spell.max_targets:
        most = work_out(spell.max_targets, {"dice": request.dice})
        if len(request.targets) > most:
            raise RuleError(
                f"{spell.name} has at most {counted(most, 'target')}, not {len(request.targets)}."
            )
    caster = Hero(play, request.caster, "Wizard")
    work = Spellwork(play, spell, caster, request)
    step = Step("cast", request.caster.who, caster.name, request.dice, f"to cast {spell.name}")
    step = replace(step, marks="pips" if backlash == "pips" else "faces")

    def expect(kept: tuple[Die, ...], to_throw: int) -> None:
        def forecast() -> tuple[Odds, ...]:
            cost = replace(backlash_odds(backlash, to_throw, kept), title="Backlash")
            return (cost, *work.odds(kept, to_throw))

        play.forecast = forecast

    play.title = f"{caster.name} casts {spell.name} with {counted(request.dice, 'die', 'dice')}"
    expect((), request.dice)
    dice = play.throw(step)
    left: dict[Option, int] = {}
    if caster.sheet:
        left = {"rethrow": caster.sheet.rethrows, "turn": caster.sheet.turns}
    # A question's key is the answer before it, so a withdrawn answer takes later ones with it.
    answered = 0
    while True:
        expect(dice, 0)
        if not any(left.values()):
            break
        choice = play.choose(_second_thoughts(step, f"settle:{answered}", dice, left))
        if choice.option == "keep":
            break
        answered, picked = choice.id, [n for n in choice.dice if n < len(dice)]
        left[choice.option] = max(0, left[choice.option] - len(choice.dice))
        if choice.to:
            dice = tuple(choice.to if n in picked else die for n, die in enumerate(dice))
            continue
        kept = tuple(die for n, die in enumerate(dice) if n not in picked)
        expect(kept, len(picked))
        again = replace(step, key=f"again:{answered}", dice=len(picked), why=f"again, {step.why}")
        dice = kept + play.throw(again)
    play.magic_drawn = len(dice)
    return _with_cost(play, spell, caster, dice, work.outcome(dice))


def _second_thoughts(step: Step, key: str, dice: tuple[Die, ...], left: dict[Option, int]) -> Step:
    words = {"rethrow": "throw up to {} again", "turn": "turn up to {}"}
    offers = {option: words[option].format(n) for option, n in left.items() if n}
    why = f"keep these dice, or {', or '.join(offers.values())}?"
    options: tuple[Option, ...] = ("keep", *offers)
    return replace(step, key=key, dice=left["rethrow"], why=why, options=options, showing=dice)


def _with_cost(
    play: Play, spell: Spell, caster: Hero, dice: tuple[Die, ...], worked: Outcome
) -> Outcome:
    result, lost = backlash_of(play.settings.backlash, dice), spent(dice)
    pips = play.settings.backlash == "pips"
    shown = " ".join(die.mark for die in dice) if pips else Counts.of(dice).words
    cost = f"{shown}: {lost} spent, {len(dice) - lost} back in the pool"
    text, effects = "", []
    if result == "mishap":
        text = spell.mishap or play.terms.mishap
    if result == "doom" and (dooms := play.terms.dooms):
        text = dooms[min(caster.sheet.dooms if caster.sheet else 0, len(dooms) - 1)]
    if caster.sheet and lost:
        effects.append(Effect(caster.sheet.id, "magic_spent", lost))
    if caster.sheet and result == "doom":
        effects.append(Effect(caster.sheet.id, "dooms", 1))
    warning = "" if result == "safe" else f" A {result} for {caster.name}!"
    notes = [f"{result.capitalize()}: {fill_in(text, values_of(dice))}"] if text else []
    return Outcome(
        result,
        f"{spell.name}: {worked.verdict}{warning}",
        (cost, *worked.working),
        worked.amount,
        (*worked.notes, *notes, f"{spell.name}: {spell.summary(len(dice))}."),
        (*effects, *worked.effects),
    )
