import random

import pytest

from calibration.evaluate.fairness import Finding, _lowest_chance, judge_fairness
from models import BUILT_IN_SETS, DiceSet, Mark

AUTO, D6 = BUILT_IN_SETS["auto"], BUILT_IN_SETS["d6"]
SYMBOLS = ["skull", "skull", "burst", "shield", "shield", "bang"]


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


@pytest.mark.parametrize("dice_set", [AUTO, D6])
@pytest.mark.parametrize("fixes", [[], [("", "skull")]])
def test_pips_are_judged_by_number_though_their_faces_come_out_even(dice_set, fixes):
    fairness = judge_fairness(dice_set, pips("123666" * 75) + fixes)
    assert (fairness.verdict, fairness.dice) == (Finding.BIASED, 450 + len(fixes))
    assert "4 too seldom, 5 too seldom, 6 too often" in fairness.words


def test_auto_judges_symbol_dice_and_pip_dice_each_by_their_own_odds():
    symbols = [(mark, AUTO.face_of(mark)) for mark in SYMBOLS]
    fairness = judge_fairness(AUTO, symbols * 100 + pips("123456" * 50))
    assert fairness.verdict == Finding.NO_BIAS_SEEN
    assert [(each.name, each.count) for each in fairness.shares[:4]] == [
        ("skull", 300),
        ("shield", 200),
        ("special", 100),
        ("1", 50),
    ]


def test_a_few_strays_of_another_kind_are_no_sample():
    fairness = judge_fairness(AUTO, pips("123456" * 100) + [("blank", "special")] * 12)
    assert (fairness.verdict, fairness.left_out) == (Finding.NO_BIAS_SEEN, 12)


@pytest.mark.parametrize("one", [("", ""), ("", "special")])
def test_a_mark_that_is_never_read_surely_is_not_called_rare(one):
    fairness = judge_fairness(D6, [*pips("23456"), one] * 200)
    assert (fairness.verdict, fairness.unclear) == (Finding.TOO_FEW, 200)
    assert "marks of 200 are not known" in fairness.words


def test_a_face_means_the_marks_that_the_table_counts_as_it():
    as_cthulhu_wars = [(mark, BUILT_IN_SETS["cthulhu-d6"].face_of(mark)) for mark in "123456"]
    fixed = [*as_cthulhu_wars[:5], ("", "special")]
    assert judge_fairness(D6, as_cthulhu_wars * 100).verdict == Finding.NO_BIAS_SEEN
    assert judge_fairness(D6, as_cthulhu_wars + fixed * 100).verdict != Finding.BIASED


def test_readings_of_other_symbol_dice_accuse_nobody():
    heroquest = [(m.name, m.face) for m in BUILT_IN_SETS["heroquest"].marks for _ in range(m.sides)]
    assert judge_fairness(BUILT_IN_SETS["heroscape"], heroquest * 70).verdict == Finding.TOO_FEW


def test_dice_of_another_set_are_left_out_and_counted():
    fairness = judge_fairness(D6, [("skull", "skull"), *pips("12")])
    assert (fairness.dice, fairness.left_out) == (2, 1)


def test_a_set_with_no_sides_has_shares_but_no_verdict():
    fairness = judge_fairness(DiceSet("s", (Mark("X", "X"), Mark("Y", "Y"))), [("X", "X")] * 500)
    assert fairness.verdict == Finding.NO_ODDS
    assert fairness.shares[0].low > 0.98
