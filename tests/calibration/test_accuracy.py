"""The shipped models on real photos that they were never trained on."""

import pytest

from calibration.labels import read_labels
from calibration.scoring import Score, score_photo
from models import BUILT_IN_SETS
from vision import Reader


@pytest.mark.parametrize(
    ("folder", "dice", "photos", "least_right"),
    [
        ("shadows", "d6", slice(None), 0.95),
        ("heroquest-refaced", "heroquest", slice(None), 0.95),
        ("heroquest-refaced", "auto", slice(None), 0.95),
        ("byler", "d6", slice(4, None, 5), 0.95),
        ("penlington", "d6", slice(4, None, 5), 0.8),
    ],
)
def test_accuracy_does_not_fall(shared, folder, dice, photos, least_right):
    reader = Reader(BUILT_IN_SETS[dice])
    labelled = read_labels(shared / "photos" / folder / "labels.jsonl")[photos]

    figures = Score(tuple(score_photo(reader, photo) for photo in labelled)).as_json()

    assert figures["dice_right"] >= least_right
