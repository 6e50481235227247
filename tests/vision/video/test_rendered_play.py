"""Settling and reading together, on rendered play whose seeds nothing was fitted to."""

from calibration.evaluate.video_score import tally
from models.scenes.play.session import HELD_OUT_SEED, Session
from models.scenes.play.upsets import UPSETS
from models.scenes.play.ways import WAYS
from tests.support.baseline import shortfalls
from tests.support.judged_play import judge, reports_of

# The ways of throwing, what happens between the throws, and the camera's mount.
TABLES = [
    (["toss", "drop", "cup", "tower", "dribble"], ["nudge", "sort"], "fixed"),
    (["two-hands", "rethrow", "knock", "hover", "rim"], ["book", "mug", "lamp-moved"], "fixed"),
    (["hurried", "lamp", "bounce", "linger"], ["camera-raised", "camera-turned"], "fixed"),
    (["pour", "spin", "drop", "toss"], ["camera-bumped", "tray-slid"], "fixed"),
    (["toss", "jerk", "jerk", "drop"], None, "swaying-tray"),
    ([None] * 4, None, "hand-held"),
    ([None] * 4, None, None),
]


def test_every_way_of_throwing_and_every_upset_may_be_played():
    assert {way for ways, _, _ in TABLES for way in ways} == {*WAYS, None}
    assert {name for _, between, _ in TABLES for name in between or ()} >= UPSETS.keys()


def test_no_more_throws_are_lost_wrong_or_asked():
    outcomes = []
    for seed, (ways, between, mount) in enumerate(TABLES, HELD_OUT_SEED):
        session = Session(seed, ways, between, fps=15, mount=mount)
        outcomes += judge(session, reports_of(session))

    assert not shortfalls("rendered_play", **tally(outcomes))
