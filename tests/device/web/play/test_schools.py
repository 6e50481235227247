"""Schools and rulings, as their forms send them and as each viewer sees them."""

import pytest

from rules.magic.spellbook import Spellbook
from tests.device.web.play.test_spellbook import NASTY, SAMPLES, book, opened, post

BOOK = (SAMPLES / "spellbook-v3.toml").read_text(encoding="utf-8")


def save(master, name, form=None, **fields):
    blank = {"name": name, "mishaps": {}, "dooms": {}}
    return post(master, "school", **(form or opened(master, "school")) | blank | fields)


def test_a_school_is_renamed_with_its_wizards_and_its_words_stay_text(host, master):
    save(master, "Cult")
    who = master.hero("Mira", school="Cult", magic_dice=2)
    rows = {"0": {"text": NASTY}, "1": {"on": "near"}, "2": {"harm": "1d6"}}
    form = opened(master, "school", name="Cult")
    assert "id" in save(master, NASTY, form, perk=NASTY, cantrips=NASTY, mishaps=rows).json
    assert host.game.now.table.sheet(who).school == NASTY
    assert [len(each.mishaps) for each in book(host).schools] == [2]
    assert Spellbook(book(host).text).own_book == book(host).own_book
    for path in ("/panels/spellbook", "/panels/ask/cast", f"/panels/sheets/{who}", "/master"):
        page = master.http.get(path).text
        assert "&lt;b&gt;" in page and NASTY not in page


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"spells": ["Nope"]}, "no spell called 'Nope'"),
        ({"mishaps": {"0": {"harm": "1d1"}}}, "2 to 100 sides"),
        ({"dooms": {"0": {"until": "dawn"}}}, "Doom 1: until should be one of attack, wound"),
        ({"cantrips": "a\n" * 21}, "cantrips should have 0 to 20 entries"),
    ],
)
def test_a_mistake_in_a_school_is_named(host, master, fields, told):
    assert told in save(master, "Cult", **fields).json["error"]
    assert book(host).schools == ()


def test_two_devices_lose_no_school(host, master):
    text, form = opened(master, "text"), opened(master, "school")
    save(master, "Cult", perk="First.")
    assert "another version of cult" in save(master, "cult", form, perk="Second.").json["clash"]
    assert "id" in post(master, "text", **text, text=BOOK).json
    assert {each.name for each in book(host).schools} == {"Cult", "Necromancer", "Elementalist"}


def test_players_learn_of_a_secret_school_only_once_a_hero_is_in_it(host, master):
    master.do("set-spellbook", text=BOOK.replace('name = "Necro', 'secret = true\nname = "Necro'))
    who, player = host.player.hero("Mira"), host.player

    def refusal(name):
        answer = player.post("events", type="edit-sheet", who=who, changes={"school": name})
        return answer.status_code, answer.json["error"].replace(name, "")

    assert refusal("Necromancer") == refusal("Geomancer")
    assert "Necromancer" not in player.http.get(f"/panels/sheets/{who}").text
    master.do("edit-sheet", who=who, changes={"school": "Necromancer"})
    seen = player.get("state")["schools"][0]
    assert (seen["name"], seen["mishaps"]) == ("Necromancer", [])
    assert "Grave Chill" not in seen["spells"] and "Light" in seen["spells"]


def test_only_the_game_master_rules(host, master):
    who = host.player.hero("Mira", magic_dice=2)
    cast = master.ask("cast", caster={"who": who}, spell="Light", dice=1)
    master.throw(shield=1)
    ruling = {"type": "ruling", "request": cast, "effect": {"heal": "1"}, "targets": [who]}
    address = f"/panels/spellbook/ruling?request={cast}"
    assert host.player.post("events", **ruling).status_code == 401
    assert host.player.http.get(address).status_code == 401
    assert master.http.get(address).status_code == 200
    assert master.post("events", **ruling).status_code == 200
    assert "nothing left to apply" in master.http.get(address).text


def test_a_campaign_file_keeps_schools_and_their_wizards(host, master):
    master.do("set-spellbook", text=BOOK)
    save(master, "Cult", perk="Robes.")
    master.hero("Mira", school="Cult")
    before = host.game.now.table
    file = master.http.get("/api/v1/campaigns/file").data
    headers = {"X-Skulltray-Key": "opened again"}
    assert master.http.post("/api/v1/campaigns/file", data=file, headers=headers).status_code == 200
    assert book(host).schools == before.spellbook.schools
    assert host.game.now.table.sheets[0].school == "Cult"
