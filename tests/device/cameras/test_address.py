import pytest

from device.cameras import CameraError, choose_camera
from device.cameras.address import parse_address


@pytest.mark.parametrize(
    ("typed", "url", "login"),
    [
        (" HTTP://Phone.local/Video ", "http://phone.local:80/Video", None),
        ("https://[::1]/?action=stream", "https://[::1]:443/?action=stream", None),
        ("rtsp://ada:p@ss:w%2F@cam/live 1", "rtsp://cam:554/live%201", ("ada", "p@ss:w/")),
        ("rtsp://ada@cam:8554", "rtsp://cam:8554", ("ada", "")),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, url, login):
    address = parse_address(typed)
    assert (address.url(), address.login) == (url, login)
    assert parse_address(address.url(with_login=True)) == address


@pytest.mark.parametrize(
    "typed",
    ["http://ada:hunter2@cam/", "http://cam/video?pwd=hunter2", "rtsp://cam/password=hunter2&a=1"],
)
def test_only_the_host_and_port_are_shown(typed):
    camera = choose_camera(typed)
    assert camera.address.secret
    assert "cam:" in camera.name
    assert "hunter2" not in f"{camera.name} {camera.address!r}"


@pytest.mark.parametrize(
    ("typed", "remedy"),
    [
        ("rtps://ada:hunter2@cam/", "begin http://"),
        ("ada:hunter2@cam/video", "begins http://"),
        ("http:/cam/video?pwd=hunter2", "begins http://"),
        ("http://ada:hunter2", "HOST:PORT"),
        ("http://ada:hunter2@/video", "HOST:PORT"),
        ("http://ada:hunter2@[cam/video", "HOST:PORT"),
        ("http://ada:hunter2@cam/a\nb", "HOST:PORT"),
        ("http://ada:hunter2/x@cam/", "%2F"),
        ("http://ada:12#hunter2@cam/", "%23"),
    ],
)
def test_a_slip_is_refused_without_quoting_the_password(typed, remedy):
    with pytest.raises(CameraError, match=rf"^--camera.*{remedy}") as refusal:
        choose_camera(typed)
    assert "hunter2" not in str(refusal.value)
