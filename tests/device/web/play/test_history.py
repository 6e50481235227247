import csv
import io
from urllib.parse import unquote

import pytest

from device.game import history
from device.web.play.past import evenings_of


def evenings(host, master=True):
    return evenings_of(history.throws(host.game, master), host.game.now.view(master))


def rows(caller):
    text = caller.http.get("/api/v1/history.csv").text.removeprefix("\ufeff")
    return list(csv.DictReader(io.StringIO(text)))


def test_the_game_masters_history_names_each_campaign(host, master, player):
    master.throw(skull=1)
    master.post("campaigns", name="=Crypt")
    master.throw(skull=2)
    titles = ["=Crypt · This evening", "First campaign · Evening 1"]
    assert [each.title for each in evenings(host)] == titles
    assert [row["campaign"] for row in rows(master)] == ["'=Crypt", "First campaign"]
    assert [each.title for each in evenings(host, False)] == ["This evening", "Evening 1"]
    assert [row["campaign"] for row in rows(player)] == ["", ""]


def test_a_name_and_its_dice_are_on_separate_lines(master):
    master.ask("test", side={"name": "Goblin 3", "dice": 1}, need=1)
    master.throw(shield=1)
    lines = master.http.get("/panels/history").text.splitlines()
    (named,) = (line for line in lines if "<b>Goblin 3</b>" in line)
    assert "glyph" not in named


def test_renamed_abilities_are_renamed_in_this_campaigns_history_only(host, master):
    for campaign in ("Other", "Ours"):
        master.post("campaigns", name=campaign)
        master.post("presets", name="stones")
        master.throw(X=2)
    master.post("evenings")
    master.throw(X=1)
    master.do("change-settings", changes={"abilities": ["Body", "Mind", "Soul"]})
    for viewer in (True, False):
        throws = [each.throws[0] for each in evenings(host, viewer)]
        assert [(each.words, each.entry.dice[0].name) for each in throws] == [
            ("1 Body", "Body"),
            ("2 Body", "Body"),
            ("2 Strength", "Strength"),
        ]
    assert master.get("throws")["throws"][1]["words"] == "2 Strength"


def test_the_csv_has_falls_and_the_texts_of_mishaps_and_dooms(master):
    master.do("set-spellbook", text='mishap = "Your hat melts."\ndooms = ["You fade."]')
    mira, rat = master.hero("Mira", magic_dice=6), master.hero("Rat", body=1)
    master.ask("trap", side={"who": rat}, dice=1)
    master.throw(skull=1)
    for dice in (2, 3):
        master.ask("cast", caster={"who": mira}, spell="Feather Fall", dice=dice)
        master.throw(shield=dice)
    master.post("evenings")
    doom, mishap, fall = rows(master)
    assert fall["headline"] == "Rat is out of the fight."
    assert "Your hat melts." in mishap["notes"]
    assert "You fade." in doom["notes"]
    assert list(fall)[-4:] == ["total", "headline", "notes", "campaign"]


@pytest.mark.parametrize(
    ("name", "file"), [("Склеп", "Склеп"), ("地下 城", "地下_城"), ('../a"b', "a_b")]
)
def test_a_campaigns_file_has_its_name_in_any_script(master, name, file):
    master.post("campaigns", name=name)
    header = master.http.get("/api/v1/campaigns/file").headers["Content-Disposition"]
    assert header.isascii()
    assert unquote(header.partition("UTF-8''")[2]) == f"{file}.skulltray.json"
