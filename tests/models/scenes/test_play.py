from collections import Counter
from itertools import combinations, islice, pairwise

import numpy as np
import pytest

from calibration.fitting.throws import frames_of
from models.scenes.play.handling import NON_THROWS
from models.scenes.play.keyframes import Keyframes
from models.scenes.play.layers import smeared
from models.scenes.play.rolling import top_side
from models.scenes.play.session import Session
from models.scenes.play.upsets import UPSETS
from models.scenes.play.ways import HELD_OUT_WAYS, WAYS
from vision import Reader


@pytest.fixture(scope="module")
def sessions():
    return [Session(seed) for seed in range(30)]


def lying_at(session, time):
    return [pose for die in session.script.dice if (pose := die.at(time))]


def test_a_seed_fixes_the_frames():
    def pictures(session):
        return np.array([frame.picture() for frame in islice(frames_of(session), 20)])

    session = Session(1, ["toss"], fps=10)

    assert np.array_equal(pictures(session), pictures(session))
    assert np.array_equal(pictures(session), pictures(Session(1, ["toss"], fps=10)))
    assert not np.array_equal(pictures(session), pictures(Session(2, ["toss"], fps=10)))


@pytest.mark.parametrize("mount", ["fixed", "hand-held", "swaying-tray"])
def test_frames_come_at_the_cameras_rate_until_after_the_throw(mount):
    session = Session(3, ["drop"], [], fps=12, mount=mount)

    frames = list(frames_of(session))

    assert np.allclose(np.diff([frame.time for frame in frames]), 1 / 12)
    assert frames[-1].time > session.throws[0].clear + 1
    assert {frame.picture().shape for frame in frames} == {(360, 480, 3)}


@pytest.mark.parametrize(("seed", "way"), list(enumerate(WAYS)))
def test_the_labelled_dice_can_be_read_once_they_are_clear(seed, way):
    session = Session(seed, [way], [])
    (throw,) = session.throws

    dice = Reader(session.dice_set).read(session.film.view(throw.clear + 0.01).copy()).dice

    tops = np.array([session.film.top_of(pose, throw.clear) for pose in throw.dice])
    near = session.table.die / 2
    read = [die.mark for die in dice if np.linalg.norm(tops - (die.x, die.y), axis=1).min() < near]
    assert tuple(sorted(read)) == throw.marks
    assert throw.doubt == (way == "knock")


def test_thrown_dice_lie_flat_apart_and_in_the_tray_long_enough_to_be_seen(sessions):
    for session in sessions:
        for throw in session.throws:
            for time in (throw.rest + 1e-6, throw.clear + 0.2):
                assert {*map(id, throw.dice)} <= {*map(id, lying_at(session, time))}
            for pose in throw.dice:
                assert np.abs(pose.turn[2]).max() == pytest.approx(1)
                assert session.table.holds(pose.place)
            for one, other in combinations(lying_at(session, throw.clear), 2):
                assert np.linalg.norm(one.place - other.place) > 1.2 * one.width


def test_play_has_every_way_and_pool_and_fair_sides(sessions):
    throws = [throw for session in sessions for throw in session.throws]
    sides = Counter(
        top_side(pose) for throw in throws for pose in throw.dice if not pose.solid.polyhedron
    )

    assert {throw.way for throw in throws} == WAYS.keys() - HELD_OUT_WAYS
    assert {len(throw.marks) for throw in throws} == set(range(1, 9))
    assert [sides[side] / sides.total() for side in range(6)] == pytest.approx(
        [1 / 6] * 6, abs=0.04
    )


def test_a_low_drop_stays_hidden_for_a_while(sessions):
    drops = [throw for session in sessions for throw in session.throws if throw.way == "drop"]

    assert np.median([throw.clear - throw.rest for throw in drops]) > 0.3


def test_a_rethrow_leaves_the_kept_dice_out():
    session = Session(4, ["toss", "rethrow"], between=[])
    first, second = session.throws

    kept = {*map(id, lying_at(session, second.clear))} - {*map(id, second.dice)}

    assert kept & {*map(id, first.dice)}
    assert len(kept) + len(second.dice) == len(lying_at(session, first.clear))


def test_a_knock_turns_over_one_die_that_lay_there():
    session = Session(5, ["knock"])
    (throw,) = session.throws

    earlier = [die for die in session.script.dice if die.at(0)]

    assert sum(top_side(die.at(0)) != top_side(die.at(throw.clear)) for die in earlier) == 1


@pytest.mark.parametrize("name", NON_THROWS | UPSETS)
def test_what_is_no_throw_changes_the_picture_and_no_mark(name):
    session = Session(6, ["toss"], between=[name], fps=10, mount="fixed")
    start = session.acts[-1][0]

    pictures = [frame.picture() for frame in frames_of(session) if frame.time > start - 0.1]

    before, after = lying_at(session, start - 0.01), lying_at(session, session.script.now)
    assert [*map(top_side, before)] == [*map(top_side, after)]
    assert (
        max(np.abs(each.astype(int) - pictures[0]).mean() for each in pictures)
        > np.abs(pictures[-1].astype(int) - pictures[-2]).mean() * 1.2
    )


def test_some_tables_have_numbered_dice_a_stuttering_camera_or_a_late_start(sessions):
    def times(session):
        return [time for time, _ in islice(session.film, 1)]

    numbered = [
        (throw.marks, session.table)
        for session in sessions
        for throw in session.throws
        if any(pose.solid.polyhedron for pose in throw.dice)
    ]
    assert numbered
    assert all({mark for _, mark in table.numbered} & {*marks} for marks, table in numbered)
    assert any(s.script.stutters.at(time / 10) for s in sessions for time in range(100))
    assert any(times(session) != [0] for session in sessions)


def test_keyframes_pass_through_a_key_without_stopping_or_overshooting():
    keys = Keyframes(0, np.zeros(1))
    for value in (1, 10, 10):
        keys.add(1, np.array([value]))

    values = [keys.at(time)[0] for time in np.linspace(0, 2, 41)]

    assert (values[20], values[-1], keys.at(2.5)[0], keys.at(9)[0]) == (1, 10, 10, 10)
    assert all(later > earlier for earlier, later in pairwise(values))


def test_motion_blur_spreads_a_spot_along_its_way():
    spot = np.zeros((41, 41), np.uint8)
    spot[20, 20] = 240

    rows, columns = smeared(spot, np.eye(2, 3), (41, 41), np.array([16, -16])).nonzero()

    assert np.array_equal(rows + columns, [40] * 8)
    assert (columns.min(), columns.max()) == (13, 27)
