import cv2
import numpy as np
import pytest

from vision.marks.ink import ink_of, overlaps


def side(letter, turn=0, shift=0, body=(230, 230, 230), ink=(20, 20, 20)):
    large = np.full((288, 288, 3), body, np.uint8)
    cv2.putText(large, letter, (108, 180), cv2.FONT_HERSHEY_SIMPLEX, 3.4, ink, 12)
    matrix = cv2.getRotationMatrix2D((143.5, 143.5), turn, 1)
    matrix[0, 2] += 4 * shift
    turned = cv2.warpAffine(large, matrix, (288, 288), borderValue=body)
    return cv2.resize(turned, (72, 72), interpolation=cv2.INTER_AREA)


def overlap(one, other):
    return overlaps(ink_of(one, movable=True), [ink_of(other)])[0]


@pytest.mark.parametrize(
    "change",
    [{"turn": 113}, {"shift": 2}, {"body": (30, 30, 160), "ink": (250, 250, 250), "turn": 200}],
)
def test_the_same_drawing_matches_at_any_turn_place_and_colour(change):
    assert overlap(side("R", **change), side("R")) > 0.93


def test_one_stroke_tells_two_drawings_apart():
    assert overlap(side("E", turn=40), side("F")) < 0.9


def test_a_blank_matches_only_a_blank():
    assert overlap(side("", body=(0, 0, 0)), side("")) == pytest.approx(1)
    assert overlap(side(""), side("R")) < 0.3
