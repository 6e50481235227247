"""The script for a cast: the throw, the wizard's second thoughts, the spell and its cost."""

from dataclasses import replace
from functools import partial

from rules.faces import Counts, Die
from rules.limits import RuleError
from rules.magic.backlash import backlash_odds, backlash_of, spent
from rules.magic.formulas import fill_in, work_out
from rules.magic.spells import Spell, values_of
from rules.odds import Odds
from rules.outcome import Effect, Outcome
from rules.sentences import counted, say
from rules.table.engine.state import BaseTable
from rules.table.engine.steps import Step
from rules.table.hero.cast_request import Cast
from rules.table.hero.dice import FACES, PIPS
from rules.table.hero.sheet import HeroSheet
from rules.table.hero.side import Hero, HeroPlay
from rules.table.hero.spellwork import Spellwork
from rules.table.hero.table import HeroTerms


def cast(play: HeroPlay, request: Cast) -> Outcome:
    terms, backlash = play.terms, play.settings.backlash
    assert isinstance(terms, HeroTerms) and terms.spell is not None
    spell = terms.spell
    if spell.max_targets:
        most = work_out(spell.max_targets, {"dice": request.dice})
        if len(request.targets) > most:
            raise RuleError(
                f"{spell.name} has at most {counted(most, 'target')}, not {len(request.targets)}."
            )
    caster = Hero(play, request.caster, "Wizard")
    work = Spellwork(play, spell, caster, request)
    kind = PIPS if backlash == "pips" else FACES
    step = caster.asked("cast", request.dice, f"to cast {spell.name}", kind)
    play.objections = [partial(_overdrawn, request, request.dice)]

    def expect(kept: tuple[Die, ...], to_throw: int) -> None:
        def forecast() -> tuple[Odds, ...]:
            cost = replace(backlash_odds(backlash, to_throw, kept), title="Backlash")
            return (cost, *work.odds(kept, to_throw))

        play.forecast = forecast

    play.title = f"{caster.name} casts {spell.name} with {counted(request.dice, 'die', 'dice')}"
    expect((), request.dice)
    dice = play.throw(step)
    left: dict[str, int] = {}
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
    play.objections = [partial(_overdrawn, request, len(dice))]
    return _with_cost(terms, spell, caster, dice, work.outcome(dice))


def _overdrawn(request: Cast, dice: int, table: BaseTable) -> str:
    sheet = None if request.caster.who is None else table.sheet(request.caster.who)
    if not isinstance(sheet, HeroSheet) or dice <= sheet.magic_left:
        return ""
    left = counted(sheet.magic_left, "magic die", "magic dice")
    return f"{sheet.name} has {left} left, too few to cast {request.spell} with {dice}."


def _second_thoughts(step: Step, key: str, dice: tuple[Die, ...], left: dict[str, int]) -> Step:
    words = {"rethrow": "throw up to {} again", "turn": "turn up to {}"}
    offers = {option: words[option].format(n) for option, n in left.items() if n}
    why = f"keep these dice, or {', or '.join(offers.values())}?"
    step = replace(step, key=key, dice=left["rethrow"], options=("keep", *offers), showing=dice)
    return replace(step, why=why, public_why="keep these dice?")


def _with_cost(
    terms: HeroTerms, spell: Spell, caster: Hero, dice: tuple[Die, ...], worked: Outcome
) -> Outcome:
    backlash = caster.play.settings.backlash
    result, lost = backlash_of(backlash, dice), spent(dice)
    shown = " ".join(die.mark for die in dice) if backlash == "pips" else Counts.of(dice).words.text
    cost = f"{shown}: {lost} spent, {len(dice) - lost} back in the pool"
    text, effects = "", []
    if result == "mishap":
        text = spell.mishap or terms.mishap
    if result == "doom" and (dooms := terms.dooms):
        text = dooms[min(caster.sheet.dooms if caster.sheet else 0, len(dooms) - 1)]
    if caster.sheet and lost:
        effects.append(Effect(caster.sheet.id, "magic_spent", lost))
    if caster.sheet and result == "doom":
        effects.append(Effect(caster.sheet.id, "dooms", 1))
    first, *verdict = worked.sentences
    if result != "safe":
        verdict.append(say(result, "A {what} for {name}!", what=result, name=caster.name))
    remarks = [*worked.remarks]
    if text:
        text = fill_in(text, values_of(dice))
        told = say(result, "{what}: {text}", what=result.capitalize(), text=text)
        # Dooms come in order, so the text tells how many the caster has met.
        remarks.append(told.private(caster.side.who) if result == "doom" else told)
    remarks.append(
        say("spell", "{name}: {reach}.", name=spell.name, reach=spell.summary(len(dice)))
    )
    return Outcome.of(
        result,
        first.within("{spell}: {}", spell=spell.name),
        *verdict,
        working=(cost, *worked.working),
        amount=worked.amount,
        effects=(*effects, *worked.effects),
        dice_only=True,
    ).with_remarks(*remarks)
