import atexit
import builtins
import os
import sys
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest

from calibration.stored import CalibrationError
from calibration.tray.camera_settings import CameraSettings
from device.cameras import CameraError
from device.cameras.pi import PiCamera
from tests.device.cameras.fake_picamera2 import RED, WHITE, Board, Camera


def opened(board, settings=None):
    camera = PiCamera(lambda: board)
    camera.settings = settings
    camera.open()
    return camera


@pytest.mark.parametrize(
    ("model", "main", "preview"),
    [
        ("imx219", (1232, 1640, 3), (480, 640)),
        ("imx708", (1296, 2304, 3), (360, 640)),
        ("imx708_wide", (1296, 2304, 3), (360, 640)),
        ("imx519", (1748, 2328, 3), (480, 640)),
    ],
)
def test_frames_have_the_full_view_true_colours_and_no_padding(model, main, preview):
    frame = next(opened(Board(model)).frames())
    assert frame.preview.shape == (*preview, 3)
    assert frame.preview.max() < 100
    assert frame.picture().shape == main
    assert tuple(frame.picture()[0, 0]) == RED


@pytest.mark.parametrize("grey", [0, 10, 128, 255])
def test_the_preview_runs_from_black_to_white_as_the_picture_does(grey):
    board = Board(mains=50)
    board.grey = grey
    steady = CameraSettings(exposure_microseconds=20_000, gain=1)
    assert next(opened(board, steady).frames()).preview.mean() == pytest.approx(grey, abs=1)


def test_the_preview_is_in_colour():
    board = Board(mains=50)
    board.chroma = 90, 240
    steady = CameraSettings(exposure_microseconds=20_000, gain=1)
    preview = next(opened(board, steady).frames()).preview
    assert abs(preview - np.array(RED)).max() <= 2


def test_a_kept_picture_outlives_its_buffer():
    frames = opened(Board()).frames()
    kept = next(frames).keep()
    next(frames)
    assert tuple(kept()[0, 0]) == RED


def test_nothing_is_opened_until_it_is_asked_for():
    board = Board()
    camera = PiCamera(lambda: board)
    assert board.holder is None
    camera.open()
    assert board.holder.started


def test_buffers_go_back_and_time_is_the_sensors():
    board = Board()
    camera = opened(board)
    times = [frame.time for frame in islice(camera.frames(), 31)]
    assert times[-1] - times[0] == pytest.approx(1)
    camera.close()
    camera.close()
    assert board.holder is None


def test_a_size_that_libcamera_changed_is_followed():
    board = Board()
    board.preview_size = (576, 324)
    assert next(opened(board).frames()).preview.shape == (324, 576, 3)


def test_a_webcam_that_libcamera_lists_first_is_passed_over():
    board = Board()
    board.cameras = [
        {"Model": "C920", "Id": "/base/scb/pcie@7d500000/usb@0,0-1.3:1.0-046d:082d", "Num": 0},
        board.cameras[0] | {"Num": 1},
    ]
    opened(board)
    assert board.holder.model == "imx708"
    del board.cameras[1]
    with pytest.raises(CameraError, match="No Pi camera"):
        opened(board)


def test_no_camera_says_to_reseat_the_ribbon():
    board = Board()
    board.cameras = []
    with pytest.raises(CameraError, match=r"No Pi camera.*ribbon"):
        opened(board)


@pytest.mark.parametrize(
    ("step", "fault", "words"),
    [
        ("open", IndexError("list index out of range"), "No Pi camera"),
        ("open", RuntimeError("No camera number 0 found"), "No Pi camera"),
        ("configure", OSError(12, "Cannot allocate memory"), "no memory"),
        ("start", RuntimeError("Failed to start camera: Cannot allocate memory"), "no memory"),
        ("start", RuntimeError("Invalid argument"), "would not start .Invalid argument"),
    ],
)
def test_a_fault_in_opening_is_explained_and_frees_the_camera(step, fault, words):
    board = Board()
    board.faults[step] = fault
    with pytest.raises(CameraError, match=words):
        opened(board)
    assert board.holder is None


def test_a_busy_camera_is_told_from_the_cause():
    board = Board()
    opened(board)
    with pytest.raises(CameraError, match="Another program"):
        opened(board)


def test_trying_a_busy_camera_leaves_no_file_open(monkeypatch):
    class Busy:
        global_camera_info = Board().global_camera_info

        def __init__(self, _number):
            reading, self.notifyme_w = os.pipe()
            self.notifymeread = os.fdopen(reading, "rb")
            pipes.append(self.notifyme_w)
            raise RuntimeError("Device or resource busy")

    pipes = []
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=Busy))
    with pytest.raises(CameraError, match="Another program"):
        PiCamera().open()
    with pytest.raises(OSError, match="Bad file descriptor"):
        os.fstat(pipes[0])


def test_picamera2_is_not_left_to_close_the_camera_at_exit(monkeypatch):
    class Registering(Camera):
        global_camera_info = Board().global_camera_info

        def __init__(self, _number):
            super().__init__(Board(), "imx708")
            at_exit.append(self.close)

    at_exit = []
    monkeypatch.setattr(atexit, "unregister", at_exit.remove)
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=Registering))
    PiCamera().open()
    assert at_exit == []


def test_a_dropped_cable_times_out_and_the_camera_opens_again():
    board = Board()
    camera = opened(board)
    frames = camera.frames()
    next(frames)
    board.cable = False
    with pytest.raises(CameraError, match="stopped sending"):
        next(frames)
    camera.close()
    board.cable = True
    camera.open()
    assert next(camera.frames()).preview.size


def test_the_camera_is_freed_even_if_stopping_fails():
    board = Board()
    board.faults["stop"] = RuntimeError("Failed to stop camera")
    opened(board).close()
    assert board.holder is None


@pytest.mark.parametrize(
    ("fault", "fix"),
    [(ImportError(), "apt install"), (ValueError("numpy.dtype size changed"), "uninstall numpy")],
)
def test_a_library_that_will_not_import_names_the_fix(monkeypatch, fault, fix):
    def failing(*_):
        raise fault

    with pytest.raises(CameraError, match=fix), monkeypatch.context() as patch:
        patch.setattr(builtins, "__import__", failing)
        PiCamera().open()


@pytest.mark.parametrize(("mains", "exposure"), [(50, 20_000), (60, 16_666)])
def test_exposure_is_fixed_at_whole_flicker_periods_and_as_bright(mains, exposure):
    board = Board(mains=mains)
    settings = opened(board).find_settings()
    assert settings.exposure_microseconds == board.holder.controls["ExposureTime"] == exposure
    assert settings.gain * exposure == pytest.approx(23_000 * 2)
    assert board.holder.controls["ColourGains"] == pytest.approx(WHITE, rel=0.01)


def test_focus_is_measured_and_put_back_on_the_next_opening():
    settings = opened(Board()).find_settings()
    board = Board()
    next(opened(board, settings).frames())
    assert (board.holder.controls["AfMode"], board.holder.lens) == (0, 3.4)


def test_focus_is_found_on_dice_that_are_not_in_the_middle():
    board = Board()
    board.detail = "at the top"
    assert opened(board).find_settings().lens_position == 3.4


def test_a_failed_focus_is_told_and_the_camera_goes_on_as_it_was():
    board = Board()
    camera = opened(board, opened(Board()).find_settings())
    board.detail = None
    with pytest.raises(CalibrationError, match="could not focus"):
        camera.find_settings()
    list(islice(camera.frames(), 9))
    assert (board.holder.controls["ExposureTime"], board.holder.lens) == (16_666, 3.4)


def test_a_lens_with_no_motor_is_never_told_to_focus():
    assert opened(Board("imx219")).find_settings().lens_position is None
    board = Board("imx219")
    next(opened(board, opened(Board()).find_settings()).frames())
    assert "AfMode" not in board.holder.controls


def test_a_camera_with_no_exposure_control_has_no_settings():
    board = Board()
    camera = opened(board)
    board.holder.camera_controls.clear()
    assert camera.find_settings() is None


def test_a_cable_that_drops_while_focusing_is_a_lost_camera():
    board = Board()
    camera = opened(board)
    board.cable = False
    with pytest.raises(CameraError, match="stopped sending"):
        camera.find_settings()
    camera.close()
    assert board.holder is None
