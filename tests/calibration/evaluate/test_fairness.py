import random

import pytest

from calibration.evaluate.fairness import Finding, _lowest_chance, judge_fairness
from models import BUILT_IN_SETS, DiceSet, Mark

D6 = BUILT_IN_SETS["d6"]


def pips(marks):
    return [(mark, D6.face_of(mark)) for mark in marks]


@pytest.mark.parametrize(
    ("hits", "total", "bound"),
    [(1, 10, 0.0025), (5, 10, 0.1871), (10, 10, 0.6915), (500, 1000, 0.4685)],
)
def test_bounds_are_the_tabled_exact_ones(hits, total, bound):
    assert _lowest_chance(hits, total, 0.025) == pytest.approx(bound, abs=1e-4)


@pytest.mark.parametrize("marks", ["", "6", "6661", "123456" * 10])
def test_a_few_throws_prove_nothing(marks):
    fairness = judge_fairness(D6, pips(marks))
    assert fairness.verdict == Finding.TOO_FEW
    assert fairness.words.startswith("Too few throws to tell")


def test_even_throws_say_how_much_could_still_hide():
    fairness = judge_fairness(D6, pips("123456" * 100))
    assert fairness.verdict == Finding.NO_BIAS_SEEN
    assert "up to 5 percentage points" in fairness.words


def test_a_loaded_die_is_named():
    fairness = judge_fairness(D6, pips("1234566" * 100))
    assert fairness.verdict == Finding.BIASED
    assert "6 too often" in fairness.words


def test_fair_dice_are_seldom_accused():
    rng = random.Random(1)
    evenings = [judge_fairness(D6, pips(rng.choices("123456", k=300))) for _ in range(100)]
    assert sum(each.verdict == Finding.BIASED for each in evenings) <= 3


def test_mixed_dice_and_dice_with_no_mark_are_compared_by_face():
    for dice_set, dice in [(BUILT_IN_SETS["auto"], ("burst", "skull")), (D6, ("", "skull"))]:
        shares = judge_fairness(dice_set, [dice, *pips("4")]).shares
        assert {(share.name, share.count, round(share.expected * 6)) for share in shares} == {
            ("skull", 2, 3),
            ("shield", 0, 2),
            ("special", 0, 1),
        }


def test_dice_of_another_set_are_left_out_and_counted():
    fairness = judge_fairness(D6, [("skull", "skull"), *pips("12")])
    assert (fairness.dice, fairness.left_out) == (2, 1)


def test_a_set_with_no_sides_has_shares_but_no_verdict():
    fairness = judge_fairness(DiceSet("s", (Mark("X", "X"), Mark("Y", "Y"))), [("X", "X")] * 500)
    assert fairness.verdict == Finding.NO_ODDS
    assert fairness.shares[0].low > 0.98
