import pytest

from rules.table import Adjust, Correct, EditSheet, StonesSide, Strike, prompts
from tests.support.playing import Game


@pytest.fixture
def game():
    game = Game(game="stones")
    game.mira = game.stones("Mira", "A", hit_points=11, damage=10)
    return game


def checks(game):
    return [each.title for each in prompts(game.table)]


def test_four_taps_down_from_one_hit_point_bring_one_check_that_needs_three(game):
    for _ in range(4):
        game.do(Adjust(game.mira, "damage", 1))
    assert checks(game) == ["Mira needs 3 successes in Strength to live"]


def test_the_check_follows_the_hit_points_and_goes_at_zero(game):
    game.do(Adjust(game.mira, "damage", 4))
    game.do(Adjust(game.mira, "damage", -1))
    assert checks(game) == ["Mira needs 2 successes in Strength to live"]
    game.do(EditSheet(game.mira, {"hit_points": 13}))
    assert checks(game) == []


def test_correcting_an_old_throw_after_healing_brings_the_check_that_was_due(game):
    game.ask(Strike(StonesSide(dice="AA"), StonesSide(game.mira)))
    blow = game.throw("XY")
    game.throw("Y")
    game.do(Adjust(game.mira, "damage", -6))
    game.do(Correct(blow, 1, "X"))
    assert checks(game) == ["Mira needs 1 success in Strength to live"]
    game.throw("X")
    assert (checks(game), game.sheet(game.mira).damage, game.flags) == ([], 6, [])


def test_extra_weapon_rank_and_armour_add_to_the_values_in_force(game):
    troll = game.stones("Troll", "A", weapon=1, weapons={"Club": 5}, wields="Club")
    game.do(EditSheet(game.mira, {"armour": 2, "damage": 0}))
    strike = Strike(StonesSide(troll, modifier=1), StonesSide(game.mira, modifier=1))
    assert game.play(strike, "X", "Y").working[-1] == "1 + 6 weapon − 0 − 3 armour = 4 damage"
