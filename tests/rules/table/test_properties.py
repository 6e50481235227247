"""Random evenings of every kind of event, with corrections and undos of any earlier one."""

import json
import pickle
from collections import Counter
from contextlib import suppress
from dataclasses import asdict, replace
from random import Random
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

import rules.table as t
from rules import RuleError
from rules.effects import Change
from rules.magic.spells import Form
from rules.table.hero.events import PassRound
from rules.things import Thing
from tests.support.playing import Game, dice

HEROES, STONES = (1, 2), (3, 4)
POOL = 4
SAVING_LIGHT = t.Spell(
    "Light", "", "", Form(save="CON", effects=(Change(condition="dim", rounds="[sum]"),))
)
DUST = Thing("Dust", 9, effect=Change(condition="asleep", helpless=True, escape="CON"), action=True)


def new_game():
    game = Game()
    stats = {"attack": 2, "defence": 1, "CON": 1}
    game.hero("Mira", stats=stats, magic_dice=POOL, body=9, rethrows=1, turns=1, things=(DUST,))
    game.hero("Orc", stats=stats, magic_dice=POOL, monster=True)
    game.stones("Ana", "BF", xp=9, weapon=4, skills={"axe": 1})
    game.stones("Bor", "AJ", xp=2, weapon=5, shield=True)
    return game


def any_request(rng):
    a, b = (t.Side(who, stat="attack") for who in rng.sample(HEROES, 2))
    c, d = (t.StonesSide(who, skill="axe") for who in rng.sample(STONES, 2))
    cast = t.Cast(a, rng.choice(t.Table().spellbook.spells).name, rng.randint(1, 3), (b,))
    cast = replace(cast, follow_up=rng.random() < 0.5)
    hero = [t.Challenge(a, b), t.Contest(a, b), t.Test(a, 1), t.Save(a, 1), t.Attack(a, b)]
    hero += [t.Trap(a, 2, also=HEROES), t.Save(a, 1, also=HEROES, wounds=1), t.Duel.of(1, 2)]
    stones = [t.Check(c, 1), t.Opposed(c, d), t.Strike(c, d), t.Initiative(STONES)]
    hero += [t.Use(1, "Dust", (2,)), t.Apply(HEROES, Change(harm="2 - 2d6>=5"))]
    hero += [t.Roll("2d20kh1+d6-d6", t.BaseSide(1), 12), t.Apply(HEROES, Change(heal="1d8"))]
    return rng.choice([*hero, *stones, cast, cast, cast, cast])


def any_event(game, rng, edits=True):
    """Mostly what the table is waiting for, so that requests do get settled."""
    prompt, history = game.prompt, game.evening.history(8)
    if game.evening.redoable and rng.random() < 0.3:
        return t.Redo()
    latest = next((r for r in history if isinstance(r, t.Result)), None)
    if latest and latest.outcome.only_words and rng.random() < 0.3:
        part, harm = latest.outcome.only_words[0].part, Change(harm="[lowest]")
        return t.Ruling(latest.request_id, harm, (2,), part, keep=rng.random() < 0.5)
    if prompt and prompt.seen and rng.random() < 0.3:
        return t.Accept(prompt.request)
    if prompt and rng.random() < 0.6:
        if prompt.options:
            to = "4" if prompt.marks == "pips" else "shield"
            return t.Choose(prompt.request, rng.choice(prompt.options), (0,), to, HEROES)
        if prompt.state == "throw":
            return t.software_throw(game.table, rng)
    throw = rng.choice([r.id for r in history if isinstance(r, t.ThrowRecord)] or [0])
    settled = [r.request_id for r in history if isinstance(r, t.Result)]
    request = rng.choice([each.id for each in game.table.queue] + settled or [0])
    face, stone = rng.choice("123456X"), rng.choice(STONES)
    doubted = t.Throw(dice(rng.choice(["k?", "kk?", "s!k", "XY?", "66"])), "camera")
    both = dice(rng.choice(["kk|s", "s!|k?", "|s", "kk|", "XY|XZ"]))
    shared = t.Throw(both, "camera", duel=True, joins=rng.choice([throw, None]))
    changes = {"combat": "funkoverse", "backlash": "pips", "skills": "reroll", "death": "total"}
    changes |= {"quick_verdicts": True}
    changes |= rng.choice([{}, {"combat": "cthulhu-wars", "initiative": "throw"}])
    choices = [
        *(t.Ask(any_request(rng)) for _ in range(6)),
        t.Ask(any_request(rng), throw=throw),
        doubted,
        t.Correct(throw, 0, face),
        shared,
        t.SetSide(throw, 0, rng.randint(0, 1)),
        t.Discard(throw, 0, cocked=rng.random() < 0.5, again=rng.random() < 0.5),
        t.AddDie(throw, face),
        t.Confirm(throw),
        t.UseTotal(throw, rng.choice(HEROES), heal=rng.random() < 0.5),
        t.Attach(throw, rng.choice([request, None])),
        *(kind(request) for kind in (t.Accept, t.Repeat, t.Cancel)),
        t.Reorder(request, 0),
        t.SpendXp(request, stone),
        t.Undo(rng.randint(5, game.evening.last_id + 1)),
        t.BuySkill(stone, "axe"),
        t.BuyDie(stone, "C"),
        t.Adjust(stone, rng.choice(["xp", "damage"]), rng.randint(-6, 9)),
        t.ChangeSettings(dict([rng.choice(list(changes.items()))])),
        t.SetSpellbook('mishap = "Sparks."'),
        rng.choice([t.EditSpellbook((SAVING_LIGHT,)), t.LearnSpell(2, "Light", known=False)]),
        t.Dismiss(rng.choice([flag.event for flag in game.table.flags] or [0])),
    ]
    if edits:
        choices += [
            t.Rest(),
            t.EditSheet(1, {"magic_dice": rng.randint(0, POOL)}),
            t.CopySheet(2),
            t.RemoveSheet(rng.choice([each.id for each in game.table.sheets[3:]] or [0])),
            t.AddSheet(t.HeroSheet("Imp")),
            *rng.sample(fight_events(rng), 5),
        ]
    return rng.choice(choices)


def fight_events(rng):
    rats = t.AddSheets((t.HeroSheet("Rat", monster=True, hidden=rng.random() < 0.8),), copies=2)
    preparing = [rats, rats, t.Reveal(), t.Reveal(), t.SetTemplate(t.HeroSheet("Rat"))]
    turns = [t.Aim(*rng.sample(HEROES, 2)), t.EndTurn(), t.OrderTurns(by="CON"), t.EndFight()]
    tending = [t.AddCondition(1, "wet"), t.EndCondition(1, "wet"), t.HealAll(), PassRound()]
    tending += [t.AddThing(2, DUST), t.CountThing(1, "Dust", 1), t.NoteRooms({"Hall": "Gold."})]
    tending += [t.NewQuest()]
    return [*preparing, *[t.StartFight()] * 4, *turns, *turns, *tending]


def play_at_random(seed, steps=50, edits=True):
    """Yields the game, and the evening as it was, after each event that is accepted."""
    game, rng = new_game(), Random(seed)
    for _ in range(steps):
        before, event = game.evening, any_event(game, rng, edits)
        with suppress(RuleError):
            game.do(event)
        if game.evening is not before:
            yield game, before


def through_json(data):
    return json.loads(json.dumps(data))


seeds = given(st.integers(0, 10**6))
quickly = settings(max_examples=25)


@quickly
@seeds
def test_the_table_stays_valid(seed):
    for game, _ in play_at_random(seed):
        for sheet in game.table.sheets:
            if isinstance(sheet, t.HeroSheet):
                assert 0 <= sheet.magic_spent <= sheet.magic_dice
                assert 0 <= sheet.wounds <= (sheet.body or sheet.wounds)
            else:
                assert sheet.xp >= 0
                assert sheet.damage >= 0
        ids = [each.id for each in game.table.queue] + [r.request_id for r in game.results]
        assert len(ids) == len(set(ids))
        counted = [throw for result in game.results for throw in result.throws]
        assert len(counted) == len(set(counted))
        assert all(game.evening.throw(throw).sure for throw in counted)
        assert all(prompt.state != "ready" for prompt in t.prompts(game.table))
        for odds in game.prompt.odds if game.prompt else ():
            assert sum(odds.outcomes.values()) == sum(odds.spread.values()) == 1


@quickly
@seeds
def test_magic_dice_are_conserved(seed):
    for game, _ in play_at_random(seed, edits=False):
        for who in HEROES:
            effects = [effect for result in game.results for effect in result.outcome.effects]
            spent = sum(e.by for e in effects if (e.who, e.what) == (who, "magic_spent"))
            assert game.sheet(who).magic_left + min(spent, POOL) == POOL


@quickly
@seeds
def test_undo_restores_the_earlier_state(seed):
    for game, before in play_at_random(seed):
        if not isinstance(game.log[-1][1], t.Undo | t.Redo):
            undone = game.evening.apply(t.Undo())
            assert (undone.table, undone.history()) == (before.table, before.history())


@quickly
@seeds
def test_the_stored_events_and_snapshot_give_the_same_evening(seed):
    *_, (game, _) = play_at_random(seed)
    stored = [(id, t.event_from_json(through_json(t.event_to_json(e)))) for id, e in game.log]
    sealed = game.evening.seal()
    assert t.Evening.replay(t.Table(), stored).seal() == sealed
    assert t.snapshot_from_json(through_json(t.snapshot_to_json(sealed.table))) == sealed.table


@settings(max_examples=5)
@seeds
def test_an_evening_pickles_and_its_table_is_plain_data(seed):
    *_, (game, _) = play_at_random(seed)
    copied = pickle.loads(pickle.dumps(game.evening))
    assert copied.apply(t.Undo()).seal() == game.evening.apply(t.Undo()).seal()
    parts = ["settings", "sheets", "queue", "flags", "fight", "bestiary", "rooms", "wandering"]
    assert list(asdict(game.table)) == [*parts, "spellbook"]


def test_random_evenings_reach_every_kind_of_event():
    seen = Counter(type(g.log[-1][1]) for seed in range(50) for g, _ in play_at_random(seed))
    # These two need HeroQuest's box, which random play through the API sets up.
    assert set(seen) == set(get_args(t.Event)) - {t.TakeTurn, t.TakeSpells}


def with_ties(seed):
    """A random evening, and its events and their ties as the journal would give them back."""
    ties = {}
    for game, _ in play_at_random(seed, steps=80):
        id, event = game.log[-1]
        if tie := game.evening.tie(event):
            ties[id] = through_json(tie)
    stored = [(id, t.event_from_json(through_json(t.event_to_json(e)))) for id, e in game.log]
    return game.evening, stored, ties


@quickly
@seeds
def test_stored_ties_give_the_same_evening_and_the_same_undos(seed):
    played, stored, ties = with_ties(seed)
    some = {id: tie if id % 3 else {"version": 1, "steps": 7} for id, tie in ties.items()}
    for given_ties in (ties, some):
        live, replayed = played, t.Evening.replay(t.Table(), stored, given_ties)
        assert list(replayed.events()) == list(live.events())
        assert replayed.redoable == live.redoable
        for _ in range(4):
            assert replayed.seal() == live.seal()
            live, replayed = live.apply(t.Undo()), replayed.apply(t.Undo())


@quickly
@seeds
def test_undoing_all_gives_each_earlier_state_and_redoing_all_comes_back(seed):
    earlier = {}
    for game, before in play_at_random(seed):
        if isinstance(game.log[-1][1], t.Undo | t.Redo):
            earlier.clear()
        else:
            earlier[game.evening.last_id] = before.seal()
    evening = game.evening
    for id in reversed(earlier):
        evening = evening.apply(t.Undo())
        assert evening.seal() == earlier[id]
    for _ in earlier:
        evening = evening.apply(t.Redo())
    assert evening.seal() == game.evening.seal()


@quickly
@seeds
def test_throws_are_found_by_id_and_listed_by_it(seed):
    for game, _ in play_at_random(seed):
        throws = [each for each in game.evening.history() if isinstance(each, t.ThrowRecord)]
        listed = [r for r in game.evening.records(by_id=True) if isinstance(r, t.ThrowRecord)]
        assert listed == sorted(throws, key=lambda each: -each.id)
        assert [game.evening.throw(each.id) for each in throws] == throws
