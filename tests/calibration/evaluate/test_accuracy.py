"""The shipped models on real photos that they were never trained on."""

import pytest

from calibration.evaluate.labels import read_labels
from calibration.evaluate.score import Score, score_photo
from models import BUILT_IN_SETS
from tests.support.bare_surfaces import bare_parts
from tests.support.baseline import BASELINE, counts_of, shortfalls
from tests.support.hardships import READABLE, coloured_light, score_under
from tests.support.label_slips import mended
from vision import Reader

# The rest of these folders was trained on.
HELD_OUT = {"byler": slice(4, None, 5), "penlington": slice(4, None, 5)}
# Its other label file is for training.
LABEL_FILES = {"marbled": "test.jsonl"}


@pytest.mark.parametrize(
    ("folder", "dice"),
    [(folder, dice) for folder, sets in BASELINE["photos"].items() for dice in sets],
)
def test_accuracy_does_not_fall(shared, folder, dice):
    reader, held_out = Reader(BUILT_IN_SETS[dice]), HELD_OUT.get(folder, slice(None))
    labelled = read_labels(shared / "photos" / folder / LABEL_FILES.get(folder, "labels.jsonl"))

    score = Score(tuple(score_photo(reader, mended(p)) for p in labelled[held_out]))

    assert not shortfalls(f"photos.{folder}.{dice}", **counts_of(score))


def test_real_surfaces_with_no_dice_on_them_hold_no_die(shared):
    labelled = read_labels(shared / "photos/shadows/labels.jsonl")
    surfaces = [part for photo in labelled for part in bare_parts(photo)]

    found = [die for surface in surfaces for die in Reader().read(surface).dice]

    assert not shortfalls("no_dice.real", pictures=len(surfaces), found=len(found))


@pytest.mark.parametrize("hardship", READABLE)
def test_real_photos_made_worse_are_still_read(shared, hardship):
    labelled = read_labels(shared / "photos/shadows/labels.jsonl")[::6]

    score = score_under(hardship, Reader(BUILT_IN_SETS["d6"]), labelled)

    assert not shortfalls(f"hardships.{hardship.__name__}", **counts_of(score))


def test_a_die_with_faint_edges_is_found_at_the_size_of_the_others(shared):
    labelled = read_labels(shared / "photos/heroquest-refaced/labels.jsonl")
    faint = [photo for photo in labelled if photo.path.name == "dice21.jpg"]

    score = score_under(coloured_light, Reader(BUILT_IN_SETS["heroquest"]), faint)

    assert [pair.right for pair in score.photos[0].pairs] == [True] * 5
