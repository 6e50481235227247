import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given

from calibration.dice.files import read_set, set_from_bytes, set_to_bytes
from calibration.dice.sets import MOST_CORRECTIONS, Correction
from calibration.stored import CalibrationError, picture_to_text
from tests.support.damage import damaged

SAMPLE = Path(__file__).parents[1] / "samples" / "dice-set-1.json"
CONTENT = json.loads(SAMPLE.read_text(encoding="utf-8"))
MOON, STAR = CONTENT["marks"]


def example_counts(dice):
    return [len(mark.examples) for mark in dice.dice_set.marks]


def test_version_1_is_read_and_survives_saving():
    dice = read_set(SAMPLE)
    assert dice.name == "Dés du ciel"
    assert [(m.name, m.face, m.sides) for m in dice.marks] == [
        ("moon", "skull", 4),
        ("star", "shield", 2),
    ]
    assert example_counts(dice) == [1, 2]
    again = set_from_bytes(set_to_bytes(dice), "again")
    assert again == dice
    assert np.array_equal(again.corrections[0].example, dice.corrections[0].example)


def test_version_2_has_built_in_marks_and_only_such_a_set_is_saved_as_it():
    dice = read_set(SAMPLE.with_name("dice-set-2.json"))
    assert [mark.name for mark in dice.built_in_marks] == [*"23456"]
    assert [mark.name for mark in dice.taught_marks] == ["moon"]
    assert set_from_bytes(set_to_bytes(dice), "again") == dice
    assert [json.loads(set_to_bytes(d))["version"] for d in (dice, read_set(SAMPLE))] == [2, 1]


def test_a_correction_is_replaced_taken_back_and_at_last_forgotten():
    dice = read_set(SAMPLE)
    key, example = dice.corrections[0].key, dice.corrections[0].example
    assert example_counts(dice.corrected(Correction(key, "moon", example))) == [2, 1]
    assert example_counts(dice.without(key)) == [1, 1]
    for number in range(MOST_CORRECTIONS):
        dice = dice.corrected(Correction(str(number), "moon", example))
    assert example_counts(dice) == [1 + MOST_CORRECTIONS, 1]


@pytest.mark.parametrize(
    ("marks", "cause"),
    [
        ([MOON], "Only one mark"),
        ([MOON, MOON], "same name"),
        ([MOON, STAR | {"name": "sun"}], "correction names 'star'"),
        ([MOON, STAR | {"name": " "}], "name is empty"),
        ([MOON, STAR | {"name": "\x1b[2J"}], "unprintable"),
        ([MOON, STAR | {"sides": 0}], r"marks\.1\.sides"),
        ([MOON, STAR | {"examples": []}], "no example of 'star'"),
        ([MOON, STAR | {"examples": [STAR["examples"][0][:-60]]}], "cut short"),
        ([MOON, STAR | {"examples": [picture_to_text(np.zeros((32, 32), "u1"))]}], "72 pixels"),
        ([MOON, STAR | {"examples": [picture_to_text(np.zeros((999, 32), "u1"))]}], "over 256"),
        ([MOON | {"name": str(number)} for number in range(31)], "a set holds 30"),
    ],
)
def test_a_bad_set_is_refused_by_name(marks, cause):
    with pytest.raises(CalibrationError, match=f"^mine.json.*{cause}"):
        set_from_bytes(json.dumps(CONTENT | {"marks": marks}).encode(), "mine.json")


@given(damaged(CONTENT))
def test_any_value_anywhere_is_read_or_refused(content):
    try:
        assert set_to_bytes(set_from_bytes(json.dumps(content).encode(), "mine.json"))
    except CalibrationError as error:
        assert str(error).startswith("mine.json")
