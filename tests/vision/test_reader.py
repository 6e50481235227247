from dataclasses import replace

import cv2
import numpy as np
import pytest

from models import BUILT_IN_SETS
from models.scenes.artwork import Artwork
from models.scenes.demo import dice_of, felt_tray
from models.scenes.renderer import Pose, rotation
from models.scenes.trays import random_scene
from models.scenes.unusual.boards import tartan, tiles
from tests.support.baseline import shortfalls
from tests.support.laid_out import laid_out, marks_at
from vision import Doubt, Reader, Tray
from vision.detect import finder

D6 = Reader(BUILT_IN_SETS["d6"])


@pytest.mark.parametrize("name", ["heroquest", "heroscape", "funkoverse", "d6", "cthulhu-d6"])
def test_every_mark_of_a_set_is_read_surely_and_placed(name):
    marks = [mark.name for mark in BUILT_IN_SETS[name].marks]
    picture, centres = laid_out(marks, name)

    reading = Reader(BUILT_IN_SETS[name]).read(picture)

    assert len(reading.dice) == len(marks)
    assert marks_at(reading, centres) == marks
    assert reading.sure
    for die in reading.dice:
        assert min(np.hypot(die.x - x, die.y - y) for x, y in centres) < 4
        assert die.size == pytest.approx(40, rel=0.15)


def test_the_same_pips_count_differently_in_cthulhu_wars():
    picture, _ = laid_out(list("1246"))

    assert D6.read(picture).counts == {"skull": 2, "shield": 1, "special": 1}
    assert (
        Reader(BUILT_IN_SETS["cthulhu-d6"]).read(picture).dice[0].face
        != D6.read(picture).dice[0].face
    )


def test_a_hundred_touching_dice():
    marks = [str(n) for n in np.random.default_rng(0).integers(1, 7, 100)]
    picture, centres = laid_out(marks, die=36, columns=10, pitch=1.03, shape=(600, 800))

    reading = D6.read(picture)

    assert len(reading.dice) == 100
    assert marks_at(reading, centres) == marks


@pytest.mark.parametrize(("die", "shape"), [(28, (1500, 2000)), (300, (560, 560))])
def test_dice_tiny_or_huge_in_the_frame(die, shape):
    picture, _ = laid_out(["5"], die=die, shape=shape)

    assert [die.mark for die in D6.read(picture).dice] == ["5"]


def test_small_dice_are_found_beside_large_ones():
    small, _ = laid_out(list("123"), die=26, shape=(480, 320))
    large, _ = laid_out(list("45"), die=110, shape=(480, 480))

    reading = D6.read(np.hstack([small, large]))

    assert sorted(die.mark for die in reading.dice) == list("12345")


@pytest.mark.parametrize("measured", [30, 44])
def test_a_tray_measured_on_dice_of_one_size_keeps_those_of_another(measured):
    small, _ = laid_out(list("123"), die=30, shape=(480, 320))
    large, _ = laid_out(list("45"), die=48, shape=(480, 320))

    reading = Reader(tray=Tray(640, 480, measured)).read(np.hstack([small, large]))

    assert sorted(die.mark for die in reading.dice) == list("12345")


def test_the_squares_of_a_cloth_or_a_board_are_no_dice():
    grounds = (tiles, tartan)
    pictures = [
        each(np.random.default_rng(n), (300, 400), 40) for each in grounds for n in range(12)
    ]

    found = [die for picture in pictures for die in Reader().read(picture).dice]

    assert not shortfalls("no_dice.squares", found=len(found), sure=sum(die.sure for die in found))


def test_a_mark_outside_the_set_is_unsure_and_not_dropped():
    picture, _ = laid_out(["skull"], "heroquest")

    (die,) = D6.read(picture).dice

    assert die.doubt is Doubt.UNKNOWN_MARK
    assert die.mark in "123456"
    assert die.confidence < 0.5


@pytest.mark.parametrize("mark", "345")
def test_a_half_hidden_die_is_unsure(mark):
    picture, ((x, _),) = laid_out([mark])
    cv2.rectangle(picture, (int(x) + 3, 0), (640, 480), (120, 150, 205), -1)

    (die,) = D6.read(picture).dice

    assert die.doubt is Doubt.HIDDEN


def test_a_die_on_its_edge_is_unsure():
    cube = dict(dice_of(BUILT_IN_SETS["d6"]))["4"]
    renderer = replace(felt_tray(np.random.default_rng(0)), lean=np.zeros(2))
    picture, _ = renderer.draw([Pose(cube, np.array([400.0, 300]), 50, rotation((0.76, 0, 0)))])

    assert [die.doubt for die in D6.read(picture).dice] == [Doubt.COCKED]


def test_bare_and_cluttered_tables_hold_no_sure_die_even_for_a_set_with_a_blank():
    reader = Reader(BUILT_IN_SETS["heroscape"])
    scenes = [
        random_scene(np.random.default_rng(n), (300, 400), 36, 0, Artwork()) for n in range(20)
    ]

    found = [die for scene in scenes for die in reader.read(scene.picture).dice]

    assert not shortfalls("no_dice.rendered", found=len(found), sure=sum(die.sure for die in found))


@pytest.mark.parametrize("shape", [(1, 1), (16, 16), (16, 3000), (480, 640)])
@pytest.mark.parametrize("level", [0, 255])
def test_a_plain_picture_has_no_dice(shape, level):
    assert Reader().read(np.full((*shape, 3), level, np.uint8)).dice == ()


def test_a_tray_ignores_dice_outside_it_at_any_resolution():
    picture, _ = laid_out(list("1234"))
    left_half = Tray(1280, 960, 80, ((0, 0), (640, 0), (640, 960), (0, 960)))

    reading = Reader(BUILT_IN_SETS["d6"], left_half).read(picture)

    assert sorted(die.mark for die in reading.dice) == ["1", "2"]


def test_a_grey_picture_is_refused():
    with pytest.raises(ValueError, match="height by width by 3"):
        D6.read(np.zeros((100, 100), np.uint8))


def test_a_picture_searched_in_strips_gives_the_same_spots(monkeypatch):
    picture, _ = laid_out(list("123456" * 5), columns=5, pitch=1.7)
    whole = finder.find(picture, 40)

    monkeypatch.setattr(finder, "_STRIP_PIXELS", 30_000)

    assert len(whole) >= 30
    np.testing.assert_allclose(finder.find(picture, 40)[:30], whole[:30], atol=0.02)
