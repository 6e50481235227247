"""Teaching on rendered rigs whose seeds the weights were not fitted to."""

from collections import Counter

import pytest

from calibration.dice.lessons import Lesson
from calibration.dice.teaching import Sample, teach
from calibration.fitting.rigs import DIE, TAUGHT, UNTAUGHT, Rig, found
from models.inputs import cut_example
from tests.support.baseline import shortfalls
from tests.support.rendered_rigs import DottedRig, taught_and_read
from tests.support.taught_dice import COLOURS, cube, in_order, photo_of
from vision import Reader

DOTS = ("red", "green", "blue")
MIXED = ((225, 232, 235), (130, 215, 240), (235, 205, 175))


def counts_over(rigs, *lesson):
    total = Counter()
    for rig in rigs:
        total.update(taught_and_read(rig, *lesson))
    return total


@pytest.mark.parametrize(("table", "examples"), [("one_example", 1), ("four_examples", 4)])
def test_taught_marks_are_sure_and_others_are_not(table, examples):
    counts = counts_over(map(Rig, range(1000, 1012)), TAUGHT, UNTAUGHT, examples)
    assert not shortfalls(f"teaching.{table}", **counts)


@pytest.mark.parametrize(("table", "bodies"), [("dots", MIXED[:1]), ("dots_on_mixed_dice", MIXED)])
def test_pen_dots_are_told_apart_by_colour_and_another_pen_is_doubted(table, bodies):
    rigs = [DottedRig(seed, bodies) for seed in range(1000, 1008)]
    assert not shortfalls(f"teaching.{table}", **counts_over(rigs, DOTS, ("black",), 4))


def test_a_lesson_sorts_pen_dots_by_colour_throw_by_throw():
    rig, lesson, marks = DottedRig(1000), Lesson(), []
    for _ in range(3):
        seen = found(*rig.throw(DOTS * 2), DIE)
        lesson.add([each.example for each in seen])
        marks += [each.mark for each in seen]
    groups = [{marks[die - 1] for die in dice} for dice in lesson.groups.values()]
    assert sorted(map(sorted, groups)) == [["blue"], ["green"], ["red"]]


def test_bare_sides_of_three_colours_can_be_taught():
    colours = [*range(len(COLOURS))] * 3
    cubes = [cube("blank", colour) for colour in colours]
    picture, centres = photo_of(cubes, seed=1)
    examples = [cut_example(picture, *centre, DIE) for centre in centres]
    dice, _ = teach("paint", list(map(Sample, examples, map(str, colours))))

    picture, centres = photo_of(cubes, seed=2)

    read = in_order(Reader(dice.dice_set).read(picture), centres)
    assert [(die.mark, die.sure) for die in read] == [(str(colour), True) for colour in colours]
