"""What the camera's thread makes of pixels."""

import cv2
import numpy as np
import pytest

from device.cameras.camera import frame_of
from vision import Tray
from vision.video.arms import is_arm, is_loose
from vision.video.background import Background
from vision.video.motion import planes_of
from vision.video.observe import Keep, Observer

DIE, SHAPE = 30, (360, 480)
_RNG = np.random.default_rng(0)
_GRAIN = cv2.GaussianBlur(_RNG.normal(0, 60, SHAPE), (0, 0), 3)
TABLE = np.clip(np.array([70, 120, 60]) + _GRAIN[..., None], 0, 255).astype(np.uint8)


def with_die(picture, x, y):
    picture = cv2.rectangle(picture.copy(), (x - 15, y - 15), (x + 15, y + 15), (230,) * 3, -1)
    return cv2.circle(picture, (x, y), 4, (20,) * 3, -1)


def with_arm(picture, x):
    return cv2.line(picture.copy(), (0, 180), (x, 180), (120, 150, 205), 100)


def with_shadow(picture, x):
    shade = cv2.GaussianBlur(cv2.line(np.zeros(SHAPE), (0, 180), (x, 180), 0.4, 100), (0, 0), 20)
    return (picture * (1 - shade[..., None])).astype(np.uint8)


def observed(pictures, grey=False, first=TABLE):
    if grey:
        first, *pictures = (cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) for each in (first, *pictures))
    observer = Observer(frame_of(0, first), Tray(*SHAPE[::-1], 0))
    return [observer.observe(frame_of(n / 30, each)) for n, each in enumerate(pictures, 1)]


@pytest.mark.parametrize("grey", [False, True], ids=["colour", "grey"])
def test_a_rolling_die_is_loose_and_is_pictured_when_it_stops(grey):
    rolling = [with_die(TABLE, x, 200) for x in range(100, 300, 20)]

    frames = observed(rolling + rolling[-1:] * 30, grey)

    assert all(any(is_loose(r, DIE) for r in seen.regions) for seen, _ in frames[:10])
    (seen,) = (seen for seen, keep in frames if keep is Keep.RESTED)
    assert seen.time < 10 / 30 + 0.11
    assert [region.near(280 + 200j) for region in seen.regions] == [True]
    assert frames[-1][0].regions == ()


@pytest.mark.parametrize("grey", [False, True], ids=["colour", "grey"])
def test_an_arm_stays_an_arm_while_it_hovers(grey):
    seen, _ = observed([with_arm(TABLE, min(20 * n, 300)) for n in range(90)], grey)[-1]

    (arm,) = seen.regions
    assert is_arm(arm, DIE)
    assert arm.near(300 + 180j)
    assert not arm.near(300 + 280j)


def test_an_arm_in_the_first_frame_leaves_no_trace():
    frames = observed(
        [with_arm(TABLE, x) for x in range(300, 0, -60)] + [TABLE] * 20, first=with_arm(TABLE, 300)
    )

    assert frames[-1][0].regions == ()


def test_the_place_that_a_die_left_is_bare():
    frames = observed([with_die(TABLE, 200, 200)] * 10 + [TABLE] * 2)

    assert [(r.bare, r.near(200 + 200j)) for r in frames[-1][0].regions] == [(True, True)]


@pytest.mark.parametrize(
    "pictures",
    [[with_shadow(TABLE, x) for x in range(0, 300, 20)], [TABLE // 2] * 5 + [TABLE] * 5],
    ids=["a soft shadow", "a lamp"],
)
def test_light_is_no_thing(pictures):
    assert [(seen.regions, keep) for seen, keep in observed(pictures)] == [((), None)] * len(
        pictures
    )


def test_nothing_is_judged_in_the_dark():
    *dark, (seen, _) = observed([TABLE // 40] * 5 + [TABLE])

    assert dark == [None] * 5
    assert seen.blind


def test_a_moving_camera_is_followed():
    scene, place = with_die(TABLE, 200, 200), 200 + 200j
    moves = (np.float32([[1, 0, 1.5 * n], [0, 1, -0.7 * n]]) for n in range(1, 21))
    pictures = [cv2.warpAffine(scene, m, SHAPE[::-1], borderMode=cv2.BORDER_REFLECT) for m in moves]

    for seen, _ in observed(pictures, first=scene):
        place = seen.shift(place)
        assert not any(is_loose(region, DIE) for region in seen.regions)

    assert abs(place - (230 + 186j)) < 3
    assert not seen.steady


def test_the_place_of_a_shadow_that_was_learned_is_no_arm():
    shade = cv2.line(np.zeros(SHAPE), (0, 180), (300, 180), 0.45, 140)
    shaded = (TABLE * (1 - shade[..., None])).astype(np.uint8)

    frames = observed([shaded] * 30 + [TABLE] * 27, first=shaded)

    assert not any(is_arm(region, DIE) for region in frames[-1][0].regions)


def test_a_die_once_taken_for_the_table_is_forgotten_and_a_real_one_is_not():
    first = planes_of(with_die(TABLE, 100, 100))
    background, nowhere = Background(first), np.zeros(SHAPE, np.uint8)
    things = nowhere.copy()
    things[80:120, 80:120] = things[180:220, 280:320] = 255
    background.align(planes_of(with_die(TABLE, 300, 200)), things, 0.1)
    background.learn(nowhere, things, nowhere)

    background.drop_ghosts()

    background.align(planes_of(with_die(TABLE, 100, 100)), things, 0.1)
    new, bare, _ = background.compare(20, 0.5)
    assert new[90, 90] and not bare[90, 90]
    assert bare[190, 290] and not new[190, 290]
