"""Telling a cocked die from a slanted view."""

import copy
from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.evaluate.labels import read_labels
from models import BUILT_IN_SETS
from models.scenes.demo import dice_of, felt_tray
from models.scenes.renderer import Pose, rotation
from tests.support.baseline import shortfalls
from tests.support.laid_out import one_cocked
from vision import Die, Doubt, Reader, read_photo
from vision.detect.tilt import PLAINLY_COCKED, Tilt
from vision.detect.tilt_history import TiltHistory

D6 = Reader(BUILT_IN_SETS["d6"])
PLACES = np.array([-0.4, 0.3 + 0.2j, 0.1 - 0.3j, 0.4, -0.2j])


def nearest(reading, x, y):
    return min(reading.dice, key=lambda die: np.hypot(die.x - x, die.y - y))


@pytest.mark.parametrize(("lean", "spread"), [(0, 0), (0, 1.25), (-0.5j, 0.5)])
def test_one_cocked_die_does_not_sway_the_slant(lean, spread):
    leans = lean + spread * PLACES + np.array([0, 0, 0.5, 0, 0])

    tilt = Tilt.fitted(PLACES, leans)

    misfits = [tilt.misfit(*each) for each in zip(PLACES, leans, strict=True)]
    assert misfits == pytest.approx([0, 0, 0.5, 0, 0], abs=0.1)


def test_of_two_dice_that_disagree_the_more_upright_is_flat():
    tilt = Tilt.fitted(np.array([0, 0.1j]), np.array([0.55, 0.02 + 0j]))

    assert tilt.misfit(0.1j, 0.02) < PLAINLY_COCKED < tilt.misfit(0, 0.55)


def test_a_cocked_die_among_flat_ones_is_doubted_and_they_are_not():
    doubted = flat_but_cocked = 0
    for seed in range(12):
        picture, (cocked, *flat) = one_cocked(seed, 4)
        reading = D6.read(picture)
        doubted += nearest(reading, *cocked).doubt is Doubt.COCKED
        flat_but_cocked += sum(nearest(reading, *each).doubt is Doubt.COCKED for each in flat)

    assert not shortfalls("cocked.rendered", doubted=doubted, flat_called_cocked=flat_but_cocked)


@pytest.mark.parametrize("lean", [(0, -0.72), (0.72, 0)])
def test_from_a_steep_view_no_side_is_taken_for_a_top(lean):
    cubes = dict(dice_of(BUILT_IN_SETS["d6"]))
    renderer = replace(
        felt_tray(np.random.default_rng(0), (300, 480)), lean=np.array(lean), spread=0
    )
    poses = [
        Pose(cubes[mark], np.array([80.0 + 80 * n, 160]), 40, rotation((0, 0, 0.15 * n)))
        for n, mark in enumerate("65432")
    ]

    reading = D6.read(renderer.draw(poses)[0])

    assert sorted(die.mark for die in reading.dice) == list("23456")
    assert Doubt.COCKED not in {die.doubt for die in reading.dice}


def test_a_real_die_turned_to_lean_against_the_rest_is_doubted(shared):
    """In a photo from a slant, turning one die half round makes it a cocked one."""
    outcomes = []
    for labelled in read_labels(shared / "photos/penlington/labels.jsonl")[4::5]:
        picture = read_photo(labelled.path).pixels
        if len(dice := D6.read(picture).dice) < 4:
            continue
        die = max(dice, key=lambda one: sorted(np.hypot(one.x - d.x, one.y - d.y) for d in dice)[1])
        if abs(np.mean([each.lean for each in dice])) < 0.3:
            continue
        middle = complex(die.x, die.y) - die.lean * die.size / 2
        half_turn = cv2.getRotationMatrix2D((middle.real, middle.imag), 180, 1)
        disc = np.zeros(picture.shape[:2], np.uint8)
        cv2.circle(disc, (round(middle.real), round(middle.imag)), round(die.size * 0.9), 1, -1)
        turned = cv2.warpAffine(picture, half_turn, picture.shape[1::-1])
        reading = D6.read(np.where(disc[..., None], turned, picture))
        outcomes.append(nearest(reading, middle.real, middle.imag).doubt is Doubt.COCKED)

    assert not shortfalls("cocked.real", doubted=sum(outcomes), not_doubted=outcomes.count(False))


def thrown(*leans):
    return [Die(300 + 9 * n, 240, 40, "1", "special", 1, lean=each) for n, each in enumerate(leans)]


def test_a_lone_die_is_judged_by_the_throws_before_it():
    history, shape = TiltHistory(), (480, 640)

    assert not history.cocked(thrown(0.4), shape)
    assert not history.cocked(thrown(0, 0.05, -0.05j), shape)
    assert not history.cocked(thrown(0.1), shape)
    assert history.cocked(thrown(0.4), shape) == set(thrown(0.4))


def test_one_throw_of_three_dice_shows_that_the_camera_was_moved():
    history, shape = TiltHistory(), (480, 640)
    history.cocked(thrown(*[0j] * 12), shape)

    assert not history.cocked(thrown(-0.5j, -0.5j, -0.5j), shape)
    assert not history.cocked(thrown(-0.5j), shape)


def test_a_die_at_the_edge_may_lean_outwards_though_earlier_dice_lay_in_the_middle():
    history, shape = TiltHistory(), (480, 640)
    earlier = [Die(320 + x, 240, 40, "1", "special", 1, lean=0j) for x in (-20, 0, 20)]
    history.cocked(earlier, shape)

    def at_the_edge(lean):
        return [Die(630, 240, 40, "1", "special", 1, lean=lean)]

    assert not copy.deepcopy(history).cocked(at_the_edge(0.55 + 0j), shape)
    assert history.cocked(at_the_edge(-0.55 + 0j), shape)
