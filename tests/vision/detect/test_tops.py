import math

import numpy as np

from models.inputs import EXAMPLE_SIDE, MARKS, Placement
from vision.detect.candidates import Candidate
from vision.detect.classifier import Views
from vision.detect.score import scored
from vision.detect.tops import tops


def spot(x, size, odds, lean=0j, grey=200, mark="1"):
    """Both networks give it half of `odds`."""
    example = np.full((EXAMPLE_SIDE, EXAMPLE_SIDE, 3), grey, np.uint8)
    chance, placements = 1 / (1 + math.exp(-odds / 2)), np.zeros(len(Placement))
    placements[[Placement.NO_DIE, Placement.FLAT]] = 1 - chance, chance
    marks = np.eye(len(MARKS))[MARKS.index(mark)]
    views = Views(marks[None], placements[None], None, None, None, np.ones(1))
    return Candidate(x, 100, size, chance, example, views, marks, placements, odds, 0, lean)


PLAIN = [spot(x, 50, 9) for x in (100, 300, 500)]
NO_SPOTS = np.zeros((0, 4))


def test_a_pip_taken_for_a_small_die_is_no_die_beside_the_one_it_is_on():
    dice = tops([*PLAIN, spot(312, 20, 4)])

    assert [die.x for die in dice] == [100, 300, 500]


def test_a_spot_beside_a_die_that_faces_far_away_from_its_top_is_its_side():
    steep = [spot(x, 50, 9, -0.5) for x in (100, 300, 500)]

    assert [die.x for die in tops([*steep, spot(553, 50, 8, 0.5)])] == [100, 300, 500]


def test_two_dice_that_lean_far_apart_are_not_both_flat():
    dice = tops([spot(100, 50, 9, -0.5j), spot(300, 50, 9, 0.4j)])

    assert Placement.COCKED in [die.placements.argmax() for die in dice]


def test_a_spot_is_less_likely_a_die_where_the_ground_offers_many_of_its_size():
    weak = np.array([(x, 300, 50, 0.3) for x in range(0, 1000, 50)])

    (among,), (alone,) = (scored([spot(100, 50, 4)], spots) for spots in (weak, NO_SPOTS))

    assert among.probability < 0.9 < alone.probability


def test_a_clear_die_that_leans_on_another_is_kept_as_cocked():
    *_, leaning = scored(tops([*PLAIN, spot(553, 50, 7, 0.6)]), NO_SPOTS)

    assert leaning.x == 553
    assert leaning.placements.argmax() == Placement.COCKED


def test_the_classifiers_lean_is_not_held_against_a_die_that_may_be_no_cube():
    *_, numbered = tops([*PLAIN, spot(700, 50, 7, 0.6, mark="numerals")])

    assert numbered.placements.argmax() == Placement.FLAT
