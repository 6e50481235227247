"""The game master's three places, a new table's steps, and what others are not shown."""

import re

import pytest

from device.cameras import choose_camera
from device.watcher import State, Status
from device.web.play.camera_notice import demo_notice, no_camera_notice
from device.web.play.desk import desk_of
from device.web.play.welcome import welcome_of
from tests.support.hosting import FELT, dice, hosting
from vision import Reading, SeenThrow

NO_CAMERA = Status(State.NO_CAMERA, "There is no camera.")


@pytest.fixture
def bare(tmp_path):
    with hosting(tmp_path / "bare", camera=choose_camera("none")) as host:
        yield host


def labels(tools):
    return [each.spoken or each.label for each in tools]


def desk(host):
    return desk_of(host.game.now.view(master=True), host.watcher.status)


def welcome(host):
    view = host.game.now.view(master=True)
    return welcome_of(host.game, view, host.watcher.status, host.site.skipped)


def skip(host):
    tool = welcome(host).tools[-1]
    assert tool.label == "Skip"
    body = tool.does["body"].replace("{", '{"key":"skipping-a-step",', 1).replace(",}", "}")
    answer = host.master.http.post(tool.does["post"], data=body, content_type="application/json")
    assert answer.status_code == 200, answer.text


def test_play_and_preparing_each_have_only_their_own_tools(host, master):
    master.hero("Orc", monster=True, room="Crypt")
    assert labels(desk(host).playing) == [
        *("Secret throw", "Everyone rests", "Pause camera", "Undo new sheet")
    ]
    assert labels(desk(host).reveals) == ["Reveal Crypt"]
    assert labels(desk(host).preparing) == ["Spellbook", "Campaigns", "New evening"]


@pytest.mark.parametrize(
    ("game", "own"),
    [("heroquest", ["New quest"]), ("funkoverse", []), ("heroscape", []), ("stones", [])],
)
def test_a_game_without_magic_has_no_spellbook_and_no_rest(host, master, game, own):
    master.post("presets", name=game)
    assert labels(desk(host).preparing) == [*own, "Campaigns", "New evening"]
    assert "Everyone rests" not in labels(desk(host).playing)


def test_a_new_table_can_skip_each_step(bare):
    for step in ("game", "camera", "throw"):
        assert welcome(bare).step == step
        assert welcome(bare).title in bare.master.http.get("/master").text
        skip(bare)
    assert welcome(bare) is None
    assert bare.player.http.post("/master/welcome/camera/skip", json={}).status_code == 401


def test_a_working_camera_needs_no_step_and_the_first_throw_is_the_last_for_good(host, master):
    master.post("presets", name="heroscape")
    assert [state for _, state in welcome(host).progress] == ["done", "done", "current"]
    host.lands("skull")
    assert welcome(host) is None
    master.post("evenings")
    assert welcome(host) is None


def test_a_demo_throw_leaves_the_question_of_the_game(host):
    host.intake.take_throw(SeenThrow(0, FELT, Reading(dice("skull"))), demo=True)
    assert host.master.get("throws")["throws"][0]["source"] == "demo"
    assert "What are you playing?" in host.master.http.get("/master").text


def test_only_the_game_master_is_offered_the_demo_or_a_camera(bare):
    for _ in ("before play", "in play"):
        for path in ("/", "/shared"):
            shown = re.sub("<template.*", "", bare.player.http.get(path).text)
            assert not re.findall(r"-demo\b|/master/|/api/v1/camera", shown)
        bare.player.throw(skull=1)
    assert labels(no_camera_notice(NO_CAMERA, "player", None, True).tools) == ["Photo", "Type"]
    assert no_camera_notice(NO_CAMERA, "shared", None, False).tools == []
    demo = Status(State.WATCHING, "", demo=True)
    assert demo_notice(demo, master=False, plays=True, can_stop=True).tools == []
    assert labels(demo_notice(demo, True, True, True).tools) == ["Throw", "Stop the demo"]
