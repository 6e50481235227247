import pytest

from device.cameras import CameraError, DemoCamera, VideoCamera, choose_camera
from device.cameras.choosing import FirstCamera
from device.cameras.pi import PiCamera
from device.cameras.webcam import Webcam
from tests.device.cameras.fake_picamera2 import Board


@pytest.mark.parametrize(
    ("spec", "kind"),
    [("auto", FirstCamera), ("Pi", PiCamera), ("usb", Webcam), ("USB:2", Webcam)],
)
def test_each_word_names_its_camera(spec, kind):
    assert isinstance(choose_camera(spec), kind)


def test_demo_video_and_none(clip):
    assert isinstance(choose_camera("demo"), DemoCamera)
    assert isinstance(choose_camera(str(clip)), VideoCamera)
    with pytest.raises(CameraError, match="started with no camera"):
        choose_camera("none").open()


@pytest.mark.parametrize("spec", ["usb:", "usb:one", "webcam", "", "x" * 999])
def test_other_words_are_refused_with_the_flag(spec):
    with pytest.raises(CameraError, match=r"^--camera"):
        choose_camera(spec)


def test_with_nothing_plugged_in_every_reason_is_given():
    board = Board()
    board.cameras = []
    with pytest.raises(CameraError, match=r"No Pi camera.*No webcam"):
        FirstCamera([PiCamera(lambda: board), Webcam(plugged_in=list)]).open()


def test_a_camera_that_has_worked_is_waited_for(clip):
    board = Board()
    camera = FirstCamera([PiCamera(lambda: board), VideoCamera(clip)])
    camera.open()
    assert camera.name == "the Pi camera"
    camera.close()
    board.cameras = []
    with pytest.raises(CameraError, match="No Pi camera"):
        camera.open()
