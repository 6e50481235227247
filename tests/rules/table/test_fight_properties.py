"""Random fights in both games, with conditions, corrections, undo and redo."""

from contextlib import suppress
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

import rules.table as t
from rules import RuleError
from rules.conditions import ConditionTerms
from tests.support.playing import Game

seeds = given(st.integers(0, 10**6))
quickly = settings(max_examples=20)


def new_fight(rng):
    stones = rng.random() < 0.5
    game = Game(game="stones" if stones else "hero", quick_verdicts=rng.random() < 0.5)
    for n in range(5):
        own = {"monster": n > 1, "hidden": n == 4}
        if stones:
            game.stones(f"S{n}", "BJ", hit_points=3, weapon=1, **own)
        else:
            game.hero(f"H{n}", stats={"attack": 2, "defence": 1}, body=2, **own)
    game.do(t.StartFight())
    return game


def any_play(game, rng):
    ids = [each.id for each in game.table.sheets]
    if game.prompt and game.prompt.state == "throw" and rng.random() < 0.7:
        return t.software_throw(game.table, rng)
    terms = ConditionTerms(rng.randint(1, 3), every_throw=rng.randint(-1, 1))
    aim = t.Aim(game.table.fight.turn, rng.choice(ids))
    condition = t.AddCondition(rng.choice(ids), f"odd {game.evening.last_id}", terms)
    return rng.choice([aim, aim, aim, t.EndTurn(), t.EndTurn(), condition, t.Reveal(), t.HealAll()])


def any_fix(game, rng):
    throws = [r for r in game.evening.history() if isinstance(r, t.ThrowRecord)]
    if not throws or rng.random() < 0.7:
        return any_play(game, rng)
    throw = rng.choice(throws)
    face = rng.choice("XYZ" if game.table.settings.game == "stones" else "146")
    order = t.OrderTurns(tuple(rng.sample(game.table.fight.order, 2)))
    fixes = [t.Correct(throw.id, 0, face)] * 3 + [t.Attach(throw.id), t.Undo(throw.id)]
    return rng.choice([*fixes, order, t.Discard(throw.id, 0, again=True)])


def fought(seed, choose, steps=60):
    """Yields the game, the evening as it was and the event, for each event that is accepted."""
    game = new_fight(rng := Random(seed))
    for _ in range(steps):
        before, event = game.evening, choose(game, rng)
        with suppress(RuleError):
            game.do(event)
        if game.evening is not before:
            yield game, before, event


@quickly
@seeds
def test_the_turn_goes_round_in_order_and_skips_only_those_who_cannot_fight(seed):
    for game, before, _ in fought(seed, any_play):
        was, now = before.table.fight, game.table.fight
        if was.mark != now.mark:
            rounds = [(n, who) for n in (was.round, was.round + 1) for who in now.order]
            later = rounds[rounds.index((was.round, was.turn)) + 1 :]
            assert (now.round, now.turn) == next(e for e in later if game.table.can_fight(e[1]))


@quickly
@seeds
def test_a_condition_lasts_exactly_its_sufferers_next_n_turns(seed):
    left, begun = {}, set()
    for game, before, event in fought(seed, any_play):
        was, now = before.table.fight, game.table.fight
        if isinstance(event, t.AddCondition):
            left[event.who, event.name] = event.terms.rounds
        if was.mark != now.mark:
            left = {key: n - (key in begun) for key, n in left.items()}
            assert {(e.who, e.condition) for e in now.ended} == {k for k in left if not left[k]}
            left = {key: n for key, n in left.items() if n}
            begun = {key for key in left if key[0] == now.turn}
        held = {
            (s.id, n): s.condition_terms[n].rounds for s in game.table.sheets for n in s.conditions
        }
        assert held == left


@quickly
@seeds
def test_after_any_fix_someone_able_has_the_turn_and_dice_stay_with_their_throwers(seed):
    for game, before, event in fought(seed, any_fix):
        table, fight = game.table, game.table.fight
        assert sorted(fight.order) == [each.id for each in table.sheets if not each.hidden]
        assert table.can_fight(fight.turn) or not any(map(table.can_fight, fight.order))
        if isinstance(event, t.Correct):
            for old in (r for r in before.history() if isinstance(r, t.ThrowRecord)):
                new = game.evening.throw(old.id)
                assert None in (old.who, new.who) or (new.who, new.request) == (
                    old.who,
                    old.request,
                )


@quickly
@seeds
def test_undo_and_redo_restore_the_fight_and_a_replay_gives_it_again(seed):
    for game, before, event in fought(seed, any_fix):
        if not isinstance(event, t.Undo):
            undone = game.evening.apply(t.Undo())
            assert undone.seal() == before.seal()
            assert undone.apply(t.Redo()).seal() == game.evening.seal()
    stored = [(id, t.event_from_json(t.event_to_json(each))) for id, each in game.log]
    assert t.Evening.replay(t.Table(), stored).seal() == game.evening.seal()
    assert t.snapshot_from_json(t.snapshot_to_json(game.table)) == game.table


def test_random_fights_last_for_rounds_with_falls_and_conditions_that_end():
    tables = [game.table for seed in range(6) for game, _, _ in fought(seed, any_fix)]
    assert max(each.fight.round for each in tables) >= 3
    assert any(each.fight.ended for each in tables)
    assert any(sheet.health(each.settings).fallen for each in tables for sheet in each.sheets)
