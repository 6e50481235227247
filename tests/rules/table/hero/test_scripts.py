import pytest

from rules import RuleError
from rules.table import Attack, Challenge, Contest, Gear, Repeat, Save, Side, Test
from tests.support.playing import Game


def thief_and_guard(game):
    thief = game.hero("Thief", stats={"DEX": 3}, training=("Lockpicking",))
    return thief, game.hero("Guard", stats={"DEX": 2, "WIS": 2}, training=("lockpicking",))


def test_picking_a_guards_pocket_is_dex_against_wis():
    game = Game()
    thief, guard = thief_and_guard(game)
    asked = game.ask(Challenge(Side(thief, stat="DEX"), Side(guard, stat="wis")))
    assert game.prompt.words == "Thief throws 3 dice to challenge Guard (DEX)."
    game.throw("kk!")
    assert (game.prompt.who, game.prompt.dice) == (guard, 2)
    game.throw("sk")
    outcome = game.outcome(asked)
    assert (outcome.result, outcome.verdict) == ("win", "Thief wins by 1")
    assert outcome.working == ("2 ☠️ − 1 🔰 = 1",)


def test_a_chase_is_dex_against_dex_then_dex_plus_one_once_coins_are_scattered():
    game = Game()
    thief, guard = thief_and_guard(game)
    chase = Challenge(Side(guard, stat="DEX"), Side(thief, stat="DEX"))
    assert game.play(chase, "kk", "skk").verdict == "Guard wins by 1"
    coins = Challenge(Side(guard, stat="DEX"), Side(thief, stat="DEX", modifier=1))
    assert game.play(coins, "kk", "skks").verdict == "Thief wins the tie"


@pytest.mark.parametrize(("dice", "result"), [("kss", "success"), ("ss!", "failure")])
def test_a_pit_needs_one_skull(dice, result):
    assert Game().play(Test(Side(dice=3), 1), dice).result == result


@pytest.mark.parametrize(("dice", "result"), [("kkk", "success"), ("kk!", "failure")])
def test_a_door_needs_three_skulls(dice, result):
    assert Game().play(Test(Side(dice=3), 3), dice).result == result


@pytest.mark.parametrize(("dice", "result"), [("ssk", "success"), ("skk", "failure")])
def test_falling_rocks_need_two_shields(dice, result):
    assert Game().play(Save(Side(dice=3), 2), dice).result == result


def test_no_dice_score_nothing_and_need_no_throw():
    game = Game()
    assert game.play(Test(Side(dice=1, modifier=-3), 1)).result == "failure"
    assert game.play(Challenge(Side(dice=1), Side(dice=0)), "k").result == "win"


def test_arm_wrestling_is_drawn_on_a_tie_and_thrown_again():
    game = Game()
    assert game.play(Contest(Side(dice=2), Side(dice=2)), "ks", "k!").result == "draw"
    again = game.do(Repeat(game.results[0].request_id))
    game.throw("ss")
    game.throw("kk")
    assert game.outcome(again).verdict == "Second side wins by 2"


def test_training_scores_specials_only_for_the_kinds_on_the_sheet():
    game = Game()
    thief, guard = thief_and_guard(game)
    sides = Side(thief, stat="DEX"), Side(guard, stat="WIS")
    assert game.play(Challenge(*sides, "running"), "k!!", "s!").amount == 0
    outcome = game.play(Challenge(*sides, "lockpicking"), "k!!", "s!")
    assert outcome.working == ("(1 ☠️ + 2 ❗) − (1 🔰 + 1 ❗) = 1",)


def test_a_stat_that_the_sheet_lacks_is_refused_rather_than_taken_as_none():
    game = Game()
    with pytest.raises(RuleError, match="Thief has no CHA"):
        game.ask(Test(Side(thief_and_guard(game)[0], stat="CHA"), 1))


def fight(combat, attacker=None, **defender):
    game = Game(combat=combat)
    sword = Gear("Sword", {"attack": 2})
    hero = game.hero("Hero", stats={"attack": 1}, gear=(sword,), **attacker or {})
    orc = game.hero("Orc", stats={"Defense": 3}, **defender)
    return game, orc, Attack(Side(hero), Side(orc))


def test_heroscape_is_the_default_and_wounds_go_on_the_sheet():
    assert Game().table.settings.combat == "heroscape"
    game, orc, attack = fight("heroscape", body=3, monster=True)
    assert game.play(attack, "kkk", "sk!").working == ("3 ☠️ − 1 🔰 = 2 wounds",)
    assert game.sheet(orc).body_left == 1
    assert game.play(attack, "kkk", "kkk").notes == ("Orc is out of the fight.",)
    assert game.sheet(orc).wounds == 3


@pytest.mark.parametrize(
    ("attacker", "defender", "wounds"),
    [("none", "none", 1), ("hit", "none", 2), ("none", "block", 0), ("block", "hit", 1)],
)
def test_heroscape_specials_can_hit_or_block(attacker, defender, wounds):
    game, _, attack = fight("heroscape", {"special": attacker}, special=defender)
    assert game.play(attack, "kk!", "s!k").amount == wounds


def test_heroscape_specials_are_reported_with_the_sheets_text():
    game, _, attack = fight("heroscape", special="text", special_text="It bites back.")
    notes = game.play(attack, "kk!", "!!k").notes
    assert notes == ("Hero threw 1 ❗.", "Orc threw 2 ❗: It bites back.")


@pytest.mark.parametrize(("monster", "lost"), [(False, "1 body point"), (True, "2 body points")])
def test_in_heroquest_heroes_block_with_shields_and_monsters_with_specials(monster, lost):
    game, _, attack = fight("heroquest", monster=monster)
    assert game.play(attack, "kkk", "ss!").verdict == f"Orc loses {lost}"


def test_in_funkoverse_specials_are_three_and_hits_knock_down_then_out():
    game, orc, attack = fight("funkoverse")
    assert game.play(attack, "kkk", "!kk").result == "miss"
    postures = []
    for _ in range(2):
        game.play(attack, "!!k", "sss")
        postures.append(game.sheet(orc).posture)
    assert postures == ["knocked down", "knocked out"]
    assert game.sheet(orc).wounds == 0


@pytest.mark.parametrize(
    ("dice", "trapped", "one_unit", "fate", "left"),
    [
        ("kkkk", False, False, "is unharmed", 3),
        ("!skk", False, False, "loses 1 unit and retreats 1 unit", 2),
        ("!!ss", False, False, "loses 2 units and retreats 1 unit", 1),
        ("!!!!", False, False, "loses 3 units", 0),
        ("!ssk", True, False, "loses 3 units", 0),
        ("!ssk", True, True, "loses 2 units", 1),
    ],
)
def test_cthulhu_wars_kills_come_before_pains(dice, trapped, one_unit, fate, left):
    game = Game(combat="cthulhu-wars", one_trapped_unit=one_unit)
    cult = game.hero("Cult", stats={"attack": 2}, units=3)
    battle = Attack(Side(name="Deep", dice=4, units=1), Side(cult, trapped=trapped))
    assert game.play(battle, dice, "!s").verdict == f"Cult {fate}; Deep loses 1 unit"
    assert game.sheet(cult).units == left


def test_under_cthulhu_wars_a_typed_six_kills():
    battle = Attack(Side(dice=3, units=1), Side(dice=0, units=5))
    outcome = Game(combat="cthulhu-wars").play(battle, "146")
    assert outcome.verdict.startswith("Defender loses 1 unit and retreats 1 unit")
