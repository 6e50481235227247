"""Figures worked out apart from this code."""

from fractions import Fraction

import pytest

from rules import combat, stones
from rules.board_games import BOARD_GAMES
from rules.challenges import challenge_odds, contest_odds, number_odds, shields, skulls
from rules.magic.backlash import backlash_odds


def hit_chance(name, attack, defence, monster=False):
    rules = BOARD_GAMES[name]
    attacker = combat.attack_scoring(rules).tally(attack)
    defender = combat.defence_scoring(rules, monster=monster).tally(defence)
    return combat.attack_odds(rules, attacker, defender).outcomes["hit"]


@pytest.mark.parametrize(("dice", "chance"), [(1, "1/3"), (2, "4/9"), (3, "55/108")])
def test_an_even_challenge(dice, chance):
    odds = challenge_odds(skulls().tally(dice), shields().tally(dice))
    assert odds.outcomes["win"] == Fraction(chance)


def test_a_contest_of_three_against_three_is_drawn_5_in_16():
    assert contest_odds(skulls().tally(3), skulls().tally(3)).outcomes["draw"] == Fraction(5, 16)


def test_three_dice_give_one_skull_7_in_8():
    assert number_odds(skulls().tally(3), 1).outcomes["success"] == Fraction(7, 8)


def test_three_dice_give_three_skulls_1_in_8():
    assert number_odds(skulls().tally(3), 3).outcomes["success"] == Fraction(1, 8)


def test_three_dice_give_two_shields_7_in_27():
    assert number_odds(shields().tally(3), 2).outcomes["success"] == Fraction(7, 27)


def test_heroquest_three_against_a_monsters_three():
    assert hit_chance("heroquest", 3, 3, monster=True) == Fraction(595, 864)


def test_funkoverse_three_against_three():
    assert hit_chance("funkoverse", 3, 3) == Fraction(23753, 46656)


def test_heroscape_two_against_four_as_published():
    assert f"{float(hit_chance('heroscape', 2, 4)):.2%}" == "24.69%"


def test_heroscape_four_against_five_as_published():
    assert f"{float(hit_chance('heroscape', 4, 5)):.1%}" == "46.3%"


@pytest.mark.parametrize(
    ("backlash", "pair_on_two", "pair_on_three", "three_alike"),
    [("matches", "7/18", "5/6", "1/6"), ("pips", "1/6", "4/9", "1/36")],
)
def test_pairs_and_three_alike(backlash, pair_on_two, pair_on_three, three_alike):
    two, three = (backlash_odds(backlash, dice).outcomes for dice in (2, 3))
    assert two["mishap"] == Fraction(pair_on_two)
    assert 1 - three["safe"] == Fraction(pair_on_three)
    assert three["doom"] == Fraction(three_alike)


@pytest.mark.parametrize(
    ("backlash", "mishap_or_worse", "doom"),
    [
        ("matches", [38.9, 83.3, 100], [0, 16.7, 44.0]),
        ("shields", [11.1, 25.9, 40.7], [0, 3.7, 11.1]),
        ("specials", [30.6, 42.1, 51.8], [2.8, 7.4, 13.2]),
        ("spell", [0, 0, 0], [0, 0, 0]),
        ("pips", [16.7, 44.4, 72.2], [0, 2.8, 9.7]),
    ],
)
def test_backlash_on_two_three_and_four_dice(backlash, mishap_or_worse, doom):
    odds = [backlash_odds(backlash, dice).outcomes for dice in (2, 3, 4)]
    assert [round(float(100 - 100 * each["safe"]), 1) for each in odds] == mishap_or_worse
    assert [round(float(100 * each["doom"]), 1) for each in odds] == doom


def test_bffj_has_ranks_7_12_and_5():
    assert [stones.rank("BFFJ", ability) for ability in "XYZ"] == [7, 12, 5]


def test_bffj_successes_in_y_out_of_1296():
    assert stones.successes("BFFJ", "Y") == {0: 72, 1: 324, 2: 504, 3: 324, 4: 72}


def test_the_sides_of_the_ten_stones():
    sides = {a: [stones.rank(letter, a) for letter in "ABCDEFGHIJ"] for a in "XYZ"}
    assert sides == {
        "X": [4, 1, 1, 3, 3, 2, 2, 1, 1, 2],
        "Y": [1, 4, 1, 2, 1, 3, 1, 3, 2, 2],
        "Z": [1, 1, 4, 1, 2, 1, 3, 2, 3, 2],
    }


def test_a_new_die_costs_16_then_25():
    assert [stones.die_cost("BFFJ"), stones.die_cost("BFFJA")] == [16, 25]
