"""Scripts for tests, saves and traps, which several characters may face together."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rules import challenges, combat
from rules.challenges import shields, skulls
from rules.effects import Change, effect_words
from rules.odds import Odds, Tally, certain
from rules.outcome import Effect, Outcome
from rules.sentences import Sentence, counted, listed, say
from rules.table.hero.effects import apply_change
from rules.table.hero.requests import Peril, Save, Test, Trap
from rules.table.hero.side import Hero, HeroPlay, ScoredStep, titled


def against_number(play: HeroPlay, request: Test | Save) -> Outcome:
    heroes, rules = _facing(play, request), play.settings.rules
    face, scoring = ("skull", skulls) if isinstance(request, Test) else ("shield", shields)
    need = counted(request.need, face)
    steps = [hero.scored(f"for {need}", scoring(hero.trained(request.kind))) for hero in heroes]
    harm = combat.harm_of(rules, request.wounds)
    stakes = [counted(harm, rules.harm.noun)] if harm else []
    stakes += [request.condition] if request.condition else []
    if request.effect:
        stakes = [effect_words(request.stake)] if request.stake.touches_sheets else []
    title = f"{_names(heroes)} {'need' if heroes[1:] else 'needs'} {need}"
    title += f", or {listed(stakes)}" if stakes else ""
    play.title = _named(request, titled(title, request.kind))
    play.forecast = lambda: _next_odds(steps, lambda n: challenges.number_odds(n, request.need))
    each = [challenges.against_number(scored.hand(), request.need) for scored in steps]
    if not (stakes or heroes[1:]):
        return each[0]
    failed = [hero for hero, own in zip(heroes, each, strict=True) if own.result == "failure"]
    passed = [hero for hero in heroes if hero not in failed]
    sentences = [_all_of("success", passed, "succeed")] if passed else []
    cost = apply_change(play, request.stake, [hero.someone for hero in failed], {}, "failed")
    if failed:
        fails = _all_of("failure", failed, "fail")
        words = listed(stakes) + (" each" if failed[1:] else "") if stakes else ""
        sentences.append(fails.within("{}: {cost}", cost=words) if words else fails)
    result = "partial" if passed and failed else "success" if passed else "failure"
    working = [own.working[0] for own in each]
    summary = _summary(result, sentences, heroes, working, cost.amount, cost.effects)
    summary = replace(summary, working=summary.working + cost.working)
    return summary.with_remarks(*cost.sentences) if cost.working else summary


def trap(play: HeroPlay, request: Trap) -> Outcome:
    heroes, rules = _facing(play, request), play.settings.rules
    steps = [
        hero.scored_at(
            hero.asked(hero.role, request.dice, "for the trap: each skull hurts"), skulls()
        )
        for hero in heroes
    ]
    thrown = f": {counted(request.dice, 'die', 'dice')}" if request.dice else ""
    play.title = f"{request.name or 'A trap'}{thrown} on {_names(heroes)}"
    play.forecast = lambda: _next_odds(
        steps, lambda n: combat.attack_odds(rules, n, certain(0)), "The trap"
    )
    hands = [scored.hand() for scored in steps]
    pairs = [
        (hero, combat.harm_of(rules, hand.score)) for hero, hand in zip(heroes, hands, strict=True)
    ]
    also = apply_change(play, request.effect or Change(), [h.someone for h in heroes], {}, "trap")
    if not request.dice:
        return replace(also, result="hit")
    harm = sum(harm for _, harm in pairs)
    summary = _summary(
        "hit" if harm or also.effects else "miss",
        [combat.harm_words(rules, hero.name, harm) for hero, harm in pairs],
        heroes,
        [hand.working for hand in hands],
        harm + also.amount,
        [*(effect for hero, harm in pairs for effect in hero.wounded(harm)), *also.effects],
    )
    return replace(summary, working=summary.working + also.working).with_remarks(*also.sentences)


def _facing(play: HeroPlay, request: Peril) -> list[Hero]:
    return [
        Hero(play, side, f"Player {n}" if n > 1 else "Player")
        for n, side in enumerate(request.sides, 1)
    ]


def _next_odds(
    steps: Sequence[ScoredStep], odds: Callable[[Tally], Odds], title: str = ""
) -> tuple[Odds, ...]:
    """Of whoever throws next."""
    scored = next((each for each in steps if each.play.peek(each.step) is None), steps[-1])
    return (replace(odds(scored.tally()), title=title or (scored.step.name if steps[1:] else "")),)


def _summary(
    result: str,
    sentences: Sequence[Sentence],
    heroes: Sequence[Hero],
    working: Sequence[str],
    amount: int,
    effects: Sequence[Effect],
) -> Outcome:
    if heroes[1:]:
        sentences = [each.within("{}.") for each in sentences]
        working = [f"{hero.name}: {line}" for hero, line in zip(heroes, working, strict=True)]
    return Outcome.of(
        result, *sentences, working=working, amount=amount, effects=effects, dice_only=True
    )


def _all_of(code: str, heroes: Sequence[Hero], verb: str) -> Sentence:
    return say(
        code, "{names} {verb}", names=_names(heroes), verb=verb if heroes[1:] else f"{verb}s"
    )


def _names(heroes: Sequence[Hero]) -> str:
    return listed([hero.name for hero in heroes])


def _named(request: Peril, title: str) -> str:
    return f"{request.name}: {title}" if request.name else title
