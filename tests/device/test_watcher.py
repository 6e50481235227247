import threading
from queue import Queue

import numpy as np
import pytest

from device.cameras import Camera, CameraError
from device.cameras.camera import CutOffError
from device.watcher import State, Watcher
from vision import Frame, Reading, SeenThrow

PICTURE = np.zeros((9, 16, 3), np.uint8)
PATIENCE = 10


class Scripted(Camera):
    """Gives a frame for each number played, ends a session at `None` and raises any exception."""

    name = "the test camera"

    def __init__(self, *open_faults, demo=False):
        self.script, self.open_faults, self.demo = Queue(), list(open_faults), demo
        self.is_open = False

    def play(self, *steps):
        for step in steps:
            self.script.put(step)

    def open(self):
        assert not self.is_open
        if self.open_faults:
            raise self.open_faults.pop(0)
        self.is_open = True

    def frames(self):
        while (step := self.script.get()) is not None:
            if isinstance(step, Exception):
                raise step
            yield Frame(step, PICTURE, lambda: PICTURE)

    def close(self):
        self.is_open = False


class Idle:
    """A settler that does nothing."""

    busy = False
    feed = finish = close = expect = lambda *_: None


class SecondFrame(Idle):
    """Sees one throw, in the second frame it is fed. A negative time breaks it."""

    fed = 0

    def feed(self, frame):
        if frame.time < 0:
            raise ValueError("a bad reading")
        self.fed += 1
        return SeenThrow(frame.time, PICTURE, Reading()) if self.fed == 2 else None


class Bench:
    def __init__(self, camera):
        self.camera, self.throws, self.statuses = camera, Queue(), Queue()
        self.waits, self.seconds, self.new_settler = [], 0, SecondFrame
        self.watcher = Watcher(
            camera,
            lambda *_: self.new_settler(),
            lambda seen, demo: self.throws.put((seen.time, demo)),
            lambda _: 0,
            self.statuses.put,
            now=lambda: self.seconds,
            wait=lambda _, seconds: self.waits.append(seconds),
        )
        self.watcher.start()

    def throw(self):
        return self.throws.get(timeout=PATIENCE)

    def status(self):
        return self.statuses.get(timeout=PATIENCE)


@pytest.fixture
def bench():
    benches = []

    def start(*open_faults):
        benches.append(Bench(Scripted(*open_faults)))
        return benches[-1]

    yield start
    for each in benches:
        each.camera.script.get = lambda: 0
        each.camera.play(0)
        each.watcher.stop()


def test_each_session_of_frames_has_a_fresh_settler(bench):
    it = bench()
    it.camera.play(1, 2, 3, 4, None, 1, 2)
    assert [it.throw(), it.throw()] == [(2, False)] * 2
    assert it.status().words == "Watching the test camera."
    assert it.statuses.empty()


def test_an_absent_camera_is_tried_ever_more_slowly_until_it_comes(bench):
    it = bench(*[CameraError("Plug it in.")] * 6)
    it.camera.play(1, 2)
    assert it.throw() == (2, False)
    absent = it.status()
    assert (absent.state, absent.words) == (State.NO_CAMERA, "Plug it in.")
    assert it.status().state == State.WATCHING
    assert it.waits == [0.5, 1, 2, 4, 8, 8]


@pytest.mark.parametrize("fault", [CameraError("Check the cable."), OSError("a driver's own")])
def test_a_lost_camera_is_closed_and_opened_again(bench, fault):
    it = bench()
    it.camera.play(1, fault, 5)
    assert it.throw() == (1.5, False)
    assert [it.status().state for _ in range(3)] == [State.WATCHING, State.LOST, State.WATCHING]


def test_an_error_in_a_reading_is_shown_until_the_next_good_throw(bench):
    it = bench()
    it.camera.play(-1, 2, 3)
    assert it.throw() == (3, False)
    failed, recovered = it.status(), it.status()
    assert failed.warning and "could not be read" in failed.words
    assert not recovered.warning and recovered.words.startswith("Watching")


def test_nothing_is_thrown_while_paused(bench):
    it = bench()
    it.watcher.pause()
    it.camera.play(1)
    assert it.status().state == State.PAUSED
    it.watcher.resume()
    it.camera.play(2, 3)
    assert it.throw() == (3, False)


def test_switching_to_the_demo_and_back(bench):
    it, demo = bench(), Scripted(demo=True)
    it.camera.play(1)
    assert not it.status().demo
    it.watcher.switch(demo)
    it.camera.play(2)
    demo.play(7, 8)
    assert it.throw() == (8, True)
    assert it.status().demo and not it.camera.is_open
    it.watcher.switch(it.camera)
    demo.play(9)
    it.camera.play(3, 4)
    assert it.throw() == (4, False)


def test_a_new_reader_starts_at_the_next_frame(bench):
    it = bench()
    it.camera.play(1, 2)
    it.throw()
    it.watcher.start_afresh()
    it.camera.play(3, 4)
    assert it.throw() == (4, False)


def test_the_picture_is_taken_on_the_cameras_thread(bench):
    it = bench()
    with pytest.raises(CameraError, match="did not answer"):
        it.watcher.picture(timeout=0)
    it.camera.script.get = lambda: 1
    it.camera.play(1)
    assert it.watcher.picture(PATIENCE) is PICTURE
    assert (
        it.watcher._between_frames(lambda *_: threading.current_thread().name, PATIENCE) == "camera"
    )


def test_a_slow_start_is_not_taken_for_a_hung_driver():
    seconds = iter(range(0, 1000, 100))
    assert Watcher(Scripted(), print, print, print, print, now=lambda: next(seconds)).responsive


def test_a_driver_that_hangs_is_reported_and_does_not_hold_up_stopping(bench, monkeypatch):
    monkeypatch.setattr("device.watcher._STOP_SECONDS", 0)
    it = bench()
    it.camera.play(1)
    it.status()
    assert it.watcher.responsive
    it.seconds = 31
    assert not it.watcher.responsive
    assert it.watcher.status.state == State.LOST
    with pytest.raises(CameraError, match=r"gives no picture.*Check its cable"):
        it.watcher.picture()
    it.watcher.stop()


def test_a_pause_belongs_to_whoever_asked_last_whatever_its_words():
    watcher, lesson = Watcher(Scripted(), print, print, print, print), object()
    watcher.pause("Wait.", owner=lesson)
    assert watcher.paused_by is lesson
    watcher.pause("Wait.")
    assert watcher.paused_by is None


class Slow(Idle):
    """Has a throw for every frame, and gives none until it is finished."""

    def __init__(self):
        self.backlog, self.closed = [], threading.Event()
        self.close = self.closed.set

    def feed(self, frame):
        self.backlog.append(SeenThrow(frame.time, PICTURE, Reading()))

    def finish(self):
        return self.backlog.pop(0) if self.backlog else None


@pytest.mark.parametrize("ending", [None, CameraError("Check the cable.")])
def test_throws_still_being_read_when_the_frames_end_are_not_lost(bench, ending):
    it, slow = bench(), Slow()
    it.new_settler = lambda: slow
    it.watcher._wait = lambda *_: setattr(it, "seconds", it.seconds + 6)
    it.camera.play(1, 2, ending)
    assert [it.throw(), it.throw()] == [(1, False), (2, False)]
    assert slow.closed.wait(PATIENCE)


def test_a_throw_that_is_open_when_the_view_is_cut_off_is_dropped(bench):
    it, slow = bench(), Slow()
    it.new_settler = lambda: slow
    it.camera.play(1, 2, CutOffError("The phone is locked."))
    assert [it.status().state, it.status().state] == [State.WATCHING, State.LOST]
    assert slow.closed.is_set() and it.throws.empty()


def test_pausing_ends_the_settlers_thread(bench):
    it, slow = bench(), Slow()
    it.new_settler = lambda: slow
    it.camera.play(1)
    assert it.status().state == State.WATCHING
    it.watcher.pause()
    it.camera.play(2)
    assert slow.closed.wait(PATIENCE)


class MidThrow(Idle):
    """Notes the times that it is fed, and has a throw to give when they end."""

    def __init__(self, busy, fed):
        self.busy, self._fed, self._due = busy, fed, [SeenThrow(99, PICTURE, Reading())]

    def feed(self, frame):
        self._fed.put((self, frame.time))

    def finish(self):
        return self._due.pop() if self._due else None


@pytest.mark.parametrize("busy", [True, False])
def test_a_brief_fault_keeps_the_settler_and_a_throw_under_way_open(bench, busy):
    it, fed = bench(), Queue()
    it.new_settler = lambda: MidThrow(busy, fed)
    it.camera.play(7, CameraError("Unplugged."), 0, 1)
    settlers, times = zip(*(fed.get(timeout=PATIENCE) for _ in range(3)), strict=True)
    assert (len(set(settlers)), times) == (1, (7, 7.5, 8.5))
    assert it.throws.empty() == busy


def test_a_throw_is_not_kept_open_for_a_camera_that_stays_away(bench):
    it, fed = bench(), Queue()
    it.new_settler = lambda: MidThrow(True, fed)
    it.watcher._wait = lambda *_: setattr(it, "seconds", it.seconds + 2)
    it.camera.play(7)
    fed.get(timeout=PATIENCE)
    it.camera.open_faults = [CameraError("Gone.")] * 3
    it.camera.play(CameraError("Unplugged."), 0)
    assert it.throw() == (99, False)
    assert fed.get(timeout=PATIENCE)[1] == 0
