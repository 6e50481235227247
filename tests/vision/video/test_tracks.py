import pytest

from tests.support.observed_table import Lying, Table
from vision import Die, Doubt
from vision.video.observation import Detection
from vision.video.tracks import Track, TrackState


def test_a_die_keeps_its_identity_through_its_states():
    table, die, states = Table(), Lying("4", 10 + 7j), []

    def note():
        states.append((table.throws.tracker.tracks[0].id, table.throws.tracker.tracks[0].state))

    table.toss(die)
    table.wait(0.1)
    note()
    table.wait()
    note()
    table.reach(die.place)
    note()
    table.leave()
    table.wait()
    note()
    table.pick_up(die)
    table.leave()
    note()

    names = (
        TrackState.RESTING,
        TrackState.COUNTED,
        TrackState.HIDDEN,
        TrackState.COUNTED,
        TrackState.GONE,
    )
    assert states == [(1, state) for state in names]


@pytest.mark.parametrize(
    ("votes", "mark", "doubt"),
    [
        ("4 4 6?", "4", None),
        ("4? 4", "4", None),
        ("4 6 4", "4", Doubt.UNCLEAR),
        ("4 6?", "4", Doubt.UNCLEAR),
        ("6? 4? 4?", "4", Doubt.COCKED),
        ("4? 4 4? 4?", "4", Doubt.COCKED),
    ],
)
def test_the_mark_is_a_vote(votes, mark, doubt):
    track = Track(1, 0j, 40, 0, 0)
    for time, vote in enumerate(votes.split()):
        seen = (0.6, Doubt.COCKED) if "?" in vote else (0.99, None)
        track.vote(Detection(Die(0, 0, 40, vote[0], "skull", *seen)), time, clear=True)

    assert (track.die.mark, track.die.doubt) == (mark, doubt)
