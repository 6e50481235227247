from pathlib import Path

from calibration.evaluate.labels import Label, LabelledPhoto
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
