from dataclasses import replace

import cv2
import numpy as np
import pytest

from device.cameras.camera import frame_of
from models.scenes import throws
from models.scenes.renderer import Pose, rotation
from tests.support.laid_out import laid_out
from tests.support.rendered_play import Evening, play_table
from vision import Doubt, Reader, Reading, Settler


@pytest.fixture
def evening():
    evening = Evening(seed=1)
    evening.play(evening.tray.wait(0.2))
    return evening


@pytest.fixture
def after_a_throw(evening):
    evening.throw("235")
    assert evening.marks_seen() == [list("235")]
    evening.seen.clear()
    return evening


def test_a_throw_is_reported_once_and_soon_after_it_rests(evening):
    evening.throw("1346", rest=2)

    assert evening.marks_seen() == [list("1346")]
    assert evening.seen[0].reading.sure
    assert evening.seen_at[0] - evening.seen[0].time < 0.3


@pytest.mark.parametrize("marks", ["6", "225"])
@pytest.mark.parametrize("pause", [0, 0.6])
def test_two_throws_with_equal_counts_are_two_throws(evening, marks, pause):
    evening.throw(marks)
    evening.play(evening.tray.collect(), evening.tray.wait(pause))
    evening.throw(marks)

    assert evening.marks_seen() == [list(marks)] * 2


@pytest.mark.parametrize(
    "action",
    [
        lambda tray: tray.reach_over(),
        lambda tray: tray.reach_over(linger=2),
        lambda tray: tray.cast_shadow(),
        lambda tray: tray.change_light(0.4),
        lambda tray: tray.change_light(0.5, seconds=1.5),
        lambda tray: tray.nudge(0),
        lambda tray: tray.collect(),
        lambda tray: tray.collect(keep=1),
    ],
    ids=["hand", "slow hand", "shadow", "lamp", "dusk", "nudge", "collect", "collect some"],
)
def test_no_throw(after_a_throw, action):
    after_a_throw.play(action(after_a_throw.tray), after_a_throw.tray.wait(1.2))

    assert after_a_throw.seen == []


def test_lights_off_and_on_again_is_no_throw(after_a_throw):
    tray = after_a_throw.tray
    after_a_throw.play(
        tray.change_light(0.02), tray.wait(1), tray.change_light(1, 0.3), tray.wait(1)
    )

    assert after_a_throw.seen == []


def test_a_bumped_camera_is_no_throw(after_a_throw):
    still = after_a_throw.tray.picture
    after_a_throw.play(np.roll(still, (min(n, 6) * 4, min(n, 6) * 6), (0, 1)) for n in range(40))

    assert after_a_throw.seen == []


def test_dice_left_lying_are_not_counted_again(after_a_throw):
    after_a_throw.throw("66")

    assert after_a_throw.marks_seen() == [list("66")]
    assert sorted(die.mark for die in after_a_throw.seen[0].leftovers) == list("235")


def test_dice_snatched_up_at_once_are_not_lost(evening):
    evening.throw("145", rest=0)
    evening.play(evening.tray.collect(), evening.tray.wait(1.2))

    assert evening.marks_seen() == [list("145")]


def test_a_slow_camera():
    evening = Evening(seed=2, fps=10)
    evening.play(evening.tray.wait(0.3))
    for marks in ("12", "456"):
        evening.throw(marks, rest=0.8)
        evening.play(evening.tray.collect(), evening.tray.wait(0.5))

    assert evening.marks_seen() == [list("12"), list("456")]


def test_a_throw_that_rests_as_the_frames_end(evening):
    evening.throw("36", rest=0)
    while not evening.seen and not (last := evening.settler.finish()):
        evening.play(evening.tray.wait(1 / 30))

    assert evening.seen == []
    assert sorted(die.mark for die in last.reading.dice) == list("36")
    assert evening.settler.finish() is None


def test_a_still_tray_is_never_read(after_a_throw, monkeypatch):
    after_a_throw.play(after_a_throw.tray.wait(0.5))
    readings = []
    monkeypatch.setattr(after_a_throw.reader, "read", lambda *args: readings.append(args))

    after_a_throw.play(after_a_throw.tray.wait(12))

    assert readings == []


def test_dice_already_there_are_no_throw_even_if_the_picture_changes_size():
    settler, (picture, _) = Settler(Reader()), laid_out(list("123"))
    pictures = [picture] * 20 + [cv2.resize(picture, (500, 400))] * 20

    assert not any(settler.feed(frame_of(n / 30, each)) for n, each in enumerate(pictures))


def test_a_shadow_that_pauses_over_the_tray_spoils_no_later_throw(evening):
    shadows = list(evening.tray.cast_shadow())
    evening.play(shadows[:15], [shadows[15]] * 20, shadows[15:], evening.tray.wait(0.2))
    evening.throw("123456")

    assert evening.marks_seen() == [list("123456")]
    assert evening.seen_at[0] - evening.seen[0].time < 0.4


@pytest.mark.parametrize(
    "table",
    [24, 65, 69, 87, 159],
    ids=[
        "a nudge on a busy carpet",
        "a nudge by a hand as dark as the table",
        "a leftover hidden for a moment by rolling dice",
        "a die that lands as a collected one lay, beside a leftover",
        "a cloth whose pattern looks like half a die at the picture's edge",
    ],
)
def test_each_throw_is_counted_once_despite(table):
    assert [verdict.split(",")[0] for verdict in play_table(table)] == ["right"] * 5


def test_a_doubtful_spot_noticed_after_a_throw_is_no_second_throw(evening, monkeypatch):
    read = evening.reader.read

    def with_a_late_side(*arguments):
        dice = read(*arguments).dice
        if evening.seen and dice:
            dice += (replace(dice[0], x=dice[0].x + 20, mark="6", doubt=Doubt.COCKED),)
        return Reading(dice)

    monkeypatch.setattr(evening.reader, "read", with_a_late_side)
    evening.throw("123", rest=1.5)

    assert evening.marks_seen() == [list("123")]


def test_a_lone_cocked_die_is_doubted_once_the_camera_has_seen_flat_ones(evening, monkeypatch):
    evening.throw("1234")
    evening.play(evening.tray.collect(), evening.tray.wait(0.5))
    tip = rotation((0.5, 0, 0))
    monkeypatch.setattr(throws, "Pose", lambda *pose: Pose(*pose[:3], tip @ pose[3]))

    evening.throw("5")

    assert [die.doubt for die in evening.seen[1].reading.dice] == [Doubt.COCKED]
