"""The ways in which people throw, and what is no throw, from observations alone."""

from dataclasses import replace
from itertools import groupby

import pytest

from tests.support.observed_table import Lying, Table
from vision import Doubt
from vision.video.deciding.reasons import Code, DecisionKind

TWO, THREE, FIVE = Lying("2", 10 + 4j), Lying("3", 12 + 7j), Lying("5", 9 + 11j)
SIX = Lying("6", 16 + 12j)


@pytest.fixture(params=[10, 30, 60], ids="{} fps".format)
def fps(request):
    return request.param


def scoop_and_drop(table, *dice, over=11 + 8j):
    table.pick_up(*table.dice)
    table.shake(over)
    table.dice += dice
    table.wait(0.3)


def test_a_toss_is_reported_once_and_soon(fps):
    table = Table(fps=fps)
    table.toss(TWO, THREE, FIVE)
    stopped = table.time
    table.wait(2)

    assert table.reported == ["235"]
    assert table.decided_at[0] - stopped <= 0.2 + 1 / fps + 1e-6


def test_the_same_dice_tossed_again_are_another_throw(fps):
    table = Table(TWO, THREE, fps=fps)
    table.pick_up(TWO, THREE)
    table.leave()
    table.toss(TWO, THREE)
    table.wait()

    assert table.reported == ["23"]


def test_a_low_drop_stays_open_while_the_hand_hides_part_of_it(fps):
    table = Table(TWO, THREE, fps=fps)
    scoop_and_drop(table, Lying("4", 16 + 9j, 30), Lying("6", 9 + 8j, 60))
    table.wait(2)
    assert table.reported == []

    table.leave()
    table.wait()

    assert table.reported == ["46"]


@pytest.mark.parametrize("marks", ["23", "32", "22", "46"])
def test_whether_dice_were_thrown_does_not_depend_on_their_marks(marks):
    dropped, nudged = Table(TWO, THREE), Table(TWO, THREE)
    scoop_and_drop(dropped, Lying(marks[0], 13 + 9j, 30), Lying(marks[1], 9 + 8j, 60))
    nudged.reach(THREE.place)
    nudged.dice[1] = Lying(marks[0], THREE.place + 1)
    for table in dropped, nudged:
        table.leave(0.2)
        table.wait()

    assert dropped.reported == ["".join(sorted(marks))]
    assert nudged.reported == []


@pytest.mark.parametrize("step", [0.05, 0.3, 0.6, 1.5, 3])
@pytest.mark.parametrize("seconds", [0, 0.5, 1.2])
def test_the_same_motion_gives_the_same_answer_whatever_the_die_then_shows(step, seconds):
    def kinds(mark):
        table = Table(TWO, FIVE)
        table.reach(TWO.place)
        table.wait(seconds)
        table.dice[0] = Lying(mark, TWO.place + step, 10 * step)
        table.leave()
        table.wait()
        return [(each.kind, each.why) for each in table.decisions]

    assert kinds("2") == kinds("6") != []


def test_a_dropped_die_that_lands_where_another_lay_is_part_of_the_throw():
    table = Table(TWO, THREE)
    scoop_and_drop(table, replace(THREE, place=THREE.place + 0.3, angle=35), Lying("6", 9 + 8j, 60))
    table.leave()
    table.wait()

    assert table.reported == ["36"]


def test_a_die_that_lands_just_as_an_earlier_one_lay_brings_a_question():
    table = Table(TWO, THREE)
    table.pick_up(TWO, THREE)
    table.leave(0.2)
    table.shake(4 + 12j)
    table.dice += [replace(THREE, mark="6", doubt=Doubt.UNCLEAR), Lying("1", 16 + 3j, 40)]
    table.wait(0.1)
    table.dice[0] = replace(THREE, mark="6")
    table.leave()
    table.wait()

    assert table.reported == ["1?"]


def test_dice_that_turn_up_just_after_a_doubtful_throw_may_be_the_rest_of_it():
    table = Table()
    table.toss(replace(TWO, doubt=Doubt.UNCLEAR))
    table.wait(0.7)
    table.reach(FIVE.place)
    table.dice.append(FIVE)
    table.leave()
    table.wait()

    assert table.reported == ["2?", "5?"]


def test_a_cup_is_lifted(fps):
    table = Table(fps=fps)
    table.reach(10 + 7j)
    table.dice += Lying("1", 9 + 6j), Lying("4", 11 + 8j)
    table.wait()
    table.leave(0.8)
    table.wait()

    assert table.reported == ["14"]


def test_dice_come_out_of_a_tower_one_after_another(fps):
    table = Table(fps=fps)
    for die in TWO, THREE, FIVE:
        table.toss(die, start=5 + 7j, seconds=0.3)
        table.wait(0.1)
    table.wait()

    assert table.reported == ["235"]


def test_dice_dribbled_out_one_by_one_are_one_throw(fps):
    table = Table(fps=fps)
    for die in TWO, THREE, FIVE:
        table.reach(complex(4, die.place.imag))
        table.toss(die, start=complex(7.5, die.place.imag), seconds=0.3)
        table.wait(0.3)
    table.leave()
    table.wait()

    assert table.reported == ["235"]


def test_some_dice_are_thrown_again_beside_kept_ones(fps):
    table = Table(TWO, THREE, FIVE, fps=fps)
    table.pick_up(FIVE)
    table.leave()
    table.toss(SIX)
    table.wait()

    assert table.reported == ["6"]
    assert sorted(die.mark for die in table.last_throw.leftovers) == ["2", "3"]


def test_a_die_that_is_knocked_over_is_doubted(fps):
    table = Table(THREE, fps=fps)
    table.toss(striker := Lying("1", THREE.place - 1), seconds=0.3)
    table.dice.clear()
    table.toss(TWO, Lying("4", 13.5 + 7.5j), start=[striker.place, THREE.place], seconds=0.3)
    table.wait()

    assert table.reported == ["24?"]
    assert table.doubts == [Doubt.KNOCKED]


def test_a_hand_that_rests_on_the_rim_does_not_hold_up_a_throw(fps):
    table = Table(fps=fps)
    table.reach(-0.5 + 12j)
    table.wait(2)
    table.toss(TWO, THREE, start=15 + 1j)
    table.wait(0.3)

    assert table.reported == ["23"]


def test_a_hand_that_never_stops_hiding_the_tray_makes_it_ask():
    table = Table(TWO, THREE)
    scoop_and_drop(table, Lying("4", 16 + 9j), Lying("6", 9 + 8j))
    table.wait(6)
    table.leave()
    table.wait()

    assert table.reported == ["4?", "6?"]
    assert table.decisions[0].why[-1].code.doubt is Doubt.HIDDEN


def test_another_persons_hand_comes_before_the_throwers_has_left(fps):
    table = Table(fps=fps)
    table.reach(6 + 4j)
    table.toss(SIX, start=9 + 5j)
    table.dice.append(Lying("1", 7 + 4j))
    table.reach(4 + 11j, hand="other")
    table.leave()
    table.wait(0.3)
    table.leave(hand="other")
    table.wait()

    assert table.reported == ["16"]


def test_dice_that_a_second_hand_covers_as_they_roll_are_waited_for():
    table = Table()
    table.reach(-2 + 11j, hand="other")
    table.toss(TWO, seconds=0.3, start=15 + 1j)
    table.toss(FIVE, seconds=0.13, start=15 + 11j)
    table.hands["other"] = FIVE.place
    table.wait()
    table.leave(hand="other")
    table.wait()

    assert table.reported == ["25"]


def test_dice_that_are_snatched_up_at_once_are_not_lost():
    table = Table()
    table.expected = 3
    table.toss(TWO, THREE)
    table.wait(0.1)
    table.pick_up(TWO, THREE)
    table.leave()
    table.wait()

    assert table.reported == ["23"]


def test_a_hand_held_camera(fps):
    table = Table(SIX, fps=fps)
    table.toss(TWO, THREE)
    for _ in range(2 * fps):
        table.view += (1 - 0.5j) / fps
        table.step()

    assert table.reported == ["23"]
    assert [die.mark for die in table.last_throw.leftovers] == ["6"]


def test_a_held_tray_is_jerked_so_that_its_dice_jump(fps):
    table = Table(TWO, THREE, fps=fps)
    table.dice.clear()
    table.toss(Lying("2", 13 + 3j), Lying("3", 14 + 9j), start=[TWO.place, THREE.place])
    table.wait(0.4)

    assert table.reported == ["23"]


def hover(table):
    table.reach(THREE.place)
    table.wait(2)
    table.leave()


def nudge(table):
    table.reach(THREE.place)
    table.dice[1] = replace(THREE, place=THREE.place + 1.2, angle=4)
    table.leave(0.2)


def sort(table):
    for index, place in enumerate((8 + 2j, 9.5 + 9j)):
        table.reach(table.dice[index].place)
        table.reach(place, 0.2)
        table.dice[index] = replace(table.dice[index], place=place)
    table.leave(0.2)


def collect(table):
    table.pick_up(*table.dice)
    table.leave()


def bump(table):
    table.dice = [replace(die, place=die.place + 0.65) for die in table.dice]


def switch_the_lamp_off_and_on(table):
    table.time += 3
    table.step(blind=True)


@pytest.mark.parametrize("act", [hover, nudge, collect, bump, switch_the_lamp_off_and_on])
def test_no_throw(act, fps):
    table = Table(TWO, THREE, FIVE, fps=fps)
    act(table)
    table.wait(2)
    table.toss(SIX)
    table.wait()

    assert table.reported == ["6"]


def test_sorted_dice_are_at_most_asked_about(fps):
    table = Table(TWO, THREE, FIVE, fps=fps)
    sort(table)
    table.wait(2)
    table.toss(SIX)
    table.wait()

    assert table.reported in (["6"], ["2?3?", "6"])


def test_dice_that_are_scooped_and_dropped_with_no_shake_are_not_lost(fps):
    table = Table(TWO, close := Lying("3", 11.5 + 5j), fps=fps)
    table.reach(close.place, 0.2)
    table.wait(0.2)
    table.dice = [Lying("4", 9.5 + 6.5j, 30), Lying("6", 13 + 3j, 60)]
    table.leave(0.2)
    table.wait()

    assert [marks.replace("?", "") for marks in table.reported] == ["46"]


# Which of these is missed most depends on the fitted weights.
NOT_SO = {code for code in Code if code.otherwise}


@pytest.mark.parametrize(
    ("act", "codes"),
    [(hover, {Code.NOTHING_NEW}), (nudge, NOT_SO), (collect, {Code.TAKEN_AWAY}), (bump, NOT_SO)],
)
def test_no_throw_has_a_reason(act, codes):
    table = Table(TWO, THREE, FIVE)
    act(table)
    table.wait(2)

    assert [(each.kind, each.why[0].code in codes) for each in table.decisions] == [
        (DecisionKind.NO_THROW, True)
    ]
    assert table.decisions[0].why[0].words


def test_between_a_nudge_and_a_throw_it_asks():
    def reported(seconds):
        table = Table(THREE)
        table.reach(THREE.place + 1)
        table.shake(THREE.place + 1, beats=round(seconds / 0.15))
        table.dice = [Lying("3", THREE.place + seconds / 2 + 0.7, 25)]
        table.leave(0.2)
        table.wait()
        return "".join(table.reported)

    assert [key for key, _ in groupby(reported(n / 5) for n in range(10))] == ["", "3?", "3"]


def test_it_asks_when_it_cannot_tell_a_throw_from_a_nudge():
    table = Table(THREE)
    table.reach(THREE.place)
    table.wait(0.9)
    table.dice = [Lying("3", THREE.place + 2, 25)]
    table.leave()
    table.wait()

    assert table.doubts == [Doubt.MAYBE_NOT_THROWN]


def test_a_die_that_an_unseen_finger_hid_for_a_while_is_no_throw():
    table = Table(TWO, THREE)
    for dice in [TWO], [TWO, THREE]:
        table.dice = dice
        table.wait(1.5)

    assert table.reported == []


def test_three_dice_that_move_as_one_show_that_the_view_turned():
    table = Table(*(dice := [TWO, THREE, FIVE]))
    table.wait(0.2)
    table.dice = []
    turned = [replace(die, place=(die.place - 10 - 7j) * 1j + 10 + 7j) for die in dice]
    table.toss(*turned, start=[die.place for die in dice])
    table.wait()

    assert table.reported == []


def test_a_kept_die_that_the_hand_brushed_is_not_silently_in_the_throw():
    table = Table(TWO, THREE)
    scoop_and_drop(table, replace(TWO, place=TWO.place + 0.2), Lying("6", 9 + 8j, 60), over=10 + 6j)
    table.leave()
    table.wait()

    assert table.reported in (["6"], ["2?6"])


def test_dice_beside_a_mug_are_reported_at_once():
    table = Table()
    table.reach(2 + 7j, hand="mug")
    table.wait(2.5)
    table.toss(Lying("4", 5.8 + 7j), TWO, start=15 + 1j)
    table.wait(0.3)

    assert table.reported == ["24"]


def test_a_throw_of_one_die_does_not_account_for_a_second_that_was_picked_up():
    table = Table(TWO, THREE)
    table.pick_up(TWO, THREE)
    table.shake(14 + 12j)
    table.toss(SIX, start=6 + 2j)
    table.leave(0.1)
    table.wait(0.2)

    assert table.reported == ["6"]
    assert len(table.decider.tracker.departed) == 1


def test_a_faint_die_that_is_doubtful_at_first_is_not_taken_for_an_old_one():
    table, faint = Table(), Lying("4", 6 + 3j, doubt=Doubt.MAYBE_NOT_A_DIE)
    # It never differs from the background.
    table._background |= {faint}
    table.reach(faint.place)
    table.dice.append(faint)
    table.leave()
    table.wait(0.1)
    table.dice = [replace(faint, doubt=None)]
    table._background = set(table.dice)
    table.toss(SIX, start=15 + 1j)
    table.wait(2)

    assert [marks.replace("?", "") for marks in table.reported] == ["46"]


def test_it_asks_when_dice_moved_while_frames_were_missing():
    table = Table(TWO, THREE)
    table.wait(0.2)
    table.time, table.dice = table.time + 3, [FIVE, SIX]
    table.step(blind=True)
    table.wait()

    assert table.doubts == [Doubt.MAYBE_NOT_THROWN] * 2


@pytest.mark.parametrize("dice", [[], [TWO]], ids=["alone", "beside a die"])
def test_a_new_thing_of_a_dies_size_is_a_doubtful_die(dice):
    table = Table()
    table.toss(*dice, Lying(None, 14 + 9j))
    table.wait()

    assert len(table.last_throw.dice) == len(dice) + 1
    assert table.doubts == [Doubt.MAYBE_NOT_A_DIE]


def test_a_request_for_more_dice_waits_for_a_late_one():
    table = Table()
    table.expected = 3
    table.toss(TWO, THREE)
    table.wait(0.8)
    table.toss(FIVE)
    table.wait(0.3)

    assert table.reported == ["235"]


@pytest.mark.parametrize("expected", [1, 5])
def test_a_request_never_pads_or_trims(expected):
    table = Table()
    table.expected = expected
    table.toss(TWO, THREE)
    table.wait(2)

    assert table.reported == ["23"]


def test_counting_the_tray_gives_what_lies_there_and_no_throw_follows():
    table = Table(TWO)
    table.expected = 5
    table.toss(THREE)
    table.wait(0.3)
    table.step(count=True)
    table.wait(2)

    assert table.reported == ["23"]


def test_a_throw_that_rests_as_the_frames_end():
    table = Table()
    table.toss(TWO, THREE)
    table.wait(0.1)

    assert table.reported == []
    assert [die.mark for die in table.decider.finish().dice if die.sure] == ["2", "3"]
    assert table.decider.finish() is None
