"""Play that goes off the straight path: the fallen, late fixes, breaks and secrets."""

import json
from dataclasses import replace

import pytest

import rules.table as t
from rules import RuleError
from rules.conditions import ConditionTerms
from tests.support.playing import Game, dice

FIGHTER = {"attack": 2, "defence": 2}


@pytest.fixture
def game():
    game = Game()
    game.dwarf = game.hero("Dwarf", stats=FIGHTER, body=7)
    game.elf = game.hero("Elf", stats=FIGHTER, body=6, magic_dice=4)
    game.orc = game.hero("Orc", stats=FIGHTER, body=2, monster=True)
    yield game
    opening = t.Table()
    assert t.Evening.replay(opening, game.log).seal() == game.evening.seal()


def attack(who, target):
    return t.Attack(t.Side(who), t.Side(target))


def cast(game, spell, dice, *targets):
    return t.Cast(t.Side(game.elf), spell, dice, tuple(map(t.Side, targets)))


def reopened(game):
    """The next evening, from a stored snapshot."""
    stored = json.dumps(t.snapshot_to_json(game.evening.seal().next_table()))
    later = Game()
    later.evening = t.Evening(t.snapshot_from_json(json.loads(stored)))
    return later


@pytest.mark.parametrize("by_the_fallen", [True, False])
def test_a_request_by_or_at_someone_who_falls_is_dropped_and_the_table_is_told(game, by_the_fallen):
    first = game.ask(attack(game.dwarf, game.orc))
    game.ask(attack(game.orc, game.elf) if by_the_fallen else attack(game.elf, game.orc))
    game.throw("kk")
    game.throw("kk")
    told = game.outcome(first).notes[-1]
    assert (game.prompt, game.flags) == (None, [])
    assert "is dropped, as Orc has fallen." in told
    assert told.endswith("Pick another target.") != by_the_fallen
    game.do(t.Undo())
    assert len(game.table.queue) == 2


def test_an_attack_on_someone_who_falls_does_not_spend_the_turn(game):
    game.hero("Imp", stats=FIGHTER, body=1, monster=True)
    game.do(t.StartFight())
    game.ask(attack(game.dwarf, game.orc))
    game.do(t.Adjust(game.orc, "wounds", 2))
    assert (game.prompt, game.table.fight.turn) == (None, game.dwarf)
    assert game.flags == ["“Dwarf attacks Orc” is dropped, as Orc has fallen. Pick another target."]


def test_the_fallen_can_neither_attack_nor_be_attacked_but_can_be_asked_to_save(game):
    game.do(t.Adjust(game.orc, "wounds", 2))
    with pytest.raises(RuleError, match="Orc is out of the fight, and cannot act"):
        game.ask(attack(game.orc, game.elf))
    with pytest.raises(RuleError, match="Pick another target"):
        game.ask(attack(game.elf, game.orc))
    assert game.play(t.Save(t.Side(game.orc, dice=1), 1), "s").result == "success"


def test_a_spell_goes_on_while_any_target_stands_and_the_fallen_do_not_defend(game):
    game.ask(cast(game, "Fireball", 1, game.orc, game.dwarf))
    game.do(t.Adjust(game.orc, "wounds", 2))
    game.throw("k")
    assert game.prompt.name == "Dwarf"


def test_a_faction_with_no_units_is_out():
    game = Game(combat="cthulhu-wars")
    a, b = (game.hero(name, stats={"attack": 1}, units=1) for name in ("Red", "Blue"))
    game.hero("Green", stats={"attack": 1})
    game.do(t.StartFight())
    assert "Blue is out of the fight." in game.play(attack(a, b), "6", "1").notes
    assert game.sheet(game.table.fight.turn).name == "Green"
    game.do(t.Throw.of_marks(["blank"]))
    assert game.evening.history()[0].counts == {"skull": 1, "shield": 0, "special": 0}


def test_a_faction_that_fought_with_more_units_than_its_sheet_counted_keeps_the_survivors():
    game = Game(combat="cthulhu-wars")
    a, b = (game.hero(name, stats={"attack": 1}) for name in ("Red", "Blue"))
    game.play(t.Attack(t.Side(a), t.Side(b, units=4)), "6", "1")
    assert game.sheet(b).units == 3


@pytest.mark.parametrize(("blow", "wounds"), [("ss", 0), ("kkkk", 2)])
def test_no_defence_is_asked_for_that_can_change_nothing(game, blow, wounds):
    outcome = game.play(t.Attack(t.Side(game.dwarf, dice=len(blow)), t.Side(game.orc)), blow)
    assert (outcome.amount, game.sheet(game.orc).wounds, game.prompt) == (wounds, wounds, None)


def test_a_die_thrown_again_is_asked_for_before_an_attack_that_is_under_way(game):
    earlier = game.ask(t.Test(t.Side(game.elf, dice=2), 2))
    throw = game.throw("ks")
    game.do(t.StartFight())
    game.do(t.Aim(game.dwarf, game.orc))
    game.throw("ks")
    game.do(t.Discard(throw, 1, again=True))
    assert game.prompt.request == earlier
    game.throw("k")
    assert game.outcome(earlier).result == "success"
    assert next(game.evening.latest()).request_id == earlier
    assert game.prompt.words == "Orc throws 2 dice to defend against Dwarf."


@pytest.mark.parametrize("attached", [False, True])
def test_a_defence_that_a_fix_needs_counts_before_later_healing(game, attached):
    asked = game.ask(attack(game.orc, game.elf))
    blow = game.throw("ss")
    game.do(t.HealAll())
    game.do(t.Adjust(game.dwarf, "wounds", 1))
    plain = attached and game.throw("kk")
    game.do(t.Correct(blow, 0, "skull"))
    game.do(t.Attach(plain, asked)) if attached else game.throw("kk")
    assert game.outcome(asked).verdict == "Elf takes 1 wound"
    assert (game.sheet(game.elf).wounds, game.sheet(game.dwarf).wounds, game.flags) == (0, 1, [])
    game.do(t.Undo())
    assert game.prompt.request == asked


def test_healing_that_came_while_the_defence_was_waiting_comes_first(game):
    game.ask(attack(game.orc, game.elf))
    game.throw("ks")
    game.do(t.HealAll())
    game.throw("kk")
    assert game.sheet(game.elf).wounds == 1


def test_a_mishap_that_a_fix_brings_counts_before_a_later_rest(game):
    game.ask(cast(game, "Light", 2))
    throw = game.throw("ks")
    game.do(t.Rest())
    game.do(t.Correct(throw, 1, "skull"))
    number = game.throw("4")
    assert (game.sheet(game.elf).magic_spent, game.sheet(game.elf).conditions) == (0, ())
    assert (game.evening.throw(number).words, game.evening.throw(number).counts["skull"]) == (
        "4",
        0,
    )


def test_a_fix_is_still_owed_its_defence_when_the_attacker_has_been_cleared_away(game):
    game.ask(attack(game.orc, game.elf))
    blow = game.throw("ss")
    game.do(t.RemoveSheet(game.orc))
    game.do(t.Correct(blow, 0, "skull"))
    game.throw("kk")
    assert game.sheet(game.elf).wounds == 1


def test_a_cast_goes_on_in_the_next_evening_with_the_dice_that_it_had(game):
    game.ask(cast(game, "Fireball", 3, game.dwarf))
    game.throw("kkk")
    later = reopened(game)
    later.throw("sk")
    elf = later.sheet(game.elf)
    assert (later.sheet(game.dwarf).wounds, elf.dooms, elf.magic_spent) == (2, 1, 3)


@pytest.mark.parametrize(("event", "result"), [(t.Confirm, "success"), (t.Attach, None)])
def test_a_doubtful_throw_of_a_sealed_evening_is_confirmed_or_taken_back(game, event, result):
    asked = game.ask(t.Test(t.Side(dice=1), 1))
    throw = game.throw("k?")
    later = reopened(game)
    with pytest.raises(RuleError, match="sealed"):
        later.do(t.Correct(throw, 0, "shield"))
    later.do(event(throw))
    assert getattr(later.outcome(asked), "result", None) == result
    assert getattr(later.prompt, "seen", None) == (None if result else 0)


def test_a_death_check_waits_into_the_next_evening():
    game = Game(game="stones")
    mira = game.stones("Mira", "A", hit_points=1)
    game.do(t.Adjust(mira, "damage", 2))
    later = reopened(game)
    later.throw("Y")
    assert later.sheet(mira).dead


@pytest.mark.parametrize(
    "buy", [lambda who: t.BuyDie(who, "A"), lambda who: t.BuySkill(who, "Axe")]
)
def test_xp_is_spent_only_on_ones_feet(buy):
    game = Game(game="stones")
    mira = game.stones("Mira", "J", damage=4, xp=99)
    with pytest.raises(RuleError, match="cannot spend XP"):
        game.do(buy(mira))
    game.do(t.HealAll())
    game.do(buy(mira))


def test_a_twenty_first_condition_is_refused_and_none_is_lost(game):
    for n in range(20):
        game.do(t.AddCondition(game.elf, f"ill {n}"))
    before = game.sheet(game.elf).conditions
    with pytest.raises(RuleError, match="Elf has 20 conditions"):
        game.do(t.AddCondition(game.elf, "one more"))
    game.do(t.AddCondition(game.elf, "ill 0", ConditionTerms(rounds=2)))
    game.play(t.Save(t.Side(game.elf, dice=1), 1, condition="cursed"), "k")
    assert (game.sheet(game.elf).conditions, "cursed" in game.flags[0]) == (before, True)


@pytest.mark.parametrize(("thrown", "total"), [("531", 9), ("ks!", 8), ("6s!", 9)])
def test_sum_is_a_stand_in_only_for_symbols(game, thrown, total):
    spell = 'name = "Hum"\nrange = "near"\ntarget = "air"\nhero.text = "It hums for [sum] days."'
    game.do(t.SetSpellbook(f"[[spell]]\n{spell}"))
    outcome = game.play(cast(game, "Hum", 3), thrown)
    assert f"for {total} days" in outcome.verdict
    assert any("stand-in" in line for line in outcome.working) != thrown.isdigit()


def test_a_monster_in_an_unrevealed_room_is_hidden(game):
    def hidden(**fields):
        return game.sheet(game.hero("Rat", monster=True, **fields)).hidden

    assert [hidden(), hidden(room="Hall"), hidden(room="hall", hidden=False)] == [False, True, True]
    game.do(t.EditSheet(game.orc, {"room": "Hall"}))
    assert game.sheet(game.orc).hidden
    game.do(t.Reveal("Hall"))
    assert [hidden(room="Hall"), hidden(room="Yard", hidden=False)] == [False, False]


def test_events_of_version_1_replay_as_they_were_made():
    old = Game()
    old.do = lambda event, do=old.do: do(replace(event, version=1))
    elf = old.hero("Elf", stats=FIGHTER, body=6)
    orc = old.hero("Orc", stats=FIGHTER, body=1, wounds=1)
    old.play(attack(orc, elf), "kk", "kk")
    stored = [(id, t.event_to_json(replace(event, version=1))) for id, event in old.log]
    evening = t.Evening.replay(t.Table(), [(id, t.event_from_json(e)) for id, e in stored])
    assert evening.table.sheet(elf).wounds == 2
    with pytest.raises(RuleError, match="cannot act"):
        evening.apply(t.Ask(attack(orc, elf)))
    assert evening.apply(t.Throw(dice("k"))).table.sheet(elf).wounds == 2
