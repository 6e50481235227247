"""What the camera's thread makes of pixels."""

import cv2
import numpy as np
import pytest

from device.cameras.camera import frame_of
from vision import Tray
from vision.video.scene.observer import Observer
from vision.video.scene.pictures import Need
from vision.video.tracks.arms import is_arm, is_loose

DIE, SHAPE = 30, (360, 480)
_RNG = np.random.default_rng(0)
_GRAIN = cv2.GaussianBlur(_RNG.normal(0, 60, SHAPE), (0, 0), 3)
TABLE = np.clip(np.array([70, 120, 60]) + _GRAIN[..., None], 0, 255).astype(np.uint8)


def with_die(picture, x, y):
    picture = cv2.rectangle(picture.copy(), (x - 15, y - 15), (x + 15, y + 15), (230,) * 3, -1)
    return cv2.circle(picture, (x, y), 4, (20,) * 3, -1)


def with_arm(picture, x, y=180):
    return cv2.line(picture.copy(), (0, y), (x, y), (120, 150, 205), 100)


def with_shadow(picture, x):
    shade = cv2.GaussianBlur(cv2.line(np.zeros(SHAPE), (0, 180), (x, 180), 0.4, 100), (0, 0), 20)
    return (picture * (1 - shade[..., None])).astype(np.uint8)


def with_noise(picture, number):
    return picture ^ np.uint8(number % 2)


def observed(pictures, grey=False, first=TABLE, outline=()):
    if grey:
        first, *pictures = (cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) for each in (first, *pictures))
    observer = Observer(frame_of(0, first), Tray(*SHAPE[::-1], DIE, outline))
    frames = (frame_of(n / 30, with_noise(each, n)) for n, each in enumerate(pictures, 1))
    return [observer.observe(frame) for frame in frames]


@pytest.mark.parametrize("grey", [False, True], ids=["colour", "grey"])
def test_a_rolling_die_is_loose_and_is_pictured_when_it_stops(grey):
    rolling = [with_die(TABLE, x, 200) for x in range(100, 300, 20)]

    frames = observed(rolling + rolling[-1:] * 30, grey)

    assert all(any(is_loose(r, DIE) for r in seen.regions) for seen, _ in frames[:10])
    (seen,) = (seen for seen, keep in frames if keep is Need.READ)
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


def test_an_arm_of_nearly_the_tables_colour_is_an_arm():
    wood = np.clip(np.array([140, 165, 200]) + _GRAIN[..., None] / 4, 0, 255).astype(np.uint8)
    arms = [cv2.line(wood.copy(), (0, 180), (20 * n, 180), (122, 168, 201), 100) for n in range(15)]

    seen, _ = observed(arms, first=wood)[-1]

    assert any(is_arm(region, DIE) and region.near(200 + 180j) for region in seen.regions)


def test_a_hand_that_fills_most_of_the_view_is_no_moved_camera():
    hands = [
        cv2.line(TABLE.copy(), (0, 180), (40 * n, 180), (120, 150, 205), 310) for n in range(12)
    ]

    frames = observed(hands + hands[-1:] * 60)

    assert not any(seen.moved for seen, _ in frames)
    assert any(is_arm(region, DIE) for region in frames[-1][0].regions)


def test_an_arm_in_the_first_frame_leaves_no_trace():
    frames = observed(
        [with_arm(TABLE, x) for x in range(300, 0, -60)] + [TABLE] * 20, first=with_arm(TABLE, 300)
    )

    assert frames[-1][0].regions == ()


def test_the_place_that_a_die_left_is_a_ghost():
    frames = observed([with_die(TABLE, 200, 200)] * 10 + [TABLE] * 3)

    assert [(r.ghost, r.near(200 + 200j)) for r in frames[-1][0].regions] == [(True, True)]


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


def with_book(picture):
    return cv2.rectangle(picture.copy(), (380, 0), (480, 150), (40, 40, 160), -1)


def test_a_book_becomes_table_though_an_arm_never_stops_moving():
    frames = observed([with_arm(with_book(TABLE), 200, 150 + n % 70) for n in range(140)])

    assert any(is_arm(r, DIE) and r.near(430 + 70j) for r in frames[5][0].regions)
    assert [region.near(100 + 220j) for region in frames[-1][0].regions] == [True]


def test_a_view_that_changes_all_over_starts_afresh_and_says_so():
    first = TABLE[..., [1, 2, 0]]

    frames = observed(
        [first] * 40 + [np.where(_GRAIN[..., None] > 0, first, TABLE)] * 40, first=first
    )

    assert sum(seen.moved for seen, _ in frames) == 1
    assert frames[-1][0].regions == ()


def test_a_hand_that_rested_until_it_was_table_leaves_no_arm_behind():
    frames = observed([TABLE] * 30 + [with_arm(TABLE, 300)] * 150 + [TABLE] * 4)

    assert frames[170][0].regions == ()
    assert [region.ghost for region in frames[-1][0].regions] == [True]


def test_a_repeated_frame_is_not_taken_for_rest():
    observer = Observer(frame_of(0, TABLE), Tray(*SHAPE[::-1], 0))
    pictures = [with_noise(TABLE, 1)]
    pictures += [with_die(TABLE, x, 200) for x in (100, 120, *[140] * 10, 300)]

    frames = [observer.observe(frame_of(n / 30, each)) for n, each in enumerate(pictures, 1)]

    assert [need for _, need in filter(None, frames)] == [None] * 5


@pytest.mark.parametrize(
    ("slid", "book", "fits"), [(4, False, True), (0, True, True), (60, False, False)]
)
def test_an_outline_is_given_up_once_the_tray_has_left_it(slid, book, fits):
    def with_rim(x):
        return cv2.rectangle(TABLE.copy(), (80 + x, 60), (400 + x, 300), (150, 190, 220), 14)

    outline = (65, 45), (415, 45), (415, 315), (65, 315)
    after = with_book(with_rim(slid)) if book else with_rim(slid)

    seen, _ = observed([after] * 70, first=with_rim(0), outline=outline)[-1]

    assert seen.whole_view is not fits
