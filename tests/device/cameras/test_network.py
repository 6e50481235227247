import os
import socket
import ssl
import subprocess
import threading
from contextlib import closing, contextmanager
from itertools import count, islice
from queue import SimpleQueue
from socketserver import StreamRequestHandler, TCPServer
from types import SimpleNamespace

import numpy as np
import pytest

from device.cameras import CameraError, choose_camera, rtsp, video_frames
from device.cameras.address import parse_address
from device.cameras.network import NetworkCamera, _Receiver
from device.watcher import State, Watcher
from tests.device.cameras.rtsp_server import rtsp_server
from tests.support.mjpeg_server import in_real_time, jpegs_of, listening, mjpeg_server
from tests.support.processes import COMMAND, PATIENCE
from vision.photos import encode_jpeg

LOGIN = "ada:hunter2"


def red(blue=0, shape=(480, 640)):
    return np.full((*shape, 3), (blue, 0, 255), np.uint8)


def live():
    return in_real_time((number / 30, encode_jpeg(red())) for number in count())


def logged_in(url, login=LOGIN):
    return url.replace("//", f"//{login}@")


@contextmanager
def opened(url, timeout=5, **options):
    with closing(NetworkCamera(parse_address(url), timeout, **options)) as camera:
        camera.open()
        yield camera.frames()


def first_frame(url, timeout=5):
    with opened(url, timeout) as frames:
        return next(frames)


def is_red(frame):
    return frame.picture()[0, 0] == pytest.approx((0, 0, 255), abs=6)


@contextmanager
def answering(*answers):
    """A server that gives its callers these bytes in turn, and then hangs up."""
    waiting = list(answers)

    class Caller(StreamRequestHandler):
        def handle(self):
            while self.rfile.readline().strip():
                pass
            self.wfile.write(waiting.pop(0))

    with listening(TCPServer(("127.0.0.1", 0), Caller)) as server:
        yield f"127.0.0.1:{server.server_address[1]}"


@pytest.fixture(params=["http", "rtsp"])
def guarded(request, m4v):
    """The address of each kind of camera, which wants `LOGIN`."""
    http = request.param == "http"
    with mjpeg_server(live, LOGIN) if http else rtsp_server(m4v, LOGIN) as server:
        yield server.url


def test_frames_have_true_colours_a_small_preview_and_rising_times(guarded):
    with opened(logged_in(guarded)) as frames:
        first, second = islice(frames, 2)
    assert is_red(first) and first.picture() is not second.picture()
    assert (first.picture().shape, first.preview.shape) == ((480, 640, 3), (240, 320, 3))
    assert first.time < second.time
    assert "stream" not in [thread.name for thread in threading.enumerate()]


def test_a_missing_or_wrong_password_and_a_wrong_path_are_named(guarded):
    with pytest.raises(CameraError, match="wants a password"):
        first_frame(guarded)
    with pytest.raises(CameraError, match="refused the user name or password"):
        first_frame(logged_in(guarded, "ada:guess"))
    with pytest.raises(CameraError, match="path"):
        first_frame(logged_in(guarded).replace("video", "vidoe"))


@pytest.mark.parametrize("offered", ["MD5", "SHA-256", "SHA-256 MD5", "SHA-512-256 MD5"])
def test_a_digest_login_works_and_an_awkward_password_too(offered):
    with mjpeg_server(live, "ada:p@ss/1", digest=offered.split()) as server:
        assert is_red(first_frame(logged_in(server.url, "ada:p@ss%2F1")))
        with pytest.raises(CameraError, match="refused the user name or password"):
            first_frame(logged_in(server.url))


def test_no_proxy_is_taken_from_the_environment(guarded, monkeypatch):
    with answering(b"HTTP/1.0 502 Bad Gateway\r\n\r\n") as proxy:
        for name in "http_proxy", "all_proxy":
            monkeypatch.setenv(name, f"http://{proxy}")
        for name in "no_proxy", "NO_PROXY":
            monkeypatch.delenv(name, raising=False)
        assert is_red(first_frame(logged_in(guarded)))


def test_a_busy_reader_gets_the_newest_frame_stamped_with_its_arrival():
    sending, arrivals, seconds = SimpleQueue(), SimpleQueue(), count(1)
    clock = SimpleNamespace(monotonic=lambda: arrivals.put(now := next(seconds)) or now)
    sending.put(encode_jpeg(red()))
    with (
        mjpeg_server(lambda: iter(sending.get, None)) as server,
        opened(server.url, clock=clock) as frames,
    ):
        first = next(frames)
        for blue in 50, 100, 150:
            sending.put(encode_jpeg(red(blue)))
        sending.put(None)
        assert [arrivals.get(timeout=PATIENCE) for _ in range(4)] == [1, 2, 3, 4]
        newest = next(frames)
    assert (first.time, newest.time) == (1, 4)
    assert newest.picture()[0, 0, 0] == pytest.approx(150, abs=4)
    assert is_red(first)


def test_a_video_plays_through_in_real_time(clip):
    jpegs = jpegs_of(islice(video_frames(clip), 6))
    seen = []
    with (
        mjpeg_server(lambda: in_real_time(jpegs)) as server,
        opened(server.url) as frames,
        pytest.raises(CameraError, match="stopped sending"),
    ):
        seen.extend(frames)
    assert seen[-1].picture()[0, 0, 0] == pytest.approx(40, abs=4)
    assert seen[-1].time > seen[0].time


@pytest.mark.parametrize("scheme", ["http", "rtsp"])
def test_a_closed_port_a_silent_server_and_another_protocol_are_named(scheme):
    with socket.socket() as line:
        line.bind(("127.0.0.1", 0))
        url = f"{scheme}://127.0.0.1:{line.getsockname()[1]}/video"
        with pytest.raises(CameraError, match="refused the connection"):
            first_frame(url)
        line.listen()
        with pytest.raises(CameraError, match="does not answer"):
            first_frame(url, timeout=0.5)
    with answering(b"SSH-2.0\r\n") as place, pytest.raises(CameraError, match="not a stream"):
        first_frame(f"{scheme}://{place}/")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (b"200 OK\r\nContent-Type: text/html\r\n\r\n<p>", "not a stream"),
        (b"200 OK\r\nContent-Type: image/jpeg\r\n\r\n" + encode_jpeg(red()), "not a stream"),
        (b"200 OK\r\nContent-Type: text/html\r\n\r\n<h1>DroidCam is Busy</h1>", "other viewer"),
        (b"200 OK\r\n\r\n", "not a stream"),
        (b"503 Busy\r\n\r\n", "error 503"),
        (b"401 No\r\nWWW-Authenticate: Bearer realm=a\r\n\r\n", "kind of login"),
        (b"302 Found\r\nLocation: http://localhost:%d/video\r\n\r\n", "redirects elsewhere"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_answer_that_is_no_stream_is_explained(answer, cause):
    with mjpeg_server(live) as other:
        answer = answer.replace(b":%d/", b":%d/" % other.server_port)
        with answering(b"HTTP/1.0 " + answer) as place, pytest.raises(CameraError, match=cause):
            first_frame(f"http://{LOGIN}@{place}/")


def test_ffmpegs_server_is_read_though_it_names_no_type():
    head = b"HTTP/1.0 200 OK\r\nContent-Type: application/octet-stream\r\n\r\n--ffmpeg\r\n\r\n"
    with answering(head + encode_jpeg(red())) as place:
        assert is_red(first_frame(f"http://{place}/"))


def test_a_slow_computer_gets_pictures_of_only_some_rtsp_frames(m4v):
    ticks = count(1)
    with rtsp_server(m4v) as server:
        address = parse_address(server.url)
        receiver = _Receiver(address, 5, lambda: next(ticks) / 30)
        receiver.pace = 0.085
        pictures = rtsp.receive(address, 5, threading.Event(), receiver._wanted)
        with closing(pictures):
            assert all(is_red(picture(0)) for picture in islice(pictures, 3))
    assert next(ticks) - 1 == 6


@pytest.mark.parametrize("fps", [15, 25, 30, 60])
def test_video_frames_become_pictures_as_often_as_those_are_taken(fps):
    ticks = count()
    receiver = _Receiver(None, 5, lambda: 100 + next(ticks) / fps)
    receiver.pace = 0.085
    assert sum(receiver._wanted() for _ in range(10 * fps)) == pytest.approx(10 / 0.085, abs=2)


def test_a_redirect_on_the_same_host_is_followed():
    with (
        mjpeg_server(live) as server,
        answering(f"HTTP/1.0 302 Found\r\nLocation: {server.url}\r\n\r\n".encode()) as place,
    ):
        assert is_red(first_frame(f"http://{place}/"))


def test_https_needs_a_trusted_certificate(tmp_path, monkeypatch):
    pem = tmp_path / "camera.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=c -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *request.split(), "-keyout", pem, "-out", pem], check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    with mjpeg_server(live, tls=tls) as server:
        with pytest.raises(CameraError, match="not trusted"):
            first_frame(server.url)
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        assert is_red(first_frame(server.url))


def test_a_stream_that_stalls_is_lost(m4v):
    for serving in mjpeg_server(lambda: islice(live(), 2), stall=True), rtsp_server(m4v):
        with (
            serving as server,
            opened(server.url, timeout=1.5) as frames,
            pytest.raises(CameraError, match="stopped sending"),
        ):
            list(frames)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"\xff\xd8\xff\xd9", "stopped sending"), (b"words", "sends no pictures")],
)
def test_a_stream_of_things_that_are_no_pictures_times_out(data, cause):
    with (
        mjpeg_server(lambda: in_real_time((n / 30, data) for n in count())) as server,
        pytest.raises(CameraError, match=cause),
    ):
        first_frame(server.url, timeout=0.5)


@pytest.mark.parametrize(
    "data", [encode_jpeg(red(shape=(16, 4100))), b"\xff\xd8" + bytes(9_000_000)], ids=["px", "MB"]
)
def test_a_picture_over_the_limits_is_refused(data):
    with mjpeg_server(lambda: [data]) as server, pytest.raises(CameraError, match="too large"):
        first_frame(server.url)


def test_the_watcher_connects_again_and_never_tells_the_password(caplog):
    statuses, idle = SimpleQueue(), SimpleNamespace(feed=lambda frame: None)
    with mjpeg_server(lambda: islice(live(), 3), LOGIN) as server:
        camera = choose_camera(logged_in(server.url))
        watcher = Watcher(
            camera, lambda: idle, print, lambda _: 0, statuses.put, wait=lambda *_: None
        )
        watcher.start()
        seen = [statuses.get(timeout=PATIENCE) for _ in range(3)]
        watcher.stop()
    assert [status.state for status in seen] == [State.WATCHING, State.LOST, State.WATCHING]
    assert "hunter2" not in f"{seen} {caplog.text}"


def skulltray(*arguments, **env):
    result = subprocess.run(
        [*COMMAND, *arguments], capture_output=True, text=True, env=os.environ | env
    )
    return result.stdout + result.stderr


def test_doctor_tells_no_password_even_when_ffmpeg_is_asked_to_log(guarded, tmp_path):
    told = skulltray(
        *("doctor", "--host", "127.0.0.1", "--port", "0", "--data", tmp_path),
        SKULLTRAY_CAMERA=f"{logged_in(guarded)}?pwd=hunter2",
        OPENCV_FFMPEG_LOGLEVEL="56",
        OPENCV_LOG_LEVEL="DEBUG",
    )
    assert "640 by 480" in told
    assert "hunter2" not in told


@pytest.mark.parametrize("command", ["serve", "watch"])
def test_an_address_typed_in_the_wrong_place_is_not_quoted(command):
    told = skulltray(command, f"rtsp://{LOGIN}@127.0.0.1/video/")
    assert "rtsp:/" in told and "hunter2" not in told
