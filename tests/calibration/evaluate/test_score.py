from pathlib import Path

import pytest

from calibration.evaluate.labels import Label, LabelledPhoto, MarkLabel
from calibration.evaluate.score import PhotoScore, Score, paired
from vision import Die, Doubt, Reading


def label(x, mark):
    return Label(x=x, y=0, size=50, mark=mark)


def die(x, mark, doubt=None):
    return Die(x, 0, 50, mark, "skull", 1, doubt)


def photo(labels, dice):
    return PhotoScore(LabelledPhoto(Path("a.jpg"), labels, 1), paired(labels, Reading(dice)))


def test_the_nearest_pair_is_made_first():
    pairs = paired([label(0, "1"), label(40, "2")], Reading((die(25, "2"), die(69, "1"))))

    assert [(p.label and p.label.x, p.die and p.die.x) for p in pairs] == [
        (0, None),
        (40, 25),
        (None, 69),
    ]


def test_a_die_pairs_within_six_tenths_of_the_labels_size():
    assert photo([label(0, "1")], [die(30, "1")]).exact
    assert not photo([label(0, "1")], [die(31, "1")]).exact


def test_misses_and_phantoms_both_count_against_the_score():
    score = Score(
        (
            photo([label(0, "1")], [die(0, "1")]),
            photo([label(0, "1"), label(99, "2")], [die(0, "1")]),
            photo([label(0, "1")], [die(0, "1"), die(99, "2", Doubt.MAYBE_NOT_A_DIE)]),
            photo([label(0, "1")], [die(0, "6")]),
        )
    )

    assert score.as_json() == {
        "photos": 4,
        "dice": 5,
        "right": 3,
        "wrong": 1,
        "missed": 1,
        "phantoms": 1,
        "dice_right": 0.5,
        "exact": 0.25,
        "asked": 0.25,
        "silently_wrong": 0.5,
    }


@pytest.mark.parametrize(
    ("read", "counts"),
    [("311", (3, 0, 0, 0)), ("133", (2, 1, 0, 0)), ("13", (2, 0, 1, 0)), ("1113", (3, 0, 0, 1))],
)
def test_marks_with_no_places_are_judged_as_a_multiset(read, counts):
    reading = Reading(tuple(die(99 * at, mark) for at, mark in enumerate(read)))
    pairs = paired([], reading, [MarkLabel(mark=mark) for mark in "113"])
    figures = Score((PhotoScore(LabelledPhoto(Path("a.jpg"), (), 1), pairs),)).as_json()

    assert tuple(figures[name] for name in ("right", "wrong", "missed", "phantoms")) == counts


def test_a_label_with_a_place_has_first_claim_on_its_die():
    pairs = paired([label(0, "1")], Reading((die(0, "2"), die(99, "1"))), [MarkLabel(mark="2")])

    assert [(pair.label.mark, pair.die.mark) for pair in pairs] == [("1", "2"), ("2", "1")]
