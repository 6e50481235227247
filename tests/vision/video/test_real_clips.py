from dataclasses import replace

import pytest

from device.cameras import video_frames
from models import BUILT_IN_SETS
from vision import Reader, Settler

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
