import pytest

from tests.support.observed_table import Lying, Table
from vision import Die, Doubt, Tray
from vision.video.observation import Detection, Detections, Observation
from vision.video.tracker import Tracker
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


@pytest.mark.parametrize(("guessed", "kept"), [(1.3, True), (2.1, False)])
def test_a_change_taken_for_a_die_is_forgotten_if_dice_prove_far_smaller(guessed, kept):
    tracker = Tracker(Tray(800, 600, 0))
    thing = Detection(
        Die(99, 99, 40 * guessed, "1", "special", 0, Doubt.MAYBE_NOT_A_DIE), read=False
    )
    die = Detection(Die(400, 300, 40, "4", "skull", 1))
    for time, found in enumerate((thing, die)):
        tracker.update(Observation(time, detections=Detections((300, 200, 500, 400), (found,))))
        if not time:
            assert len(tracker.tracks) == 1
    assert [track.read for track in tracker.tracks] == [False] * kept + [True]
