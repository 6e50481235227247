from itertools import islice

import numpy as np
import pytest

from device.cameras import CameraError
from device.cameras.camera import CutOffError
from device.cameras.phone import Absence, PhoneCamera, SessionOverError
from vision.photos import encode_jpeg


def grey(level, shape=(480, 640)):
    return encode_jpeg(np.full((*shape, 3), level, np.uint8))


def seen(frames, count):
    return [(frame.time, int(frame.picture()[0, 0, 0])) for frame in islice(frames, count)]


@pytest.fixture
def camera(clock):
    return PhoneCamera(clock)


def filming(camera):
    session = camera.begin()
    camera.deliver(session, [(1, grey(10))])
    frames = camera.frames()
    assert seen(frames, 1) == [(1, 10)]
    return session, frames


def test_time_passes_only_by_the_phones_word(camera, clock):
    session, frames = filming(camera)
    camera.deliver(session, [(1.1, grey(20)), (1.2, b""), (1.3, b"")])
    clock.sleep(2)
    assert seen(frames, 5) == [(1.1, 20), (1.2, 20), (1.3, 20), (1.3, 20), (1.3, 20)]


def test_a_request_that_comes_twice_counts_once(camera):
    session, frames = filming(camera)
    for _ in range(2):
        camera.deliver(session, [(2, grey(20)), (3, grey(30))])
    assert seen(frames, 3) == [(2, 20), (3, 30), (3, 30)]


def test_a_computer_that_falls_behind_takes_ten_frames_a_second_until_it_has_caught_up(camera):
    session, frames = filming(camera)
    camera.deliver(session, [(1 + number / 30, b"") for number in range(1, 16)])
    numbers = [round((time - 1) * 30) for time, _ in seen(frames, 9)]
    assert numbers == [3, 6, 9, 10, 11, 12, 13, 14, 15]


def test_one_that_has_stood_still_skips_to_recent_frames(camera):
    session, frames = filming(camera)
    camera.deliver(session, [(2, grey(20)), *((second, b"") for second in range(3, 500))])
    assert seen(frames, 1) == [(452, 20)]


def test_a_phone_that_falls_silent_is_lost_and_must_begin_again(camera, clock):
    session, frames = filming(camera)
    clock.sleep(3.1)
    with pytest.raises(CutOffError, match="stopped sending"):
        next(frames)
    with pytest.raises(SessionOverError) as over:
        camera.deliver(session, [(9, grey(20))])
    assert not over.value.superseded


@pytest.mark.parametrize(
    ("why", "afterwards"),
    [
        ([Absence.HIDDEN], "watching again"),
        ([Absence.TURNED, Absence.MOVED], "lock its rotation"),
        ([Absence.SILENT, Absence.REPLACED, Absence.MOVED], "Another phone is now"),
    ],
)
def test_a_break_is_told_while_it_lasts_and_for_a_while_after(camera, why, afterwards):
    _, frames = filming(camera)
    assert camera.notice == ""
    for each in why:
        camera.end(each)
    with pytest.raises(CutOffError, match=why[-1].value):
        next(frames)
    with pytest.raises(CameraError, match=why[-1].value):
        camera.open()
    session, frames = filming(camera)
    assert afterwards in camera.notice
    camera.deliver(session, [(10, b"")])
    next(frames)
    assert camera.notice == ""


def test_a_picture_of_another_shape_ends_the_session(camera):
    session, frames = filming(camera)
    with pytest.raises(SessionOverError):
        camera.deliver(session, [(2, grey(20, (640, 480)))])
    with pytest.raises(CutOffError, match="turned"):
        next(frames)


def test_a_second_window_takes_over_and_the_first_cannot_stop_it(camera):
    first, frames = filming(camera)
    second = camera.begin()
    camera.deliver(second, [(0.5, grey(50))])
    with pytest.raises(CutOffError):
        next(frames)
    with pytest.raises(SessionOverError) as over:
        camera.deliver(first, [(2, grey(20))])
    assert over.value.superseded
    camera.end(Absence.HIDDEN, first)
    assert seen(camera.frames(), 1) == [(0.5, 50)]


@pytest.mark.parametrize(
    ("jpeg", "cause"),
    [
        (b"", "begin with a picture"),
        (b"words", "not a whole JPEG"),
        (grey(9)[:900], "not a whole JPEG"),
        (grey(9, (8, 640)), "120 to 2048"),
        (grey(9, (120, 2049)), "120 to 2048"),
    ],
    ids=range(5),
)
def test_what_is_no_usable_picture_is_refused(camera, jpeg, cause):
    with pytest.raises(CameraError, match=cause):
        camera.deliver(camera.begin(), [(1, jpeg)])
    assert camera.newest is None
