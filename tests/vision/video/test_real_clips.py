from dataclasses import replace

import pytest

from device.cameras import video_frames
from models import BUILT_IN_SETS
from vision import Reader, Settler

CLIPS = {"throw-and-collect.mp4": ("11234", 2.27), "throw-and-rest.mp4": ("22235", 1.57)}


def marks_thrown(frames):
    settler = Settler(Reader(BUILT_IN_SETS["d6"]))
    throws = [throw for frame in frames if (throw := settler.feed(frame))]
    shown = ((die.mark + "?" * (not die.sure) for die in each.reading.dice) for each in throws)
    return ["".join(sorted(marks)) for marks in shown]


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
