from dataclasses import replace

import pytest

from rules.conditions import ConditionTerms
from rules.table import (
    Attack,
    Check,
    Evening,
    HeroSheet,
    Rest,
    Settings,
    Side,
    StonesSheet,
    StonesSide,
    Table,
    Test,
    preview,
)
from rules.table.engine.conditions import turn_begun, turn_closed, with_condition

ADA = HeroSheet("Ada", 1, stats={"attack": 3, "defence": 2, "DEX": 2}, body=6, wounds=3)


def test_a_condition_ends_at_the_close_of_the_nth_turn_after_it_began():
    sheet = turn_closed(with_condition(turn_begun(ADA), "blind", ConditionTerms(rounds=2)))
    left = []
    for _ in range(2):
        left.append(sheet.condition_terms["blind"].length)
        sheet = turn_closed(turn_begun(sheet))
    assert left == ["2 rounds", "1 round"]
    assert sheet == ADA


def test_a_rest_ends_only_conditions_that_have_a_length():
    sheet = with_condition(ADA, "glowing", ConditionTerms(until_rest=True))
    sheet = with_condition(sheet, "blind", ConditionTerms(rounds=3))
    sheet = with_condition(sheet, "cursed", ConditionTerms(every_throw=-1))
    assert Evening(Table(sheets=(sheet,))).apply(Rest()).table.sheet(1).conditions == ("cursed",)


def test_conditions_change_the_dice_of_named_stats_and_of_every_throw():
    sheet = with_condition(ADA, "blessed", ConditionTerms(dice={"Attack": 2}))
    table = Table(sheets=(with_condition(sheet, "dazed", ConditionTerms(every_throw=-1)),))
    attack = preview(table, Attack(Side(1), Side(dice=1)))
    assert attack.words == "Ada throws 4 dice to attack Defender (attack+1: blessed +2, dazed −1)."
    assert preview(table, Test(Side(1, stat="DEX"), 1)).dice == 1
    assert preview(table, Test(Side(1, dice=3), 1)).dice == 3


@pytest.mark.parametrize(("change", "letters"), [(-1, "BFF"), (1, "BFFJB"), (0, "BFFJ")])
def test_a_stones_condition_drops_the_worst_die_or_repeats_the_best(change, letters):
    terms = ConditionTerms(dice={"Agility": change})
    table = Table(sheets=(with_condition(StonesSheet("Mira", 1, dice="BFFJ"), "odd", terms),))
    assert preview(table, Check(StonesSide(1, ability="Y"), 1)).letters == letters


def test_healing_stands_up_someone_knocked_out_under_other_rules():
    out = replace(ADA, hits=2)
    assert out.healed(1, Settings(combat="heroquest")).vitals == (4, 2, 1)
    assert out.healed(5, Settings(combat="funkoverse")).posture == "knocked down"
