from dataclasses import replace

import pytest

from device.cameras import video_frames
from models import BUILT_IN_SETS
from vision import Reader, Settler, Tray
from vision.video.arms import is_arm
from vision.video.observation import Observation, Region
from vision.video.schedule import Schedule
from vision.video.tracker import Tracker

CLIPS = {"throw-and-collect.mp4": ("11234", 2.27), "throw-and-rest.mp4": ("22235", 1.57)}


def marks_thrown(frames):
    settler = Settler(Reader(BUILT_IN_SETS["d6"]))
    throws = [throw for frame in frames if (throw := settler.feed(frame))]
    return ["".join(sorted(die.mark for die in throw.reading.dice)) for throw in throws]


def in_turn(shared, names, keep=lambda number: True):
    number = 0
    for name in names:
        for index, frame in enumerate(video_frames(shared / "clips" / name)):
            if keep(index):
                number += 1
                yield replace(frame, time=number / 30)


def test_clips_cut_together_give_one_throw_each_even_when_the_dice_fall_alike(shared):
    names = ["throw-and-rest.mp4", "throw-and-rest.mp4", "throw-and-collect.mp4"]

    assert marks_thrown(in_turn(shared, names)) == [CLIPS[name][0] for name in names]


def test_dice_that_rest_for_four_frames_before_the_hand_comes(shared):
    frames = in_turn(shared, ["throw-and-collect.mp4"], keep=lambda index: not 70 < index < 85)

    assert marks_thrown(frames) == ["11234"]


def test_a_die_that_stops_where_the_first_frame_had_a_hand(shared):
    frames = in_turn(shared, ["throw-and-rest.mp4"], keep=lambda index: index >= 26)

    assert marks_thrown(frames) == ["22235"]


@pytest.mark.parametrize("name", CLIPS)
def test_a_third_of_the_frames_is_enough(shared, name):
    frames = (f for n, f in enumerate(video_frames(shared / "clips" / name)) if n % 3 == 0)

    assert marks_thrown(frames) == [CLIPS[name][0]]


UNEVEN = {
    "dice land where the hand was": "0 3 5 8 11 13 17 21 24 26 30 32 35 37 39 42 46 49 51 55 57",
    "a die that was read seems covered": "0 3 5 9 13 16 19 23 27 29 33 35 37 39 42 46 48 51 55 58",
    "one there is read and one not": "0 4 7 10 13 16 19 21 25 28 31 33 37 41 44 47 50 52 54 57",
}


@pytest.mark.parametrize("early", UNEVEN.values(), ids=UNEVEN)
def test_uneven_frames_drop_no_die(shared, early):
    frames = enumerate(video_frames(shared / "clips" / "throw-and-rest.mp4"))
    kept = (frame for n, frame in frames if str(n) in early.split() or (n >= 60 and n % 3 == 0))

    assert marks_thrown(kept) == ["22235"]


def test_a_die_that_stops_against_the_edge_is_in_the_part_that_is_read():
    tracker = Tracker(Tray(1000, 1000, 50))
    schedule = Schedule(tracker)
    outline = (900, 400), (999, 400), (999, 499), (900, 499)
    against = Region(outline, 99 * 99, 45, at_edge=True, learned=True)
    assert is_arm(against, 50)
    other = Region(((500, 400), (560, 400), (560, 460), (500, 460)), 3600, 30, learned=True)
    schedule.note(seen := Observation(0, (against, other)))
    tracker.update(seen)
    tracker.history.trail = lambda *_: 9

    assert schedule.box(50, (0, 0, 1000, 1000))[2] == 1000
