"""The shipped models on rendered dice of the kinds that they read worst."""

from tests.support.baseline import shortfalls
from tests.support.photo_sets import total
from tests.support.unusual_dice import KINDS, counts_in, scenes_of


def test_no_more_are_missed_or_misread():
    counts = {kind: counts_in(scenes_of(kind, range(1000, 1030))) for kind in KINDS}

    blanks_missed = counts["blank"]["missed"]
    assert not shortfalls("unusual", blanks_missed=blanks_missed, **total(counts.values()))
