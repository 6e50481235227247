import uuid
from types import SimpleNamespace

import cv2
import numpy as np

from device.cameras import choose_camera
from device.cli.serve import stand_by
from device.watcher import Watcher
from models import BUILT_IN_SETS
from tests.support.hosting import dice, hosting
from vision import Tray

WHITE_ROOM = np.full((1200, 1600, 3), 255, np.uint8)


def picture_of(host, throw):
    with host.player.http.get(host.player.get(f"throws/{throw}")["picture"]["url"]) as response:
        return cv2.imdecode(np.frombuffer(response.data, np.uint8), cv2.IMREAD_GRAYSCALE)


def test_only_the_part_of_the_picture_with_dice_in_it_is_kept(host):
    picture = WHITE_ROOM.copy()
    picture[190:210, 170:190] = 0
    throw = host.lands("skull shield", picture=picture)
    kept, spot = picture_of(host, throw), host.player.get(f"throws/{throw}")["dice"][1]["spot"]
    assert kept.shape[1] <= 300
    assert kept[spot["y"], spot["x"]] < 20


def test_what_is_outside_a_calibrated_tray_is_blacked_out(host):
    outline = ((0, 0), (80, 0), (80, 600), (0, 600))
    host.site.readers.use(BUILT_IN_SETS["auto"], Tray(800, 600, 20, outline))
    kept = picture_of(host, host.lands("skull", picture=WHITE_ROOM))
    assert kept[:, :150].min() > 230 and kept[:, 170:].max() < 20


def test_dice_that_did_not_move_are_shown_and_not_counted(host, player):
    throw = player.get(f"throws/{host.lands('skull', leftovers='shield shield')}")
    assert throw["counts"] == {"skull": 1, "shield": 0, "special": 0}
    assert len(throw["picture"]["leftovers"]) == 2


def test_a_throw_that_the_rules_refuse_is_not_dropped_in_silence(host, player):
    host.lands("skull " * 101)
    assert "not counted" in player.get("state")["trouble"]


def test_anyone_may_start_the_demo_only_where_there_is_no_camera(player, tmp_path):
    assert player.post("camera", action="start-demo").status_code == 401
    with hosting(tmp_path / "bare", camera=choose_camera("none")) as bare:
        assert not bare.player.get("state")["camera"]["demo"]
        assert bare.player.post("camera", action="start-demo").status_code == 200
        bare.until(lambda: bare.player.get("state")["camera"]["demo"])


def test_a_retried_order_is_not_carried_out_again(host, master):
    master.post("camera", action="pause", key="first")
    host.until(lambda: master.get("state")["camera"]["state"] == "paused")
    master.post("camera", action="resume")
    master.post("camera", action="pause", key="first")
    host.until(lambda: master.get("state")["camera"]["state"] == "watching")
    assert host.lands("skull")


def test_screens_are_told_when_the_camera_is_stuck_in_its_driver(host, player, monkeypatch):
    assert player.get("state")["camera"]["state"] == "watching"
    monkeypatch.setattr(Watcher, "responsive", False)
    rounds = iter([False, True])
    stand_by(host.site, SimpleNamespace(wait=lambda _: next(rounds)))
    assert "Check its cable" in player.get("state")["camera"]["words"]


def test_the_settler_is_told_how_many_dice_are_still_wanted(host, player):
    player.ask("test", side={"dice": 3}, need=1)
    host.lands("skull")
    host.watcher.picture()
    host.watcher.picture()
    assert host.camera.expected == 2


def count_the_tray(host, words):
    host.camera.in_tray, before = dice(words), host.game.now
    assert host.player.post("camera", action="count-tray").status_code == 200
    host.until(lambda: host.game.now is not before)


def test_counting_the_tray_replaces_a_short_count(host, player):
    player.ask("test", side={"dice": 3}, need=3)
    short = host.lands("skull skull")
    count_the_tray(host, "skull skull skull")
    host.until(lambda: player.get("state")["outcome"])
    assert player.get("state")["outcome"]["result"] == "success"
    assert player.get(f"throws/{short}")["request"] is None


def test_a_count_that_is_refused_takes_nothing_back(host, player):
    request = player.ask("test", side={"dice": 3}, need=3)
    short = host.lands("skull skull")
    count_the_tray(host, "skull " * 101)
    assert player.get(f"throws/{short}")["request"] == request


def test_counting_an_empty_tray_says_so(host, player):
    count_the_tray(host, "")
    assert "no dice were found" in player.get("state")["trouble"]


def test_a_paused_camera_counts_nothing_and_says_why(host, player, master):
    master.post("camera", action="pause")
    host.until(lambda: master.get("state")["camera"]["state"] == "paused")
    answer = player.post("camera", action="count-tray")
    assert answer.status_code == 409 and "paused" in answer.json["error"]


def withdraw(caller, throw):
    return caller.http.delete(f"/api/v1/throws/{throw}", json={"key": uuid.uuid4().hex})


def test_saying_no_to_a_nudge_leaves_the_real_throw_that_followed_it(host, player):
    player.ask("test", side={"dice": 2}, need=2)
    nudge, real = host.lands("shield~"), host.lands("skull skull")
    assert player.get("state")["outcome"] is None
    assert withdraw(player, nudge).status_code == 200
    assert player.get("state")["outcome"]["throws"] == [real]
    assert withdraw(player, nudge).status_code == 409


def test_only_a_throw_in_question_can_be_withdrawn(host, player):
    answered = host.lands("skull~")
    player.do("confirm", throw=answered)
    for throw in (answered, host.lands("skull?"), player.throw(skull=1), 99):
        assert withdraw(player, throw).status_code == 409


def test_with_no_camera_there_is_no_misread_to_report(tmp_path):
    with hosting(tmp_path, camera=choose_camera("none")) as host:
        assert "no camera" in host.player.http.get("/api/v1/recording").json["error"]
