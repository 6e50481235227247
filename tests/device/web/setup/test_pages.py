import json
import re
from pathlib import Path

import pytest

from calibration.tray.camera_settings import CameraSettings
from tests.support.hosting import hosting, png
from tests.support.rune_camera import RuneCamera
from tests.support.setup_pages import picture_of, send, upload
from tests.support.taught_dice import photo
from vision import Reader, Settler

SKY = (Path(__file__).parents[3] / "calibration" / "samples" / "dice-set-1.json").read_bytes()
SETTINGS = CameraSettings(exposure_microseconds=20_000, gain=2)


@pytest.fixture
def camera():
    return RuneCamera()


@pytest.fixture
def host(tmp_path, camera):
    with hosting(tmp_path, camera=camera, readers=(Reader, Settler), dice_set="d6") as host:
        yield host


def test_every_route_needs_the_pin(host):
    rules = [rule for rule in host.app.url_map.iter_rules() if rule.rule.startswith("/master/")]
    assert len(rules) > 20
    for rule in rules:
        path = re.sub(r"<(?:any\((\w+))?.*?>", lambda part: part[1] or "1", rule.rule)
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            response = host.player.http.open(path, method=method, json={})
            assert response.status_code == 401 or "Game master's PIN" in response.text


def test_a_set_is_brought_in_shared_and_still_chosen_after_a_restart(tmp_path):
    with hosting(tmp_path) as host:
        assert "not a dice-set file" in upload(host.master, "/master/dice/file", b"{}")["error"]
        assert upload(host.master, "/master/dice/file", SKY) == {}
        assert "in use" in send(host.master, "/master/dice", "DELETE", name="Dés du ciel")["error"]
        shared = host.master.http.get("/master/dice/file").data
    with hosting(tmp_path) as host:
        assert host.intake.readers.dice_set.name == "Dés du ciel"
        assert upload(host.master, "/master/dice/file", shared) == {}
        send(host.master, "/master/dice", name="stones")
        assert host.master.http.get("/master/stickers.pdf").data.startswith(b"%PDF")
        assert send(host.master, "/master/dice", "DELETE", name="Dés du ciel") == {}
        assert "ciel" not in host.master.http.get("/master/dice").text


def test_a_damaged_tray_file_is_told_to_the_table_which_plays_on(tmp_path):
    (tmp_path / "tray.json").write_text("{")
    with hosting(tmp_path) as host:
        assert "tray.json is not a tray file" in host.player.get("state")["trouble"]
        assert host.lands("skull")


def test_a_lesson_that_makes_no_set_keeps_the_old_one_and_can_go_on(host, master):
    send(master, "/master/lesson")
    assert "No dice were found" in upload(master, "/master/lesson/photos", png())["error"]
    assert "No dice were found" in send(master, "/master/lesson/tray")["error"]
    upload(master, "/master/lesson/photos", picture_of(["fork", "coil"]))
    groups = {1: {"face": "skull"}, 2: {"face": ""}}
    assert "Only one mark" in send(master, "/master/lesson/names", name="a", groups=groups)["error"]
    assert host.intake.readers.dice_set.name == "d6"
    groups[2] = {"face": "shield", "mark": "coil", "sides": 2}
    assert send(master, "/master/lesson/names", name="a", groups=groups) == {}
    assert [mark.name for mark in host.intake.readers.dice_set.marks] == ["skull", "coil"]

    send(master, "/master/lesson", editing="a")
    assert 'value="coil"' in master.http.get("/master/dice").text
    upload(master, "/master/lesson/photos", picture_of(["blank"]))
    send(master, "/master/lesson/names", name="a", groups=groups | {3: {"face": "special"}})
    assert [len(each.marks) for each in host.rig.store.own_sets()[0]] == [3]


def test_the_same_dice_are_not_added_twice_and_resuming_ends_the_listening(host, master, camera):
    send(master, "/master/lesson")
    camera.throw(["fork", "coil", "bow"])
    assert "in the lesson already" in send(master, "/master/lesson/tray")["error"]
    assert "teaching" in master.get("state")["camera"]["words"]
    master.post("camera", action="resume")
    camera.throw([*"26"])
    assert len(master.get("throws")["throws"]) == 1
    assert len(host.site.teaching.lesson.examples) == 3
    assert "Go on teaching" in master.http.get("/master/lesson").json["camera"]


def test_a_fix_in_play_is_learnt_and_undoing_it_unlearns_it(host, player, master):
    def learnt():
        return [each.mark for each in host.rig.store.get("d6").corrections]

    def fixed_coil(seed):
        throw = upload(player, "/api/v1/photos", picture_of(["coil"], seed))["id"]
        send(player, "/api/v1/events", type="correct", throw=throw, die=0, face="special")

    fixed_coil(1)
    assert learnt() == ["1"]
    send(master, "/api/v1/events", type="undo")
    assert learnt() == []
    for seed in (2, 3, 4):
        fixed_coil(seed)
    assert "Learnt in play" in master.http.get("/master/dice").text
    (die,) = host.intake.readers.free.read(photo(["coil"], 5)[0]).dice
    assert (die.mark, die.sure) == ("1", True)
    send(master, "/master/dice/corrections", "DELETE")
    send(master, "/api/v1/events", type="rest")
    assert learnt() == []


def test_calibration_keeps_the_cameras_settings_and_notices_the_light(host, master, camera):
    camera.find_settings = lambda: SETTINGS
    send(master, "/master/tray/calibration")
    assert "No dice were found" in send(master, "/master/tray/measurement")["error"]
    camera.throw([*"246"])
    send(master, "/master/tray/measurement")
    assert "too small" in send(master, "/master/tray", outline=[[0, 0], [9, 0], [0, 9]])["error"]
    assert send(master, "/master/tray", outline=[]) == {}
    assert camera.settings == host.rig.store.tray().camera == SETTINGS
    camera.show(camera.tray.picture // 3, seconds=25)
    host.until(lambda: "much darker" in host.watcher.status.words)
    send(master, "/master/tray", "DELETE")
    assert (camera.settings, host.intake.readers.tray) == (None, None)


def test_fairness_counts_only_the_cameras_sure_dice(tmp_path):
    with hosting(tmp_path, dice_set="heroquest") as host:
        host.lands("skull skull shield black-shield?")
        host.player.throw(skull=9)
        assert "3 dice so far" in host.master.http.get("/master/fairness").text
        host.master.post("evenings")
        assert "3 dice so far" in host.master.http.get("/master/fairness").text
        assert "0 dice so far" in host.master.http.get("/master/fairness?tonight").text


def test_calibrating_again_keeps_the_outline_unless_it_is_redrawn(host, master, camera):
    def measured():
        send(master, "/master/tray/calibration")
        send(master, "/master/tray/measurement")
        return json.loads(
            re.search('data-corners="(.*?)"', master.http.get("/master/tray").text)[1]
        )

    saved, dragged = [[9, 9], [600, 20], [600, 400]], [[30, 30], [500, 20], [500, 400], [20, 400]]
    camera.throw([*"246"])
    found = measured()
    send(master, "/master/tray", outline=saved)
    assert measured() == saved
    assert "outside" in send(master, "/master/tray/outline", "PUT", outline=[[-1, 0]] * 3)["error"]
    send(master, "/master/tray/outline", "PUT", outline=dragged)
    assert measured() == dragged
    send(master, "/master/tray/calibration", "DELETE")
    assert measured() == saved
    send(master, "/master/tray/outline", "PUT", outline=[])
    assert measured() == found


def test_the_set_in_use_is_deleted_only_when_that_is_meant(tmp_path):
    with hosting(tmp_path) as host:
        upload(host.master, "/master/dice/file", SKY)
        assert "Print stones stickers" in host.master.http.get("/master/dice").text
        send(host.master, "/master/dice", "DELETE", name="Dés du ciel", even_in_use=True)
        assert (host.rig.dice.name, host.rig.store.names()) == (
            "auto",
            [],
        )


def test_a_damaged_file_of_a_built_in_set_can_be_deleted(host):
    file = host.rig.store._path("auto")
    file.parent.mkdir()
    file.write_text("{")
    assert "error" in send(host.master, "/master/dice", name="auto")
    assert f'aria-label="Delete {file.name}"' in host.master.http.get("/master/dice").text
    assert "error" in send(host.master, "/master/dice/damaged", "DELETE", name="../pin.json")
    assert send(host.master, "/master/dice/damaged", "DELETE", name=file.name) == {}
    assert send(host.master, "/master/dice", name="auto") == {}
