import pytest

from tests.support.observed_table import DIE, TRAY, Lying, Table
from vision import Die, Doubt
from vision.video.observation import Detection, Detections, Observation, Region
from vision.video.tracks.arms import Cover
from vision.video.tracks.track import TRANSITIONS, State, Track


def test_a_die_keeps_its_identity_through_its_states():
    table, die = Table(), Lying("4", 10 + 7j)
    table.toss(die)
    while not table.decider.tracker.tracks:
        table.step()
    (track,) = table.decider.tracker.tracks
    assert track.state is State.RESTING
    table.wait()
    assert track.state is State.COUNTED
    table.reach(die.place)
    assert track.state is State.COVERED
    table.leave()
    table.wait()
    assert track.state is State.COUNTED
    table.pick_up(die)
    table.leave()
    table.wait(0.1)
    assert track.state is State.GONE
    table.wait()
    assert track.state is State.FORMER
    table.wait(10)
    assert table.decider.tracker.tracks == []


def test_every_state_can_be_reached_and_every_track_can_end():
    def reachable(state):
        found = {state}
        while more := {b for a in found for b in TRANSITIONS.get(a, {}).values()} - found:
            found |= more
        return found

    assert reachable(State.GLIMPSED) == set(State)
    assert all(State.ENDED in reachable(state) for state in State)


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
    track = Track(State.RESTING, 0j, 0, 0)
    for time, vote in enumerate(votes.split()):
        seen = (0.6, Doubt.COCKED) if "?" in vote else (0.99, None)
        track.vote(Detection(Die(0, 0, 40, vote[0], "skull", *seen)), time)

    assert (track.die.mark, track.die.doubt) == (mark, doubt)


def test_a_vote_is_for_a_shape_and_a_number():
    track = Track(State.RESTING, 0j, 0, 0)
    for time, shape in enumerate(("d8", "d10")):
        track.vote(Detection(Die(0, 0, 40, "7", "number", 0.99, shape=shape)), time)

    assert track.die.doubt is Doubt.UNCLEAR


def test_what_an_arm_hid_is_unseen_until_it_has_been_read():
    cover, arm = Cover(TRAY), Region(((0, 0), (300, 0), (300, 300), (0, 300)), 300**2, 150)
    nothing = Detections((0, 0, TRAY.width, TRAY.height))
    cover.update(Observation(0, detections=nothing), [arm])

    cover.update(Observation(1), [])
    assert cover.unseen_since(0, DIE).any()

    cover.update(Observation(2, detections=nothing), [])
    assert not cover.unseen_since(0, DIE).any()
