import json
from collections import Counter

import pytest
from click.testing import CliRunner

from device.cli.roll import roll


def rolled(*arguments):
    return json.loads(CliRunner().invoke(roll, [*arguments, "--json"]).stdout)


def test_a_seed_repeats_the_throw_and_no_seed_does_not():
    assert rolled("40", "--seed", "1") == rolled("40", "--seed", "1")
    assert rolled("40") != rolled("40")


@pytest.mark.parametrize(
    ("dice", "sides"),
    [("100", {"skull": 3, "shield": 2, "special": 1}), ("b" * 100, {"X": 1, "Y": 4, "Z": 1})],
    ids=["hero dice", "stones"],
)
def test_faces_come_up_as_often_as_they_have_sides(dice, sides):
    seen = sum((Counter(rolled(dice, "--seed", str(n))["counts"]) for n in range(60)), Counter())
    assert {face: round(n / 1000) for face, n in seen.items()} == sides


def test_pips_are_shown_with_their_sum():
    dice, total = CliRunner().invoke(roll, ["4", "--pips"]).stdout.splitlines()
    assert total.endswith(f", sum {sum(map(int, dice.split()))}")


def test_a_roll_lists_its_dropped_dice_and_a_d100_as_two():
    found = rolled("2d20kh1+3", "--seed", "1")
    kept, dropped = sorted(found["dice"], key=len)
    assert (kept["shape"], dropped["shape"], dropped["dropped"]) == ("d20", "d20", True)
    assert found["total"] == int(kept["mark"]) + 3 >= int(dropped["mark"]) + 3
    tens, ones = (found := rolled("d100", "--seed", "1"))["dice"]
    assert found["total"] == (int(tens["mark"]) + int(ones["mark"]) % 10 or 100)


@pytest.mark.parametrize("dice", ["0", "-2", "101", "3d6!", "1000d6", "d101", "BFK", ""])
def test_dice_that_do_not_exist_are_refused(dice):
    result = CliRunner().invoke(roll, [dice])
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Invalid value for DICE" in result.stderr
