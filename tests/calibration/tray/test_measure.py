from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.dice.examples import clear_dice
from calibration.stored import CalibrationError
from calibration.tray.drift import Drift
from calibration.tray.files import read_tray, tray_to_bytes
from calibration.tray.measure import measure_tray
from tests.support.drawn_trays import FLOOR, PLACES, lit, tray_view
from tests.support.laid_out import laid_out

OTHER_PLACES = ((250, 450), (700, 500), (500, 200))


def holds(setup, x, y):
    corners = np.array(setup.tray.outline, np.float32)
    return not setup.tray.outline or cv2.pointPolygonTest(corners, (x, y), False) >= 0


def complaints(*views):
    return {check.name: check.words for check in measure_tray(views)[1] if not check.good}


def test_the_outline_is_the_whole_floor_and_a_die_more():
    setup, checks = measure_tray([tray_view(), tray_view(OTHER_PLACES)])
    assert (setup.tray.width, setup.tray.height, setup.tray.die_size) == (960, 720, 48)
    assert len(setup.tray.outline) == 4
    assert holds(setup, FLOOR[0][0] - 20, FLOOR[0][1] - 20) and holds(setup, *FLOOR[1])
    assert not holds(setup, 50, 360)
    assert all(check.good for check in checks)


def test_a_round_tray_gets_eight_corners():
    setup, _ = measure_tray([tray_view(shape="round")])
    assert len(setup.tray.outline) == 8
    assert holds(setup, 480 + 290, 360) and not holds(setup, 170, 50)


def test_a_bare_table_has_no_outline():
    assert measure_tray([tray_view(shape="none")])[0].tray.outline == ()


def test_a_walls_shadow_is_still_tray():
    picture, dice = tray_view(PLACES[:2])
    picture[100:620, 600:800] //= 2
    assert holds(measure_tray([(picture, dice)])[0], 790, 360)


def test_a_die_outside_widens_the_outline_unless_it_never_moves():
    spare = ((40, 360),)
    assert holds(measure_tray([tray_view(PLACES + spare), tray_view(OTHER_PLACES)])[0], 40, 360)
    views = [tray_view(PLACES + spare), tray_view(OTHER_PLACES + spare)]
    assert not holds(measure_tray(views)[0], 40, 360)


def test_no_dice_is_refused_but_one_empty_picture_is_not():
    with pytest.raises(CalibrationError, match="No dice were found"):
        measure_tray([tray_view(())])
    assert measure_tray([tray_view(()), tray_view()])[0].tray.die_size == 48


def test_a_smaller_copy_of_the_same_view_is_scaled():
    picture, dice = tray_view(OTHER_PLACES)
    small = (
        cv2.resize(picture, (480, 360)),
        [replace(d, x=d.x / 2, y=d.y / 2, size=24) for d in dice],
    )
    assert measure_tray([tray_view(), small])[0].tray.die_size == 48


@pytest.mark.parametrize("other", [tray_view(size=90), (np.rot90(tray_view()[0]), tray_view()[1])])
def test_pictures_from_a_moving_camera_get_advice_and_no_outline(other):
    assert measure_tray([tray_view(), other])[0].tray.outline == ()
    assert "moved" in complaints(tray_view(), other)["Mount"]


def test_each_fault_of_the_picture_says_what_to_change():
    picture, dice = tray_view()
    assert "closer" in complaints(tray_view(size=20))["Size"]
    assert "focus" in complaints((cv2.GaussianBlur(picture, (0, 0), 4), dice))["Focus"]
    assert "Add a lamp" in complaints(lit(tray_view(), 0.2))["Light"]
    assert "Dim the lamp" in complaints(lit(tray_view(), 8))["Light"]
    cv2.circle(picture, (680, 480), 60, (255, 255, 255), -1)
    assert "glare on the tray" in complaints((picture, dice))["Glare"]


def test_glare_on_the_dice_is_noticed():
    picture, dice = tray_view(body=40)
    for place in PLACES:
        cv2.circle(picture, place, 14, (255, 255, 255), -1)
    assert "glare on the dice" in complaints((picture, dice))["Glare"]


@pytest.mark.parametrize("look", [{"body": 20}, {"body": 255}, {"floor": (252,) * 3, "body": 20}])
def test_black_dice_white_dice_and_white_trays_are_no_fault(look):
    assert complaints(tray_view(**look)) == {}


@pytest.mark.parametrize(
    ("view", "drift"),
    [
        (tray_view(OTHER_PLACES), None),
        (tray_view(()), None),
        (tray_view(shift=6), None),
        (lit(tray_view(), 0.85), None),
        (tray_view(shift=60), Drift.MOVED),
        (tray_view(size=70), Drift.RESIZED),
        (lit(tray_view(), 0.4), Drift.DARKER),
        (lit(tray_view(), 2), Drift.BRIGHTER),
        (lit(tray_view(), (0.6, 1, 1.3)), Drift.TINTED),
    ],
)
def test_later_pictures_are_compared_with_the_calibration(view, drift):
    assert measure_tray([tray_view()])[0].drift(*view) is drift


def test_a_hand_is_not_a_moved_camera():
    picture, dice = tray_view()
    cv2.ellipse(picture, (830, 400), (170, 70), 20, 0, 360, (140, 170, 220), -1)
    assert measure_tray([tray_view()])[0].drift(picture, dice) is None


@pytest.mark.parametrize(
    ("outline", "cause"),
    [
        (((0, 0), (900, 0)), "3 to 32 corners"),
        (((0, 0), (9000, 0), (0, 700)), "outside the picture"),
        (((0, 0), (900, 700), (900, 0), (0, 500)), "crosses itself"),
        (((0, 0), (50, 0), (0, 50)), "too small"),
    ],
)
def test_an_outline_that_holds_no_dice_is_refused(outline, cause):
    with pytest.raises(CalibrationError, match=cause):
        measure_tray([tray_view()])[0].with_outline(outline)


@pytest.mark.parametrize(
    ("die", "lean", "words"),
    [(50, (0, -0.5), "at a slant of about"), (32, (0, -0.1), "too far away"), (50, (0, -0.1), "")],
)
def test_it_says_when_the_camera_is_too_slanted_or_too_far_for_d20s(tmp_path, die, lean, words):
    picture, _ = laid_out(list("2356"), die=die, lean=lean)

    setup, checks = measure_tray([(picture, clear_dice(picture))])

    (check,) = (each for each in checks if each.name == "Numbered dice")
    assert words in check.words
    assert check.good is not bool(words)
    (tmp_path / "tray.json").write_bytes(tray_to_bytes(setup))
    assert read_tray(tmp_path / "tray.json").tray.tilt.lean == pytest.approx(
        complex(*lean), abs=0.12
    )
