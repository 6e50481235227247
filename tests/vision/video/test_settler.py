"""Frames to throws, with the real reader."""

import subprocess
import sys
import threading
from dataclasses import replace
from functools import partial

import cv2
import numpy as np
import pytest

from device.cameras.camera import frame_of
from tests.support.laid_out import laid_out
from vision import LiveSettler, Reader, Reading, Settler
from vision.video.deciding.reasons import Code


class WatchedReader(Reader):
    """Reads only while `may_read` is set."""

    def __init__(self):
        super().__init__()
        self.threads, self.may_read = [], threading.Event()
        self.may_read.set()

    def read(self, image, die_size=None):
        assert self.may_read.wait(60)
        self.threads.append(threading.current_thread())
        return super().read(image, die_size)


def throws_of(settler, frames):
    return [throw for frame in frames if (throw := settler.feed(frame))]


def marks(throws):
    return [sorted(die.mark for die in throw.reading.dice) for throw in throws]


def filmed(pictures, start=0):
    return (frame_of(n / 30, each) for n, each in enumerate(pictures, start))


@pytest.fixture
def live():
    reader = WatchedReader()
    settler = LiveSettler(reader)
    yield settler, reader
    settler.close()
    reader.may_read.set()


def test_rendered_play(play):
    frames, thrown = play

    throws = throws_of(Settler(Reader()), frames)

    assert marks(throws) == thrown
    assert all(throw.reading.sure and throw.why for throw in throws)


def test_a_picture_that_is_read_late_is_that_of_its_own_frame(play):
    frames, thrown = play

    def from_one_buffer():
        for number, frame in enumerate(frames):
            now[:] = [number]
            yield replace(frame, picture=partial(picture_of, frame, number), lasting=False)

    def picture_of(frame, number):
        assert now == [number]
        return frame.picture()

    now = []
    assert marks(throws_of(Settler(Reader()), from_one_buffer())) == thrown


def test_a_still_tray_is_read_only_once():
    reader, (picture, _) = WatchedReader(), laid_out(list("123"))
    noisy = [
        cv2.add(picture, np.random.default_rng(n).integers(0, 5, picture.shape, np.uint8))
        for n in range(4)
    ]

    assert throws_of(Settler(reader), filmed(noisy * 100)) == []
    assert len(reader.threads) == 1


def test_dice_already_there_are_no_throw_even_if_the_picture_changes_size():
    picture, _ = laid_out(list("123"))

    assert (
        throws_of(
            Settler(Reader()), filmed([picture] * 20 + [cv2.resize(picture, (500, 400))] * 20)
        )
        == []
    )


@pytest.mark.parametrize("lying", ["", "125"])
def test_counting_the_tray(lying):
    settler, (picture, _) = Settler(Reader()), laid_out(list(lying))
    assert throws_of(settler, filmed([picture] * 5)) == []

    settler.count_tray()

    assert marks(throws_of(settler, filmed([picture] * 60, 5))) == [list(lying)]


def test_a_die_that_the_reader_cannot_see_is_asked_about():
    class Blind(Reader):
        def read(self, image, die_size=None):
            return Reading()

    pictures = [laid_out([])[0]] * 5 + [laid_out(["3"], die=30)[0]] * 40
    settler = Settler(Blind())
    settler.expect(1)

    (throw,) = throws_of(settler, filmed(pictures))

    (die,) = throw.reading.dice
    assert not die.sure
    assert Code.UNEXPLAINED in [reason.code for reason in throw.why]
    assert abs(complex(die.x - 320, die.y - 240)) < 15


def test_a_stalled_worker_makes_the_same_throws_late(play, live):
    (frames, _), (settler, reader) = play, live
    reader.may_read.clear()

    assert throws_of(settler, frames) == []
    reader.may_read.set()
    late = list(iter(settler.finish, None))

    prompt = throws_of(Settler(Reader()), frames)
    assert [(t.time, t.reading) for t in late] == [(t.time, t.reading) for t in prompt] != []
    assert threading.current_thread() not in reader.threads


def test_pictures_beyond_the_memory_for_them_wait_as_jpegs(play, live, monkeypatch):
    (frames, thrown), (settler, reader) = play, live
    monkeypatch.setattr("vision.video.live.WAITING_BYTES", 2**20)
    monkeypatch.setattr("vision.video.live.MOST_WAITING_BYTES", 8 * 2**20)
    reader.may_read.clear()

    throws_of(settler, frames)
    reader.may_read.set()

    assert marks(iter(settler.finish, None)) == thrown


def test_a_worker_that_is_too_far_behind_is_a_fault(play, live, monkeypatch):
    settler, reader = live
    monkeypatch.setattr("vision.video.live.MOST_WAITING_BYTES", 2**20)
    reader.may_read.clear()

    with pytest.raises(RuntimeError, match="behind"):
        throws_of(settler, play[0])


def test_a_fault_in_the_worker_is_raised_from_feed(play, live, monkeypatch):
    (frames, _), (settler, reader) = play, live
    monkeypatch.setattr(reader, "read", lambda *_: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        throws_of(settler, frames)
        settler.finish()
    with pytest.raises(ZeroDivisionError):
        settler.feed(frames[-1])


def test_lasting_pictures_are_left_to_the_worker(play, live):
    (frames, thrown), (settler, _), callers = play, live, []

    def lasting(frame):
        def picture():
            callers.append(threading.current_thread())
            return frame.picture()

        return replace(frame, picture=picture, lasting=True)

    throws = throws_of(settler, map(lasting, frames)) + list(iter(settler.finish, None))

    assert marks(throws) == thrown
    assert callers.count(threading.current_thread()) == 1


def test_the_worker_is_ended_before_python_is():
    # Functions that are registered earlier are called later.
    program = """
import atexit, threading
atexit.register(lambda: print(*(each.name for each in threading.enumerate())))
from vision import LiveSettler, Reader
LiveSettler(Reader())
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)

    assert (ended.returncode, ended.stdout.strip()) == (0, "MainThread")


def test_closing_ends_the_worker(play):
    before = set(threading.enumerate())
    settler = LiveSettler(Reader())
    (worker,) = set(threading.enumerate()) - before

    settler.close()

    worker.join(30)
    assert not worker.is_alive()
    with pytest.raises(ValueError, match="closed"):
        settler.feed(play[0][0])
