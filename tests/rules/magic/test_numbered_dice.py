"""What goes by the numbers on the dice, against a count of every throw."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules import Die
from rules.faces import PIP_FACES
from rules.formulas import fill_in
from rules.magic.backlash import backlash_odds, backlash_of
from rules.magic.describing import as_spans
from rules.magic.spells import Form
from rules.magic.values import every_value, values_of


def shown(pips):
    return tuple(Die(PIP_FACES[str(pip)], str(pip)) for pip in pips)


def throws(dice, kept=()):
    return [(*kept, *each) for each in product(range(1, 7), repeat=dice)]


def judged(backlash, pips):
    matched = [pip for pip in pips if pips.count(pip) > 1]
    if not matched:
        return "safe", 0
    if backlash == "feedback":
        return "mishap", sum(matched)
    if any(pips.count(pip) > 2 for pip in pips):
        return "doom", 0
    return "mishap", max(matched) if backlash == "match-picks" else 0


@pytest.mark.parametrize(("pips", "damage"), [((3, 3), 6), ((4, 1, 4, 4), 12), ((2, 5, 5, 2), 14)])
def test_feedback_is_the_total_of_the_dice_that_match(pips, damage):
    assert backlash_of("feedback", shown(pips)) == ("mishap", damage)


@pytest.mark.parametrize("backlash", ["pips", "feedback", "match-picks"])
@pytest.mark.parametrize(("dice", "kept"), [(0, ()), (1, ()), (4, ()), (5, ()), (3, (6, 2, 2))])
def test_backlash_odds_are_those_of_every_throw(backlash, dice, kept):
    found = [judged(backlash, pips) for pips in throws(dice, kept)]
    assert found == [backlash_of(backlash, shown(pips)) for pips in throws(dice, kept)]
    odds = backlash_odds(backlash, dice, shown(kept))
    results, numbers = (Counter(each) for each in zip(*found, strict=True))
    assert odds.outcomes == {k: Fraction(results[k], 6**dice) for k in ("safe", "mishap", "doom")}
    if backlash != "pips":
        assert odds.spread == {n: Fraction(ways, 6**dice) for n, ways in numbers.items()}


@pytest.mark.parametrize(("dice", "kept"), [(1, ()), (4, ()), (2, (3,)), (0, (2, 5))])
@pytest.mark.parametrize("pips", [True, False])
def test_highest_and_lowest_have_the_odds_of_every_throw(dice, kept, pips):
    worth = {n: n for n in range(1, 7)} if pips else {1: 1, 2: 2, 3: 2, 4: 5, 5: 5, 6: 5}
    worths = [[worth[pip] for pip in each] for each in throws(dice, kept)]
    held = shown(kept) if pips else [Die(die.face) for die in shown(kept)]
    found = Counter()
    for values, ways in every_value(("highest", "lowest"), dice, held, pips):
        found[values["highest"], values["lowest"]] += ways
    assert found == Counter((max(each), min(each)) for each in worths)


def test_max_and_min_are_other_names_and_have_spans():
    assert fill_in("[max] [MIN] {[highest]-[lowest]}", values_of(shown((2, 6, 3)))) == "6 2 4"
    assert [as_spans(1, 4, pips)("[max]×10") for pips in (True, False)] == ["10–60", "10–50"]


def test_damage_with_dice_of_its_own_has_the_odds_of_every_throw():
    expected = Counter(max(a, b) + c + d for a, b, c, d in throws(4))
    assert Form("damage", amount="[highest] + [dice]d6").damage_tally(2) == expected
    assert Form("damage", amount="2d6>=5").damage_tally(1) == {0: 96, 1: 96, 2: 24}


def test_a_unit_agrees_with_its_number():
    text = "Blind for [dice] rounds and {[dice] + 10} hours, for 1 rounds of [dice] turnstiles."
    said = "Blind for 1 round and 11 hours, for 1 rounds of 1 turnstiles."
    assert fill_in(text, {"dice": 1}) == said
