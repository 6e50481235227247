"""The HTTPS port's routes, and the game master's pages that open it."""

import re
import secrets

import numpy as np
import pytest

from device.web.phone.app import MOST_PICTURE_BYTES, create_phone_app
from device.web.phone.link import MAX_REQUEST_BYTES
from models import BUILT_IN_SETS
from models.scenes import DemoTray
from tests.support.hosting import FELT
from tests.support.routes import addresses, fetch
from vision.photos import encode_jpeg

JPEG = encode_jpeg(FELT)


class Client:
    def __init__(self, app):
        self.http, self.session = app.test_client(), ""
        self.http.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {secrets.token_hex(16)}"

    def start(self, code=""):
        response = self.http.post("/start", json={"code": code})
        self.session = response.json.get("session", "")
        return response

    def send(self, data=JPEG, moments=None):
        query = {"session": self.session, "moments": moments or f"1:{len(data)}"}
        return self.http.post("/frames", data=data, query_string=query)


@pytest.fixture
def now():
    return [0.0]


@pytest.fixture
def port(host, now):
    return create_phone_app(host.site.phone_link, lambda: now[0])


def new_code(host):
    assert host.master.http.post("/master/camera/code", json={"key": "k"}).status_code == 200
    return re.search(r"/camera#(\w+)", host.master.http.get("/master/camera").text)[1]


@pytest.fixture
def paired(host, port):
    phone = Client(port)
    assert phone.start(new_code(host)).status_code == 200
    return phone


def shown(host, words):
    host.until(lambda: words in host.watcher.status.words)
    for view in ("/", "/shared"):
        assert words in host.player.http.get(view).text


def test_the_port_is_shut_until_the_game_master_asks(host):
    assert host.player.http.get("/camera").status_code == 404
    assert "PIN" in host.player.http.get("/master/camera").text
    assert not host.folder.camera.exists()
    new_code(host)
    page = host.player.http.get("/camera", headers={"Host": "pi.local:8000"}).text
    assert f'href="https://pi.local:{host.site.phone_link.port}/"' in page


def test_no_player_is_shown_the_code_or_may_change_the_camera(host):
    code = new_code(host)
    for address in addresses(host.app, "GET", [1]):
        assert code not in fetch(host.player, address)
    for method in ("POST", "DELETE"):
        for address in addresses(host.app, method, [1]):
            if address.startswith("/master/camera"):
                asked = host.player.http.open(address, method=method, json={"key": "k"})
                assert asked.status_code == 401
    assert host.site.phone_link.invitation.endswith(code)


def test_a_code_pairs_one_phone_and_only_that_one_may_send(host, port):
    code, first, second = new_code(host), Client(port), Client(port)
    assert first.start("f" * 32).status_code == first.start().status_code == 401
    assert first.start(code).status_code == first.start(code).status_code == 200
    assert second.start(code).json["code"] == "unpaired"
    second.session = first.session
    assert second.send().status_code == second.http.get("/aim").status_code == 401
    pause = {"session": first.session, "why": "hidden"}
    assert second.http.post("/pause", json=pause).status_code == 401
    assert first.send().status_code == 200
    host.until(lambda: host.watcher.status.words == "Watching the camera phone.")


def test_a_request_with_no_key_cannot_use_the_code(host, port):
    assert port.test_client().post("/start", json={"code": new_code(host)}).status_code == 401
    assert not host.site.phone_link.pairing.paired


def test_a_withdrawn_code_pairs_nothing(host, port):
    code = new_code(host)
    host.master.http.delete("/master/camera/code")
    assert Client(port).start(code).status_code == 401


def test_revoking_stops_the_phone_and_goes_back_to_the_default(host, paired):
    paired.send()
    host.until(lambda: host.watcher.status.state == "watching")
    host.master.http.delete("/master/camera/phone")
    assert paired.send().status_code == paired.start().status_code == 401
    shown(host, "started with no camera")


def test_another_phone_takes_over_only_once_it_gives_its_code(host, port, paired):
    code, other = new_code(host), Client(port)
    assert paired.send().status_code == 200
    host.until(lambda: host.watcher.status.state == "watching")
    other.start(code)
    shown(host, "Another phone is taking over")
    assert paired.send().status_code == 401
    other.send()
    shown(host, "Another phone is now the camera")


def test_a_pause_is_told_to_every_screen(host, paired):
    paired.http.post("/pause", json={"session": paired.session, "why": "hidden"})
    shown(host, "is locked, or has left its page")
    assert paired.send().json["code"] == "over"


def test_a_paired_phone_waits_while_another_camera_is_picked(host, paired):
    for camera, code in ("default", "unwanted"), ("phone", None):
        host.master.http.post("/master/camera", json={"key": "k", "camera": camera})
        assert paired.start().json.get("code") == code


def test_the_phones_view_is_calibrated_like_any_cameras(host, paired):
    tray = DemoTray(BUILT_IN_SETS["d6"], seed=1)
    list(tray.throw(6))
    paired.send(encode_jpeg(tray.picture))
    host.until(lambda: host.watcher.status.state == "watching")
    for path, more in ("/calibration", {}), ("/measurement", {}), ("", {"outline": []}):
        answer = host.master.http.post(f"/master/tray{path}", json={"key": path or "k", **more})
        assert answer.status_code == 200, answer.json
    assert host.intake.readers.tray.width == tray.picture.shape[1]


def test_the_port_serves_nothing_of_the_table(host, port, paired, now):
    for method in ("GET", "POST", "PUT", "DELETE"):
        for address in set(addresses(host.app, method, [1])) - {"/", "/static/icon.svg"}:
            now[0] += 1
            assert paired.http.open(address, method=method).status_code == 404, address
    for name in ("js/api.js", "js/phone/../api.js", "../site.py", "js/phone/absent.js"):
        assert paired.http.get(f"/static/{name}").status_code == 404
    assert paired.http.get("/", headers={"Host": "other.example"}).status_code == 403


@pytest.mark.parametrize(
    ("data", "moments", "status"),
    [
        (JPEG, "soon:5", 400),
        (JPEG, f"nan:{len(JPEG)}", 400),
        (JPEG, "1:5", 400),
        (b"", ",".join(f"{second}:0" for second in range(65)), 400),
        (b"words", None, 400),
        (JPEG.ljust(MOST_PICTURE_BYTES + 1), None, 400),
        (bytes(MAX_REQUEST_BYTES + 1), None, 413),
        (2 * JPEG, f"1:{len(JPEG)},1.5:0,2:{len(JPEG)}", 200),
    ],
    ids=range(8),
)
def test_frames_are_checked(host, paired, data, moments, status):
    assert paired.send(data, moments).status_code == status
    newest = host.site.cameras.phone.newest
    assert (newest and newest.time) == (2 if status == 200 else None)


def test_requests_and_pictures_are_limited_and_strangers_cannot_use_up_the_phones(
    port, paired, now
):
    stranger = Client(port)
    assert {stranger.start().status_code for _ in range(70)} == {401, 429}
    batch = 40 * JPEG, ",".join(f"{second}:{len(JPEG)}" for second in range(40))
    assert [paired.send(*batch).status_code for _ in range(2)] == [200, 429]
    assert {paired.send(b"", "50:0").status_code for _ in range(90)} == {200, 429}
    now[0] += 1
    assert paired.send(*batch).status_code == 200


def test_the_phone_is_told_what_dice_are_found_and_what_to_change(paired):
    def checks(picture, second):
        jpeg = encode_jpeg(picture)
        paired.start()
        paired.send(jpeg, f"{second}:{len(jpeg)}")
        report = paired.http.get("/aim").json
        return len(report["dice"]), {each["name"]: each["good"] for each in report["checks"]}

    tray = DemoTray(BUILT_IN_SETS["d6"], seed=1)
    list(tray.throw(4))
    good = dict.fromkeys(("Dice", "Size", "Focus", "Light", "Glare", "Numbered dice"), True)
    assert checks(tray.picture, 1) == (4, good)
    assert checks(np.zeros_like(FELT), 2) == (0, {"Dice": False, "Light": False})
