from dataclasses import replace
from pathlib import Path

import pytest

from calibration.dice.files import read_set
from calibration.dice.ready_sets import ready_set
from calibration.evaluate.fairness import judge_shapes
from device.game.shots import Shot
from device.rig.tallies import camera_dice
from rules import Die
from rules.table import Throw
from tests.support.hosting import dice as laid_out

SKY = read_set(Path(__file__).parents[2] / "calibration" / "samples" / "dice-set-1.json")
HEROQUEST = "skull skull skull shield shield black-shield"


def counted(host, dice, **options):
    return len(camera_dice(host.game, dice, tonight=False, **options).dice)


def stored_by_version_1(host, marks):
    thrown = Throw(tuple(Die("skull", mark) for mark in marks.split()), "camera")
    shot = Shot.model_validate({"picture": None, "width": 9, "height": 9, "dice": []})
    host.game.play(None, lambda _: thrown, shot)


@pytest.mark.parametrize("sealed", [False, True])
def test_only_throws_read_with_the_set_count(host, sealed):
    rig = host.rig
    rig.choose("heroquest")
    host.lands(" ".join([HEROQUEST] * 10))
    host.player.throw(skull=2)
    if sealed:
        host.master.post("evenings")
    rig.choose("heroscape")
    page = host.master.http.get("/master/fairness").text
    assert "0 dice so far" in page
    assert "1 throw read with another set" in page and "1 throw typed" in page
    rig.choose("heroquest")
    assert "60 dice so far" in host.master.http.get("/master/fairness").text


def test_each_shape_is_judged_apart_and_never_as_pips(host):
    for _ in range(3):
        host.lands("d4-1 " * 20 + "d8-5 d6-2 d8-3?")
    tally = camera_dice(host.game, ready_set("d6"), tonight=False)
    assert (tally.dice, tally.other_sets) == ([], 0)
    judged = judge_shapes(tally.numbered)
    found = {shape: (each.dice, each.unclear, each.verdict) for shape, each in judged.items()}
    assert found == {"d4": (60, 0, "biased"), "d6": (3, 0, "too-few"), "d8": (3, 3, "too-few")}
    page = host.master.http.get("/master/fairness").text
    assert "Every d4 that the camera has read" in page and "1 too often" in page


def test_a_fair_d20_takes_more_throws_to_clear_than_a_d6():
    def verdict(sides, dice):
        thrown = [(f"d{sides}", str(n % sides + 1)) for n in range(dice)]
        return judge_shapes(thrown)[f"d{sides}"].verdict

    assert [verdict(6, 240), verdict(20, 240), verdict(20, 400)] == [
        "no-bias-seen",
        "too-few",
        "no-bias-seen",
    ]


def test_a_taught_set_is_known_by_its_marks_and_not_by_its_name(host):
    host.rig.adopt(SKY)
    host.lands(SKY.marks[0].name)
    first, *rest = SKY.marks
    more = replace(first, sides=1, examples=first.examples * 2)
    other_art = replace(first, examples=rest[0].examples)
    assert counted(host, replace(SKY, name="Sky", marks=(more, *rest))) == 1
    assert counted(host, replace(SKY, marks=(other_art, *rest))) == 0
    assert counted(host, replace(SKY, marks=(*SKY.marks, replace(first, name="new")))) == 0


def test_an_evening_that_recorded_no_set_counts_if_all_its_marks_fit(host):
    stored_by_version_1(host, "skull shield")
    stored_by_version_1(host, "black-shield")
    host.master.post("evenings")
    stored_by_version_1(host, SKY.marks[0].name)
    assert [counted(host, ready_set(name)) for name in ("heroquest", "heroscape")] == [3, 0]
    assert counted(host, SKY) == 0
    stored_by_version_1(host, " ".join(mark.name for mark in SKY.marks))
    assert counted(host, SKY) == 1 + len(SKY.marks)


def test_what_auto_read_can_be_judged_as_a_set_that_it_fits(host):
    host.lands(HEROQUEST)
    assert counted(host, ready_set("heroquest")) == 0
    assert counted(host, ready_set("heroquest"), or_auto=True) == 6
    assert counted(host, ready_set("heroscape"), or_auto=True) == 0


def marks_counted(host):
    return sorted(mark for mark, _ in camera_dice(host.game, ready_set("auto"), False).dice)


def count_the_tray(host, dice):
    host.camera.in_tray, before = dice, host.game.now
    host.player.post("camera", action="count-tray")
    host.until(lambda: host.game.now is not before)


def test_a_die_that_is_thrown_again_counts_for_both_its_landings(host):
    throw = host.lands("1 2? 3 4 5")
    for die in (0, 1):
        host.master.do("discard", throw=throw, die=die, again=True)
    host.master.do("discard", throw=throw, die=2, cocked=True)
    host.master.do("discard", throw=throw, die=3)
    host.lands("6 6 6")
    assert marks_counted(host) == ["", "1", "5", "6", "6", "6"]


@pytest.mark.parametrize("sealed", [False, True])
def test_counting_the_tray_adds_only_the_dice_that_were_missed(host, sealed):
    host.lands("_ _ _ _ _ 4")
    host.lands("1 2", leftovers="_ _ _ _ _ 4")
    for _ in range(2):
        count_the_tray(host, laid_out("1 2 3") + laid_out("_ _ _ _ _ 4", y=320))
    if sealed:
        host.master.post("evenings")
    assert marks_counted(host) == ["1", "2", "3", "4"]


def test_a_count_stands_in_for_a_throw_that_was_taken_back(host):
    host.lands("1 2")
    host.master.do("undo")
    count_the_tray(host, laid_out("1 2"))
    host.lands("1 2")
    assert marks_counted(host) == ["1", "1", "2", "2"]
