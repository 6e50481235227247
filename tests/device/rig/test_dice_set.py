"""The dice set is the campaign's, and changes with its events."""

import shutil
from pathlib import Path

import pytest

from calibration.dice.ready_sets import ready_set
from tests.support.hosting import hosting


@pytest.fixture
def host(tmp_path):
    with hosting(tmp_path) as host:
        yield host


def in_use(host):
    return host.site.readers.dice_set.name


def skulls_for_4_5_6(master):
    id = master.post("throws", marks=["4", "5", "6"]).json["id"]
    return master.get(f"throws/{id}")["counts"]["skull"]


@pytest.mark.parametrize(
    "leave",
    [
        lambda master: master.do("undo"),
        lambda master: master.do("change-settings", changes={"combat": "heroscape"}),
        lambda master: master.post("campaigns", name="Another"),
        lambda master: master.post("presets", name="role-playing"),
    ],
)
def test_the_dice_of_cthulhu_wars_leave_with_it(host, leave):
    host.master.post("presets", name="cthulhu-wars")
    assert in_use(host) == "cthulhu-d6"
    leave(host.master)
    assert (in_use(host) != "cthulhu-d6", skulls_for_4_5_6(host.master)) == (True, 3)


def test_each_campaign_keeps_its_own_set(host):
    master = host.master
    (first,) = master.get("campaigns")["campaigns"]
    host.rig.choose("d6")
    master.post("campaigns", name="Stones")
    assert in_use(host) == "d6"
    master.post("presets", name="stones")
    assert in_use(host) == "stones"
    master.post("campaigns/switch", id=first["id"])
    assert in_use(host) == "d6"


def test_a_choice_is_undone_and_redone_and_outlasts_a_restart(tmp_path):
    with hosting(tmp_path) as host:
        host.rig.choose("d6")
        assert "What are you playing?" in host.master.http.get("/master").text
        host.master.do("undo")
        assert in_use(host) == "auto"
        host.master.do("redo")
    with hosting(tmp_path) as host:
        assert in_use(host) == "d6"


def test_a_set_that_is_not_here_is_told_and_the_games_own_stands_in(host):
    host.master.post("presets", name="heroquest")
    host.master.do("change-settings", changes={"dice_set": "Runes"})
    assert in_use(host) == "heroquest"
    assert "no dice set 'Runes'" in host.player.get("state")["trouble"]


@pytest.mark.parametrize(("given", "then"), [("d6", "d6"), ("funkoverse", "heroquest")])
def test_a_set_given_for_the_run_holds_while_it_will_do_and_is_not_stored(host, given, then):
    host.rig.restore(ready_set(given))
    host.master.hero("Wren")
    assert in_use(host) == given
    host.master.post("presets", name="heroquest")
    assert (in_use(host), host.game.now.table.settings.dice_set) == (then, "")


def test_the_choice_file_of_version_1_moves_into_the_campaign(tmp_path):
    with hosting(tmp_path) as host:
        host.master.hero("Wren")
    shutil.copy(Path(__file__).with_name("choice-1.json"), tmp_path / "choice.json")
    for _ in range(2):
        with hosting(tmp_path) as host:
            host.master.post("events", type="undo")
            assert (in_use(host), (tmp_path / "choice.json").exists()) == ("cthulhu-d6", False)
