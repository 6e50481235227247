"""Answers from phones, and from monsters that roll their own dice."""

import csv
import html
import io
from random import Random

import pytest

from device.web.play.screen import screen_of


@pytest.fixture
def attack(player, master):
    wren, orc = player.hero("Wren"), master.hero("Orc", monster=True)
    return player.ask("attack", attacker={"who": wren}, defender={"who": orc})


@pytest.mark.parametrize(
    "answer", [{"software": True}, {"counts": {"skull": 1}}, {"scored": {"skull": 2}}]
)
def test_the_second_answer_to_one_step_is_refused(player, attack, answer):
    step = player.get("state")["next"]["step"]
    answers = [player.post("throws", request=attack, step=step, **answer) for _ in range(2)]
    assert [each.status_code for each in answers] == [200, 409]
    assert len(player.get("throws")["throws"]) == 1


def test_a_late_accept_does_not_accept_the_other_sides_dice(player, attack):
    player.throw(skull=1)
    step = player.get("state")["next"]["step"]
    player.do("accept", request=attack, step=step)
    player.throw(shield=1)
    assert player.post("events", type="accept", request=attack, step=step).status_code == 409


def test_an_answer_after_the_verdict_is_refused_in_words(player, attack):
    player.throw(skull=3)
    step = player.get("state")["next"]["step"]
    player.throw(shield=2)
    answer = player.post("throws", software=True, request=attack, step=step)
    assert answer.status_code == 409 and "answered already" in answer.json["error"]


def test_faces_that_were_not_typed_are_unknown_everywhere(player, attack):
    player.post("throws", scored={"skull": 0})
    (throw,) = player.get("throws")["throws"]
    assert ([die["face"] for die in throw["dice"]], throw["told"]) == (["unknown"] * 3, ["skull"])
    (row,) = csv.DictReader(io.StringIO(player.http.get("/api/v1/history.csv").text))
    assert (row["skull"], row["shield"], row["special"]) == ("0", "", "")
    assert 'data-face="shield"' not in player.http.get("/live/player/now").json["trays"]


def test_whoever_asked_may_cancel_until_dice_land(player):
    def cancel(request, key):
        return player.post("events", type="cancel", request=request, asked_with=key).status_code

    test = {"type": "test", "side": {"dice": 2}, "need": 1}
    first, second = (player.do("ask", request=test, key=key) for key in ("one", "two"))
    player.throw(skull=1)
    assert [cancel(first, "one"), cancel(second, "one"), cancel(second, "two")] == [401, 401, 200]


def test_a_monster_rolls_with_the_heros_throw_and_its_roll_can_be_undone(
    host, player, master, attack
):
    host.game.rng = Random(1)
    master.do("change-settings", changes={"monsters_roll": True})
    own = player.throw(skull=3)
    rolled, _ = player.get("throws")["throws"]
    assert (rolled["name"], rolled["source"]) == ("Orc", "software")
    assert rolled["outcome"]["throws"] == [own, rolled["id"]]
    master.do("undo")
    assert player.get("state")["next"]["name"] == "Orc"


def test_a_monster_rolls_a_secret_request_in_secret(player, master):
    master.do("change-settings", changes={"monsters_roll": True})
    master.ask("test", True, side={"who": master.hero("Orc", monster=True), "dice": 2}, need=1)
    assert master.get("state")["outcome"] and player.get("throws")["throws"] == []


def test_players_cannot_put_a_monster_through_a_peril(player, master):
    also = [master.hero("Orc", monster=True)]
    trap = {"type": "trap", "side": {"who": player.hero("Ada")}, "dice": 3, "also": also}
    assert player.post("events", type="ask", request=trap).status_code == 401


def test_take_it_back_takes_the_throw_that_has_too_many(host, player, attack):
    attackers = player.throw(skull=3)
    player.throw(shield=2)
    player.do("add-die", throw=attackers, face="skull")
    screen = screen_of(host.game.now.view(master=False))
    assert [each.id for each in screen.held] == [attackers]
    prompt = html.unescape(player.http.get("/live/player/now").json["prompt"])
    assert f'{{"type":"attach","throw":{attackers},' in prompt
