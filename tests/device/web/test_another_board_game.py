"""A board game is one value in one list. This one is made up, and nothing else knows of it."""

import json
import runpy

import pytest
from click.testing import CliRunner

from rules.board_games import BOARD_GAMES, BoardGame
from rules.board_games.board_game import Face, Figure, Harm
from rules.faces import Scoring
from tests.support.hosting import hosting

JOUST = BoardGame(
    name="joust",
    title="Joust",
    about="Lances and pennants",
    rule="a pennant counts two",
    dice_set="d6",
    faces=(Face("lance", "burst"), Face("parry", "shield"), Face("pennant", "triple")),
    marks={"3": "skull"},
    attack=Scoring(skull=1, special=2),
    harm=Harm(noun="dent", wording="{name} gets {harm}"),
    is_out=lambda left: left.body is not None and left.body <= 1,
    attack_word="Tilt",
    body_word="Plate",
    heroes=(Figure("Knight", 6, {"attack": 3, "defence": 1}),),
    monsters=(Figure("Rival", 4, {"attack": 2, "defence": 2}),),
)


@pytest.fixture(autouse=True)
def _listed(monkeypatch):
    monkeypatch.setitem(BOARD_GAMES, JOUST.name, JOUST)


def test_a_fifth_game_is_offered_played_and_stored(tmp_path):
    with hosting(tmp_path) as host:
        master = host.master
        assert "Lances and pennants" in master.http.get("/master").text
        master.post("presets", name="joust")
        master.post("monsters", text="Rival", hidden=False)
        knight, rival = (each["id"] for each in master.get("state")["sheets"])
        assert "Tilt" in master.http.get("/live/master/now").json["dock"]
        assert "Plate" in master.http.get(f"/panels/sheets/{knight}").text
        master.ask("attack", attacker={"who": knight}, defender={"who": rival})
        blow = master.post("throws", marks=["3", "lance", "pennant"]).json["id"]
        master.throw(parry=1, lance=1)
        dice = master.get(f"throws/{blow}")["dice"]
        assert [die["name"] for die in dice] == ["lance", "lance", "pennant"]
    with hosting(tmp_path) as host:
        outcome = host.player.get("state")["outcome"]
        assert outcome["verdict"] == "Rival gets 3 dents"
        assert outcome["notes"] == ["Rival is out of the fight."]


def test_a_fifth_game_has_exact_odds():
    odds = runpy.run_module("device.cli.odds")["odds"]
    asked = CliRunner().invoke(odds, ["attack", "1", "0", "--rules", "joust", "--json"])
    assert json.loads(asked.output)["outcomes"]["hit"] == "2/3"
