"""Reading numbered dice, on rendered pictures."""

from dataclasses import replace

import numpy as np
import pytest

from calibration.dice.corrections import correction_for
from calibration.dice.examples import clear_dice
from calibration.dice.files import set_from_bytes, set_to_bytes
from calibration.dice.ready_sets import ready_set
from calibration.dice.teaching import Sample, teach
from calibration.tray.measure import measure_tray
from models import BUILT_IN_SETS
from models.inputs import cut_example
from models.numbered import NUMBER, SHAPES, taught_name
from models.scenes import DemoTray, numbered
from models.scenes.demo import felt_tray, numbered_die
from models.scenes.renderer import Pose, rotation
from tests.support.baseline import shortfalls
from tests.support.laid_out import laid_out
from tests.support.taught_dice import in_order
from vision import Doubt, Frame, Reader, Settler


def read(marks, reader=None, **how):
    picture, centres = laid_out(marks, die=56, columns=5, **how)
    reading = (reader or Reader()).read(picture)
    assert len(reading.dice) == len(marks)
    return in_order(reading, centres)


def names(dice):
    return [taught_name(die.shape, die.mark) if die.shape else die.mark for die in dice]


def test_every_side_of_every_shape_is_read():
    throws = [[taught_name(shape, mark) for mark in marks] for shape, marks in SHAPES.items()]

    pairs = [pair for sides in throws for pair in zip(sides, read(sides), strict=True)]

    wrong = [die for side, die in pairs if names([die]) != [side]]
    assert not shortfalls(
        "numbered.rendered",
        wrong=len(wrong),
        sure=sum(die.sure for _, die in pairs),
        sure_wrong=sum(die.sure for die in wrong),
    )


def test_only_a_d6_counts_as_a_pip_die_does():
    picture, _ = laid_out(["d6-5", "d6-1", "2", "d8-5", "d20-4"], die=56)

    reading = Reader().read(picture)

    assert reading.counts == {"skull": 1, "shield": 1, "special": 1}
    assert sorted(die.as_json().get("shape", "") for die in reading.dice) == [
        "",
        "d20",
        "d6",
        "d6",
        "d8",
    ]


def test_a_set_with_no_pips_reads_a_d20_and_doubts_a_d6():
    d20, d6 = read(["d20-17", "d6-5"], Reader(BUILT_IN_SETS["heroquest"]))

    assert (d20.shape, d20.mark, d20.face, d20.sure) == ("d20", "17", NUMBER, True)
    assert d6.doubt is Doubt.UNKNOWN_MARK


D20S = [taught_name("d20", mark) for mark in SHAPES["d20"][:10]]
STEEP = (0, -0.65)


def test_from_a_slant_the_cubes_keep_a_d20_from_being_read_by_its_side():
    for mark in D20S:
        die = read([mark, "2", "5"], lean=STEEP)[0]
        assert names([die]) == [mark] or not die.sure


def test_so_does_a_tray_that_was_measured_with_cubes():
    picture, _ = laid_out(list("2356"), die=56, lean=STEEP)
    setup, _ = measure_tray([(picture, clear_dice(picture))])

    dice = read(D20S, Reader(tray=replace(setup.tray, outline=())), lean=STEEP)

    assert all(
        name == mark or not die.sure
        for name, mark, die in zip(names(dice), D20S, dice, strict=True)
    )


@pytest.mark.parametrize("seed", range(4))
def test_a_live_throw_of_a_mixed_handful_is_right_or_asked_about(seed):
    tray, settler = DemoTray(BUILT_IN_SETS["heroquest"], seed), Settler(Reader())
    pictures = [*tray.throw(2, ["d4", "d8", "d10", "d100", "d12", "d20"])]
    pictures += [tray.picture] * 40

    fed = (
        settler.feed(Frame(at / 30, each, lambda each=each: each))
        for at, each in enumerate(pictures)
    )
    (throw,) = filter(None, fed)

    assert len(throw.reading.dice) == 8
    marks = sorted(die.mark for die in throw.reading.dice)
    assert marks == sorted(tray.marks) or not throw.reading.sure


def ornate_d8s(marks, seed):
    """A picture of one ornate die, showing each of `marks`, and an example of each."""
    rng, poses = np.random.default_rng(seed), []
    for at, mark in enumerate(marks):
        solid = numbered.ornate(np.random.default_rng(2), numbered_die("d8", mark))
        place = np.array([100.0 + at % 4 * 130, 130 + at // 4 * 150])
        poses.append(Pose(solid, place, 64, rotation((0, 0, rng.uniform(0, 7)))))
    picture, drawn = felt_tray(rng, (420, 600)).draw(poses)
    return picture, [each.centre for each in drawn]


def examples_of(marks, seed):
    picture, centres = ornate_d8s(marks, seed)
    return [
        cut_example(picture, d.x, d.y, d.size) for d in in_order(Reader().read(picture), centres)
    ]


def read_ornate(dice_set):
    picture, centres = ornate_d8s(SHAPES["d8"], seed=9)
    return in_order(Reader(dice_set).read(picture), centres)


def test_an_ornate_die_is_asked_about_until_it_is_taught():
    sides = [taught_name("d8", mark) for mark in SHAPES["d8"]]
    samples = [
        each for seed in range(3) for each in map(Sample, examples_of(SHAPES["d8"], seed), sides)
    ]
    taught = set_from_bytes(
        set_to_bytes(teach("ours", samples, BUILT_IN_SETS["auto"].marks)[0]), ""
    )

    dice = read_ornate(taught.dice_set)

    assert not any(die.sure for die in read_ornate(BUILT_IN_SETS["auto"]))
    sure = [
        name == side for name, side, die in zip(names(dice), sides, dice, strict=True) if die.sure
    ]
    assert len(sure) >= 5
    assert all(sure)
    assert names(read(["3", "d20-4"], Reader(taught.dice_set))) == ["3", "d20-4"]


def test_one_corrected_side_of_an_ornate_die_does_not_pass_for_the_others():
    dice = ready_set("auto")
    for seed in range(2):
        (example,) = examples_of(["5"], seed)
        dice = dice.corrected(correction_for(dice, f"die-{seed}", example, NUMBER, "d8-5"))
    dice = set_from_bytes(set_to_bytes(dice), "")

    sure = {
        mark: die.mark
        for mark, die in zip(SHAPES["d8"], read_ornate(dice.dice_set), strict=True)
        if die.sure
    }

    assert dice.dice_set == BUILT_IN_SETS["auto"]
    assert sure.items() <= {("5", "5")}
