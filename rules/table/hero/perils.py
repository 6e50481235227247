"""Scripts for tests, saves and traps, which several characters may face together."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rules import challenges, combat
from rules.challenges import shields, skulls
from rules.conditions import ConditionTerms
from rules.odds import Odds, Tally, certain
from rules.outcome import Effect, Outcome
from rules.sentences import Sentence, counted, listed, say
from rules.table.hero.effects import Impact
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
    if failed:
        fails = _all_of("failure", failed, "fail")
        cost = listed(stakes) + (" each" if failed[1:] else "") if stakes else ""
        sentences.append(fails.within("{}: {cost}", cost=cost) if cost else fails)
    terms = ConditionTerms(request.rounds) if request.rounds else None
    impact = Impact(harm, condition=request.condition, terms=terms)
    effects = [effect for hero in failed for effect in hero.suffers(impact)]
    result = "partial" if passed and failed else "success" if passed else "failure"
    working = [own.working[0] for own in each]
    return _summary(result, sentences, heroes, working, harm * len(failed), effects)


def trap(play: HeroPlay, request: Trap) -> Outcome:
    heroes, rules = _facing(play, request), play.settings.rules
    steps = [
        hero.scored_at(
            hero.asked(hero.role, request.dice, "for the trap: each skull hurts"), skulls()
        )
        for hero in heroes
    ]
    play.title = (
        f"{request.name or 'A trap'}: {counted(request.dice, 'die', 'dice')} on {_names(heroes)}"
    )
    play.forecast = lambda: _next_odds(
        steps, lambda n: combat.attack_odds(rules, n, certain(0)), "The trap"
    )
    hands = [scored.hand() for scored in steps]
    harms = [combat.harm_of(rules, hand.score) for hand in hands]
    pairs = list(zip(heroes, harms, strict=True))
    return _summary(
        "hit" if any(harms) else "miss",
        [combat.harm_words(rules, hero.name, harm) for hero, harm in pairs],
        heroes,
        [hand.working for hand in hands],
        sum(harms),
        [effect for hero, harm in pairs for effect in hero.suffers(Impact(harm))],
    )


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
