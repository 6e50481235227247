import pytest

from rules import Die, RuleError
from rules.table import (
    Adjust,
    BuyDie,
    BuySkill,
    Cancel,
    ChangeSettings,
    Check,
    Correct,
    Initiative,
    Opposed,
    SpendXp,
    StonesSide,
    Strike,
    Throw,
)
from tests.support.playing import Game


@pytest.mark.parametrize(
    ("dice", "result"), [("YYYX", "success"), ("YYXZ", "partial"), ("YXXZ", "failure")]
)
def test_a_check_must_beat_its_difficulty(dice, result):
    assert Game().play(Check(StonesSide(dice="bffj", ability="Y"), 2), dice).result == result


def test_an_opposed_tie_is_partial():
    sides = StonesSide(dice="AB"), StonesSide(dice="CD", ability="Z")
    assert Game().play(Opposed(*sides), "XY", "ZX").result == "partial"


def test_abilities_go_by_the_tables_names():
    game = Game(abilities=["Body", "Mind", "Soul"])
    asked = game.ask(Check(StonesSide(dice="AB", ability="mind"), 1))
    throw = game.do(Throw((Die("MIND"), Die(mark="y")), "photo"))
    assert game.outcome(asked).working[0] == "Player: 2 Mind"
    assert game.evening.throw(throw).words == "2 Mind"
    with pytest.raises(RuleError, match="cannot be called 'X'"):
        game.do(ChangeSettings({"abilities": ["Body", "X", "Soul"]}))


def climber(game, rank, **fields):
    who = game.stones("Ana", skills={"Climb": rank}, **fields)
    return who, Check(StonesSide(who, ability="Y", skill="climb"), 3)


def test_a_skill_adds_its_rank_by_default():
    game = Game()
    assert game.play(climber(game, 2)[1], "YYXZ").working[0] == "Ana: 2 Agility + 2 skill = 4"


def test_a_reroll_skill_adds_new_successes_and_loses_no_old_one():
    game = Game(skills="reroll")
    asked = game.ask(climber(game, 2)[1])
    game.throw("YYYX")
    assert game.prompt.words == "Ana throws 2 dice again for climb (best: BF)."
    game.throw("YZ")
    assert game.outcome(asked).working[0] == "Ana: 3 Agility + 1 thrown again = 4"


def test_a_reroll_skill_throws_at_most_all_the_dice():
    game = Game(skills="reroll")
    assert game.play(climber(game, 9)[1], "XXXX", "YYYY").amount == 1


def duel(game, weapon=4, **defender):
    a = game.stones("Ana", weapon=weapon, skills={"sword": 2}, xp=1)
    b = game.stones("Bor", **defender)
    return b, Strike(StonesSide(a, ability="Y", skill="sword"), StonesSide(b, ability="Y"))


def test_damage_is_6_plus_4_less_3_less_5():
    game = Game()
    bor, strike = duel(game, armour=5)
    outcome = game.play(strike, "YYYY", "YYYX")
    assert outcome.working[-1] == "6 + 4 weapon − 3 − 5 armour = 2 damage"
    assert game.sheet(bor).status(game.table.settings) == "9 of 11 hit points"


def test_the_attacker_wins_a_tie_and_a_fist_may_do_nothing():
    game = Game()
    _, strike = duel(game, weapon=0)
    assert game.play(strike, "XXXX", "YYXX").verdict == "Ana hits Bor for no damage"
    assert game.play(strike, "XXXX", "YYYX").result == "miss"


def test_a_shield_adds_one_to_the_defence_skill_and_one_to_armour():
    game = Game()
    outcome = game.play(duel(game, shield=True)[1], "YYXX", "YXXX")
    assert outcome.working[-1] == "4 + 4 weapon − 2 − 1 armour = 5 damage"


def test_a_blow_needs_no_sheets():
    strike = Strike(StonesSide(dice="AA", weapon=4), StonesSide(dice="A", armour=2))
    assert Game().play(strike, "XX", "X").verdict == "Attacker hits Defender for 3 damage"


def test_initiative_by_rank_needs_no_dice():
    game = Game()
    who = game.stones("Slow", "AAAA"), game.stones("Ana"), game.stones("Bor")
    assert game.play(Initiative(who)).verdict == "Ana with Bor, then Slow"


def test_initiative_by_a_throw():
    game = Game(initiative="throw")
    who = game.stones("Ana"), game.stones("Slow", "AAAA")
    assert game.play(Initiative(who), "YXXX", "YYXX").verdict == "Slow, then Ana"


def test_hit_points_follow_the_strength_like_ability_unless_the_sheet_says():
    game = Game(strength="Z")
    sheets = [game.sheet(game.stones("A")), game.sheet(game.stones("B", hit_points=30))]
    assert [each.full_hit_points(game.table.settings) for each in sheets] == [9, 30]


def test_at_zero_a_character_is_unconscious_with_no_check():
    game = Game()
    bor = game.stones("Bor")
    game.do(Adjust(bor, "damage", 11))
    assert game.sheet(bor).status(game.table.settings).startswith("unconscious")
    assert game.prompt is None


def test_below_zero_a_strength_check_is_made_once_for_each_harm():
    game = Game()
    bor, strike = duel(game, hit_points=2)
    game.play(strike, "XXXX", "YYXX")
    assert game.prompt.title == "Bor needs 2 successes in Strength to live"
    game.throw("XXYZ")
    assert (game.results[0].outcome.verdict, game.prompt) == ("Bor survives", None)
    game.do(Adjust(bor, "damage", 1))
    game.throw("XXYZ")
    assert game.sheet(bor).dead


def test_death_at_a_negative_total():
    game = Game(death="total")
    bor = game.stones("Bor")
    game.do(Adjust(bor, "damage", 20))
    assert (game.sheet(bor).dead, game.prompt) == (False, None)
    game.do(Adjust(bor, "damage", 1))
    assert game.sheet(bor).dead


def test_correcting_a_blow_takes_back_the_death_that_followed():
    game = Game()
    bor, strike = duel(game, hit_points=2)
    game.ask(strike)
    game.throw("XXXX")
    parry = game.throw("YYXX")
    game.throw("ZZZZ")
    assert game.sheet(bor).dead
    game.do(Correct(parry, 2, "Agility"))
    assert (game.sheet(bor).dead, game.sheet(bor).damage) == (False, 0)


def test_xp_spent_after_the_verdict_throws_one_more_die():
    game = Game()
    ana, check = climber(game, 0, xp=2)
    asked = game.ask(check)
    game.throw("YYYX")
    game.do(SpendXp(asked, ana))
    assert (game.outcome(asked), game.prompt.letters) == (None, "B")
    game.throw("Y")
    assert (game.outcome(asked).result, game.sheet(ana).xp) == ("success", 1)
    assert len(game.results) == 1


def test_xp_is_spent_once_per_die_and_only_if_held():
    game = Game()
    ana, check = climber(game, 0, xp=5)
    first, second = game.ask(check), game.ask(check)
    for _ in range(4):
        game.do(SpendXp(first, ana))
    with pytest.raises(RuleError, match="already spent XP on every die"):
        game.do(SpendXp(first, ana))
    game.do(SpendXp(second, ana))
    with pytest.raises(RuleError, match="no XP to spend"):
        game.do(SpendXp(second, ana))
    game.do(Cancel(first))
    assert game.sheet(ana).xp == 5


def test_skills_cost_5_and_dice_16_then_25():
    game = Game()
    ana, _ = climber(game, 1, xp=55)
    for event in BuySkill(ana, "CLIMB"), BuySkill(ana, "Swim"), BuyDie(ana, "a"), BuyDie(ana, "C"):
        game.do(event)
    sheet = game.sheet(ana)
    assert (sheet.skills, sheet.dice, sheet.xp) == ({"Climb": 2, "Swim": 1}, "BFFJAC", 4)
    with pytest.raises(RuleError, match="Ana has 4 XP, and a rank of Swim costs 5"):
        game.do(BuySkill(ana, "Swim"))


def test_hero_dice_do_not_answer_a_stones_check():
    game = Game()
    assert game.play(climber(game, 0)[1], "kkkk") is None
    assert game.prompt.state == "unfit"


def test_a_death_check_that_a_secret_throw_brings_is_secret():
    game = Game()
    troll = game.stones("Troll", "J", hit_points=1)
    strike = game.ask(Strike(StonesSide(dice="J", weapon=7), StonesSide(troll)))
    game.throw("X", request=strike, secret=True)
    game.throw("Y")
    assert ([each.secret for each in game.table.queue], game.prompt) == ([True], None)
