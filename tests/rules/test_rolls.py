"""Dice notation: what it reads, what it refuses, and its odds against icepool's."""

import re
from fractions import Fraction
from itertools import product

import pytest
from icepool import d

from rules import RuleError
from rules.formulas import check_formula
from rules.notation import Lot
from rules.rolls import read_notation


@pytest.mark.parametrize(
    ("notation", "need", "chance"),
    [("2d20kh1+3", 15, "279/400"), ("3d6", 11, "1/2"), ("d8+d4-1", 10, "3/32")],
)
def test_known_values(notation, need, chance):
    assert read_notation(notation).odds(need, False).outcomes["success"] == Fraction(chance)
    assert read_notation(notation).odds(need - 1, True).outcomes["failure"] == Fraction(chance)


@pytest.mark.parametrize(
    ("notation", "oracle"),
    [
        ("4d6kh3", lambda: d(6).highest(4, 3)),
        ("5d8kl2 - 3d4kh2 + 1", lambda: d(8).lowest(5, 2) - d(4).highest(3, 2) + 1),
        ("-D4 + 2d%kl", lambda: d(100).lowest(2, 1) - d(4)),
        ("d6 + 2d6 − (d3 - 2)", lambda: 3 @ d(6) - d(3) + 2),
        ("12d10kh7", lambda: d(10).highest(12, 7)),
        ("3d2kh3", lambda: 3 @ d(2)),
    ],
)
def test_odds_agree_with_icepool(notation, oracle):
    die = oracle()
    expected = {total: Fraction(ways, die.denominator()) for total, ways in die.items()}
    assert read_notation(notation).odds(None, False).spread == expected


@pytest.mark.parametrize("written", ["3d4", "4d3kh2", "4d3kl3", "3d4>=3", "2d4>=1"])
def test_the_odds_of_a_lot_count_the_totals_that_its_throws_come_to(written):
    lot = Lot.of(written)
    totals = [lot.total(each) for each in product(range(1, lot.sides + 1), repeat=lot.count)]
    assert dict(lot.tally()) == {total: totals.count(total) for total in totals}


@pytest.mark.parametrize(
    ("notation", "told"),
    [
        *((bad, "is not a roll") for bad in ("", "7", "d", "2d", "d20+", "2d6*2", "d6+1.5")),
        *((bad, "is not a roll") for bad in ("[dice]d6", "d6+sum", "d20 d4", "2d6!", "d²")),
        ("d20>=15", "The number to reach goes apart"),
        ("d1", "2 to 100 sides"),
        ("d1000000", "2 to 100 sides"),
        ("0d6", "1 to 100 dice"),
        ("9" * 90 + "d6", "1 to 100 dice"),
        ("60d6+60d4", "1 to 100 dice in all"),
        ("21d100", "2100 sides in all, and the most is 2000"),
        ("2d20kh3", "keep 1 to 2"),
        ("2d20kl0", "keep 1 to 2"),
        ("d6+10000", "at most 9999"),
        ("d6+" * 40, "at most 100 characters"),
    ],
)
def test_bad_notation_is_refused_with_its_cause(notation, told):
    with pytest.raises(RuleError, match=re.escape(told)):
        read_notation(notation)


def test_an_effect_has_the_same_dice_as_a_roll():
    check_formula("2d20kh1 + [dice]d8 × 2 + 3d10>=8", ("dice",), dice=True)
    for formula, told in (("1d101", "2 to 100 sides"), ("21d8", "1 to 20 dice")):
        with pytest.raises(RuleError, match=told):
            check_formula(formula, (), dice=True)
