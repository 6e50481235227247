"""The shipped models on real photos that they were never trained on."""

import pytest

from calibration.evaluate.labels import read_labels
from calibration.evaluate.score import Score, score_photo
from models import BUILT_IN_SETS
from tests.support.bare_surfaces import bare_parts
from tests.support.hardships import READABLE, score_under
from vision import Reader


@pytest.mark.parametrize(
    ("folder", "dice", "photos", "least_right", "most_asked", "most_silently_wrong"),
    [
        ("shadows", "d6", slice(None), 0.995, 0.04, 0),
        ("heroquest-refaced", "heroquest", slice(None), 0.995, 0.04, 0),
        ("heroquest-refaced", "auto", slice(None), 0.995, 0.04, 0),
        # These two have slips in their labels, which docs/figures.md lists.
        ("byler", "d6", slice(4, None, 5), 0.985, 0.14, 0.06),
        ("penlington", "d6", slice(4, None, 5), 0.99, 0.06, 0),
    ],
)
def test_accuracy_does_not_fall(
    shared, folder, dice, photos, least_right, most_asked, most_silently_wrong
):
    reader = Reader(BUILT_IN_SETS[dice])
    labelled = read_labels(shared / "photos" / folder / "labels.jsonl")[photos]

    figures = Score(tuple(score_photo(reader, photo) for photo in labelled)).as_json()

    assert figures["dice_right"] >= least_right
    assert figures["asked"] <= most_asked
    assert figures["silently_wrong"] <= most_silently_wrong


def test_real_surfaces_with_no_dice_on_them_hold_no_die(shared):
    labelled = read_labels(shared / "photos/shadows/labels.jsonl")
    surfaces = [part for photo in labelled for part in bare_parts(photo)]

    found = [die for surface in surfaces for die in Reader().read(surface).dice]

    assert len(surfaces) > 70
    assert found == []


@pytest.mark.parametrize("hardship", READABLE)
def test_real_photos_made_worse_are_still_read(shared, hardship):
    labelled = read_labels(shared / "photos/shadows/labels.jsonl")[::6]

    figures = score_under(hardship, Reader(BUILT_IN_SETS["d6"]), labelled).as_json()

    assert figures["missed"] + figures["wrong"] <= 1
    assert figures["phantoms"] <= 2
