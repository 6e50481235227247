"""Photos of a red and a yellow pip die, through the real reader and into the game."""

import json

import pytest

from device.cameras import choose_camera
from device.game.sides import two_colours
from tests.support.hosting import hosting
from vision import Reader, Settler


@pytest.fixture
def labels(shared):
    file = shared / "photos" / "catan" / "labels.jsonl"
    lines = map(json.loads, file.read_text().splitlines())
    return [(file.parent / line["source"], line["dice"]) for line in lines]


def table(path, dice_set="auto"):
    return hosting(path, camera=choose_camera("none"), dice_set=dice_set, readers=(Reader, Settler))


def send(host, photo, key=""):
    headers = {"X-Skulltray-Key": key or photo.name}
    answer = host.player.http.post("/api/v1/photos", data=photo.read_bytes(), headers=headers)
    return host.player.get(f"throws/{answer.json['id']}")


def test_colours_chosen_from_one_photo_put_no_die_of_the_others_on_the_wrong_side(tmp_path, labels):
    (sample, _), *others = labels
    with table(tmp_path) as host:
        found = two_colours([die["spot"]["colour"] for die in send(host, sample)["dice"]])
        red_first = sorted((colour for colour, _ in found), key=lambda colour: colour[3:5])
        host.master.do("change-settings", changes={"sides": {"colours": red_first}})
        for photo, true in others:
            dice = send(host, photo)["dice"]
            placed = {(die["mark"], die["side"]) for die in dice if die["side_sure"]}
            assert placed and placed <= {(die["mark"], die["group"]) for die in true}, photo.name


def test_pip_dice_at_a_heroquest_table_show_their_total_and_answer_nothing(tmp_path, labels):
    with table(tmp_path, "heroquest") as host:
        host.player.ask("test", side={"dice": 2}, need=1)
        got = [
            (send(host, photo)["total"], sum(int(d["mark"]) for d in true))
            for photo, true in labels
        ]
        assert [pair for pair in got if pair[0] != pair[1]] == []
        assert host.player.get("state")["next"]["seen"] == 0
