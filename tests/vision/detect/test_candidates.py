import numpy as np

from models.inputs import EXAMPLE_SIDE, MARKS, Placement
from vision.detect.candidates import Candidate, accepted


def spot(x, size, evidence, lean=0j, grey=200):
    example = np.full((EXAMPLE_SIDE, EXAMPLE_SIDE, 3), grey, np.uint8)
    marks, flat = np.eye(len(MARKS))[0], np.eye(len(Placement))[Placement.FLAT]
    return Candidate(x, 100, size, example, marks, flat, evidence, None, lean=lean)


PLAIN = [spot(x, 50, 7) for x in (100, 300, 500)]


def test_a_pip_taken_for_a_small_die_does_not_displace_the_die_it_is_on():
    dice = accepted([*PLAIN, spot(700, 25, 1.8), spot(701, 50, 1.5)])

    assert sorted(die.x for die in dice) == [100, 300, 500, 701]


def test_a_weak_tilted_spot_is_a_side_if_it_touches_a_die_and_otherwise_a_cocked_die():
    beside, alone = (accepted([*PLAIN, spot(x, 50, 2.5, 0.6, grey=60)]) for x in (553, 700))

    assert len(beside) == 3
    assert len(alone) == 4


def test_a_clear_die_that_leans_on_another_is_kept_as_cocked():
    *_, leaning = accepted([*PLAIN, spot(553, 50, 4, 0.6)])

    assert leaning.x == 553
    assert leaning.placements.argmax() == Placement.COCKED
