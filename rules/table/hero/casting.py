"""The script for a cast: the throw, the wizard's second thoughts, the spell and its cost."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain

from rules.faces import PIP_FACES, Counts, Die
from rules.formulas import fill_in, work_out
from rules.limits import RuleError
from rules.magic.backlash import backlash_odds, backlash_of, spent
from rules.magic.describing import pip_names
from rules.magic.spells import Spell
from rules.magic.values import STAND_IN, values_of
from rules.odds import Odds
from rules.outcome import Effect, OnlyWords, Outcome
from rules.sentences import counted, listed, say
from rules.table.engine.play import Waiting
from rules.table.engine.state import BaseTable
from rules.table.engine.steps import Step
from rules.table.hero.cast_request import Cast
from rules.table.hero.dice import FACES, PIPS
from rules.table.hero.effects import apply_change
from rules.table.hero.sheet import HeroSheet
from rules.table.hero.side import Hero, HeroPlay
from rules.table.hero.spell_backlash import Backfire, backfires
from rules.table.hero.spell_effects import apply_nearby
from rules.table.hero.spellwork import Spellwork
from rules.table.hero.table import HeroTerms

Dice = tuple[Die, ...]

_LONGEST_HEADLINE = 200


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
    kind = PIPS if play.settings.magic_pips else FACES
    step = caster.asked("cast", request.dice, f"to cast {spell.name}", kind)
    play.objections = [partial(_overdrawn, request, request.dice)]

    def expect(kept: Dice, to_throw: int) -> None:
        def forecast() -> Iterable[Odds]:
            cost = replace(backlash_odds(backlash, to_throw, kept), title="Backlash")
            return chain([cost], work.odds(kept, to_throw))

        play.forecast = forecast

    play.title = _title(caster, spell, request.dice)
    expect((), request.dice)
    dice, work.early = _magic_dice(play, step, work.extra(request.dice).step.dice)
    play.title = _title(caster, spell, len(dice))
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
    return _verdict(terms, work, dice, request.follow_up or terms.version > 1)


def _title(caster: Hero, spell: Spell, dice: int) -> str:
    return f"{caster.name} casts {spell.name} with {counted(dice, 'die', 'dice')}"


def _magic_dice(play: HeroPlay, step: Step, extra: int) -> tuple[Dice, Dice]:
    """The magic dice, and the `extra` ones if they were thrown together."""
    together, pending = replace(step, dice=step.dice + extra), play.pending
    counted_otherwise = step.key in pending.accepted or step.key in pending.expected
    if not extra or counted_otherwise or play.peek(together) is None:
        return play.throw(step), ()
    magic, early = list(play.throw(together)), list[Die]()
    for choice in (each for each in pending.choices if each.step == step.key):
        for picked in sorted(choice.dice, reverse=True)[: extra - len(early)]:
            early += [magic.pop(picked)] if picked < len(magic) else []
    if len(early) < extra:
        why = f"which die is {'the' if extra == 1 else 'an'} extra one, not from the magic pool?"
        question = replace(step, why=why, options=("extra",), showing=tuple(magic))
        raise Waiting(question, "too-many", len(magic))
    return tuple(magic), tuple(early)


def _overdrawn(request: Cast, dice: int, table: BaseTable) -> str:
    sheet = None if request.caster.who is None else table.sheet(request.caster.who)
    if not isinstance(sheet, HeroSheet) or dice <= sheet.magic_left:
        return ""
    if not sheet.magic_dice:
        return (
            f"{sheet.name} has no magic dice to cast {request.spell} with: add some to the sheet."
        )
    left = counted(sheet.magic_left, "magic die", "magic dice")
    return f"{sheet.name} has {left} left, too few to cast {request.spell} with {dice}."


def _second_thoughts(step: Step, key: str, dice: Dice, left: dict[str, int]) -> Step:
    words = {"rethrow": "throw up to {} again", "turn": "turn up to {}"}
    offers = {option: words[option].format(n) for option, n in left.items() if n}
    why = f"keep these dice, or {', or '.join(offers.values())}?"
    step = replace(step, key=key, dice=left["rethrow"], options=("keep", *offers), showing=dice)
    return replace(step, why=why, public_why="keep these dice?")


def _verdict(terms: HeroTerms, work: Spellwork, dice: Dice, brief: bool) -> Outcome:
    """If `brief`, a text that is too long for a headline goes below it."""
    spell, caster, backlash = work.spell, work.caster, work.play.settings.backlash
    if terms.version == 1 and not work.play.settings.magic_pips:
        dice = tuple(Die(die.face) for die in dice)
    values, judged = values_of(dice), backlash_of(backlash, dice)
    if terms.version == 1:
        del values["highest"], values["lowest"]
    result = judged[0]
    worked = work.outcome(dice, values)
    # Every die is thrown before the game master is asked who is near.
    fired = backfires(judged, terms, spell, caster, values)
    around = [
        apply_nearby(change, caster, values, f"spell:{n}", fill_in(change.text, values))
        for n, change in enumerate(work.changes(values))
        if change.on in ("caster", "near")
    ]
    suffered = [_suffered(each, n, work, values) for n, each in enumerate(fired)]
    parts = [worked, *around, *suffered]
    described = work.described(values)
    verdicts = [sentence for part in (worked, *around) for sentence in part.sentences]
    if brief and not verdicts and sum(len(each.text) for each in described) > _LONGEST_HEADLINE:
        verdicts = [say("cast", "it takes effect.")]
    first, *verdict = verdicts or described or [say("nothing", "nothing happens.")]
    if result != "safe":
        what = "Feedback" if backlash == "feedback" else f"A {result}"
        verdict.append(say(result, "{what} for {name}!", what=what, name=caster.name))
    remarks = [*(described if verdicts else ()), *(each for part in parts for each in part.remarks)]
    if reach := fill_in(spell.reach, values):
        remarks.append(say("spell", "{name}: {reach}.", name=spell.name, reach=reach))
    cost = _cost(caster, dice, result)
    working = [*cost.working, *(line for part in parts for line in part.working)]
    symbols = any(die.mark not in PIP_FACES for die in dice)
    used = pip_names(spell, backlash, [each.change for each in fired]) if symbols else ()
    if names := [name for name in used if name in values]:
        stand_ins = listed([f"[{name}] is {values[name]}" for name in names])
        working.insert(1, f"{stand_ins}, a stand-in: {STAND_IN}")
    outcome = Outcome.of(
        result,
        first.within("{spell}: {}", spell=spell.name),
        *verdict,
        working=working,
        amount=worked.amount,
        effects=(effect for part in (cost, *parts) for effect in part.effects),
        dice_only=True,
    ).with_remarks(*remarks)
    return replace(outcome, only_words=tuple(_only_words(work, fired, values)))


def _only_words(
    work: Spellwork, fired: Iterable[Backfire], values: Mapping[str, int]
) -> Iterator[OnlyWords]:
    if work.form.kind == "effect" and not any(each.has_rule for each in work.changes(values)):
        yield OnlyWords("spell", work.form.text, values)
    school = work.caster.sheet.school if work.caster.sheet else ""
    for kind, change, _, row in fired:
        if kind in ("mishap", "doom") and not change.has_rule:
            yield OnlyWords(
                "doom" if kind == "doom" else "mishap", change.text, values, row, school
            )


def _cost(caster: Hero, dice: Dice, result: str) -> Outcome:
    lost, pips = spent(dice), caster.play.settings.magic_pips
    shown = " ".join(die.mark for die in dice) if pips else Counts.of(dice).words.text
    counters = {"magic_spent": lost, "dooms": int(result == "doom")}
    sheet = caster.sheet
    return Outcome.of(
        result,
        working=[f"{shown}: {lost} spent, {len(dice) - lost} back in the pool"],
        effects=[Effect(sheet.id, what, by) for what, by in counters.items() if sheet and by],
    )


def _suffered(fired: Backfire, n: int, work: Spellwork, values: Mapping[str, int]) -> Outcome:
    kind, change, caster = fired.kind, fired.change, work.caster
    text = fill_in(change.text, values)
    if change.on == "targets":
        targets = [each.someone for each in work.targets]
        applied = apply_change(work.play, change, targets, values, f"{kind}:{n}")
    else:
        applied = apply_nearby(
            change, caster, values, f"{kind}:{n}", "" if kind == "doom" else text
        )
    told = [say(kind, "{what}: {text}", what=kind.capitalize(), text=text)] if text else []
    remarks = [*told, *applied.sentences]
    if kind == "doom":
        # Dooms come in order, so the words tell how many the caster has met.
        remarks = [each.private(caster.side.who) for each in remarks]
    return Outcome.of(
        kind, working=(*fired.working, *applied.working), effects=applied.effects
    ).with_remarks(*remarks)
