"""Settling and reading together, on rendered play whose seeds the score was not fitted to."""

import pytest

from calibration.evaluate.video_score import tally
from models.scenes.play.ways import WAYS
from tests.support.baseline import shortfalls
from tests.support.judged_stretches import judge, reports_of
from tests.support.rendered_stretches import Stretch

# A seed, the ways of throwing or None for any, and the camera's mount.
TABLES = {
    "thrown-in": (1000, ["toss", "drop", "cup", "tower", "dribble"], "fixed"),
    "hands-in-view": (1001, ["two-hands", "rethrow", "knock", "hover", "rim"], "fixed"),
    "disturbed": (1002, ["hurried", "lamp", "drop", "drop", "toss"], "fixed"),
    "hand-held": (1003, None, "hand-held"),
    "held-tray": (1004, ["toss", "jerk", "jerk", "drop", "jerk"], "swaying-tray"),
    "slow-camera": (1007, None, None),
    "hurried": (1008, None, None),
}


def test_every_way_of_throwing_is_played():
    assert {way for _, ways, _ in TABLES.values() for way in ways or ()} == WAYS.keys()


@pytest.mark.parametrize("name", TABLES)
def test_no_more_throws_are_lost_wrong_or_asked(name):
    seed, ways, mount = TABLES[name]
    stretch = Stretch(seed, ways, mount=mount)

    outcomes = judge(stretch, reports_of(stretch))

    assert not shortfalls(f"rendered_play.{name}", **tally(outcomes))
