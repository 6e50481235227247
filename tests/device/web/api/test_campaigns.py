import json
import shutil
import uuid
from pathlib import Path

import pytest

from device.game.presets import presets
from tests.support.frozen_json import keeps
from tests.support.hosting import hosting
from tests.support.spell_lists import sample

SAMPLE = Path(__file__).with_name("campaign-1.json")


def accepted(response):
    assert response.status_code == 200, response.json
    return response.json


def prepare(master):
    accepted(master.post("presets", name="heroquest"))
    accepted(master.post("monsters", text="Goblin x2\nCrypt:\nOgre A4 D3 B5", room="Hall"))
    master.do("set-spellbook", text='mishap = "Sparks."')
    master.do("reveal", room="Hall")


def names(caller):
    return [each["name"] for each in caller.get("state")["sheets"]]


def opened(master, content):
    headers = {"X-Skulltray-Key": uuid.uuid4().hex}
    return master.http.post("/api/v1/campaigns/file?name=quest.json", data=content, headers=headers)


@pytest.mark.parametrize(
    ("name", "dice", "buttons", "special"),
    [
        ("role-playing", "auto", "Challenge Attack Cast Test", "special"),
        ("heroquest", "heroquest", "Attack Trap", "black shield"),
        ("heroscape", "heroscape", "Attack", "blank"),
        ("funkoverse", "funkoverse", "Challenge", "triple"),
        ("cthulhu-wars", "cthulhu-d6", "Battle", "kill"),
        ("stones", "stones", "Check Opposed Attack Initiative", "special"),
    ],
)
def test_a_preset_sets_the_rules_dice_buttons_and_words(host, master, name, dice, buttons, special):
    assert "What are you playing?" in master.http.get("/master").text
    accepted(master.post("presets", name=name))
    regions = master.http.get("/live/master/now").json
    labels = [each.rpartition(">")[2] for each in regions["dock"].split("</button>")]
    assert " ".join(labels).split() == [*buttons.split(), "Dice"]
    assert (host.rig.dice.name, host.game.now.table.settings.quick_verdicts) == (
        dice,
        True,
    )
    assert master.get(f"throws/{master.throw(special=1)}")["dice"][0]["name"] == special
    assert (
        f'data-faces="{" ".join(presets()[name].icons)}"' in regions["faces"]
        and "playing?" not in regions["turn"]
    )


def test_a_preset_keeps_the_tables_pip_dice_and_its_heroes(host, master):
    host.rig.choose("d6")
    master.hero("Wren")
    accepted(master.post("presets", name="heroquest"))
    assert (host.rig.dice.name, names(master)) == (
        "d6",
        ["Wren", "Barbarian", "Dwarf", "Elf", "Wizard"],
    )


def test_pasted_monsters_are_one_undo_and_a_bad_line_adds_none(master, player):
    prepare(master)
    assert names(player)[4:] == ["Goblin 1", "Goblin 2"]
    assert master.get("state")["bestiary"][-1]["name"] == "Ogre"
    refused = master.post("monsters", text="Orc\nOrk x2")
    assert (refused.status_code, refused.json["error"][:7]) == (400, "Line 2:")
    accepted(master.post("monsters", text="Ogres x3"))
    master.do("undo")
    assert names(master)[4:] == ["Goblin 1", "Goblin 2", "Ogre"]


def test_quest_notes_are_one_undo_and_the_answer_accounts_for_each_line(host, master):
    accepted(master.post("presets", name="heroquest"))
    master.do("note-rooms", notes={"cellar": "Damp."})
    before, text = host.game.now.table, f"Gobiln\n{sample('quest-notes.txt')}"
    refused = master.post("monsters", text=text)
    asked = refused.json["lines"][0]
    assert (refused.status_code, asked["lacks"]) == (400, ["attack", "defence", "body"])
    added = master.post("monsters", text=text, answers={asked["key"]: "skip"}).json
    assert [each["use"] for each in added["lines"]][:5] == [
        *("left out, as you said", "the wandering monster: Orc", "the room Cellar"),
        *("a note on Cellar", "1 × Abomination"),
    ]
    table = host.game.now.table
    assert (table.wandering, table.rooms[0].note) == ("Orc", "Damp.\nChest: 50 gold coins")
    assert [each.hidden for each in table.sheets[4:]] == [True] * 5
    master.do("undo")
    assert host.game.now.table == before
    accepted(master.post("monsters", text="Well:\nTrap: a pit"))
    assert host.game.now.table.rooms[1].note == "Trap: a pit"


def test_the_largest_list_of_monsters_is_saved(host, master):
    text = "".join(f"Room {n}\nKind {n} A1 D1 B1 ({'w' * 200})\n" for n in range(200))
    accepted(master.post("monsters", text=text))
    assert len(host.game.now.table.sheets) == len(host.game.now.table.bestiary) == 200


def test_campaigns_switch_without_loss_across_a_restart(tmp_path):
    def kept(master):
        state = master.get("state")
        return [state[each] for each in ("settings", "sheets", "bestiary", "fight", "queue")]

    with hosting(tmp_path) as host:
        prepare(master := host.master)
        master.do("start-fight"), master.do("end-turn")
        master.ask("test", side={"dice": 2}, need=1)
        before, table = kept(master), host.game.now.table
        accepted(master.post("campaigns", name="first CAMPAIGN"))
        master.stones("Bor")
    with hosting(tmp_path) as host:
        second, first = (master := host.master).get("campaigns")["campaigns"]
        assert (second["name"], names(master)) == ("first CAMPAIGN 2", ["Bor"])
        for _ in range(2):
            accepted(master.post("campaigns/switch", id=first["id"], key="twice"))
        assert (kept(master), host.game.now.table) == (before, table)
        master.throw(skull=2)
        assert master.get("state")["outcome"]["result"] == "success"
        delete = {"key": "k", "id": first["id"]}
        assert master.http.delete("/api/v1/campaigns", json=delete).status_code == 400
        accepted(master.http.delete("/api/v1/campaigns", json=delete | {"id": second["id"]}))
        assert master.get("campaigns")["campaigns"] == [first]


def test_a_released_data_folder_becomes_the_first_campaign(tmp_path):
    released = Path(__file__).parents[3] / "contracts" / "released" / "c6f5ee6" / "data"
    with hosting(shutil.copytree(released, tmp_path / "old")) as host:
        (first,), sheets = host.master.get("campaigns")["campaigns"], host.game.now.table.sheets
        accepted(host.master.post("campaigns", name="Another"))
        accepted(host.master.post("campaigns/switch", id=first["id"]))
        assert sheets and (first["name"], host.game.now.table.sheets) == ("First campaign", sheets)


def test_a_saved_campaign_opens_whole_at_another_table(master, tmp_path):
    prepare(master)
    saved = master.http.get("/api/v1/campaigns/file").data
    with hosting(tmp_path / "other") as other:
        accepted(opened(other.master, b"\xef\xbb\xbf" + saved.replace(b"\n", b"\r\n")))
        again = other.master.http.get("/api/v1/campaigns/file").json
        assert again == json.loads(saved) | {"name": "First campaign 2"}
        other.master.hero("Wren")
        ids = [each["id"] for each in other.master.get("state")["sheets"]]
        assert len(set(ids)) == 8
    with hosting(tmp_path / "other") as other:
        assert names(other.player)[-1] == "Wren" and not other.game.now.table.flags


def test_a_version_1_file_opens(host, master, player):
    accepted(opened(master, SAMPLE.read_bytes()))
    table = host.game.now.table
    assert (table.settings.combat, table.spellbook.mishap) == ("heroquest", "Sparks.")
    assert [each.name for each in table.bestiary] == ["Ogre"]
    assert (names(player), names(master)) == (["Barbarian"], ["Barbarian", "Ogre"])


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda text: text[:200], "quest.json is not a campaign file: it is not JSON at line"),
        (lambda _: "[" * 100_000, "not JSON"),
        (lambda _: "[]", "not a campaign file"),
        (lambda text: text.replace('"version": 1', '"version": 3'), "update Skulltray"),
        (lambda text: text.replace('"body": 8', '"body": "8"'), "sheets[1].body should be a whole"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_changes_nothing(host, master, change, told):
    before = host.game.now
    refused = opened(master, change(SAMPLE.read_text("utf-8")))
    assert (refused.status_code, host.game.now) == (400, before)
    assert told in refused.json["error"]


def test_preparing_needs_the_pin(player):
    for path in ("presets", "monsters", "campaigns", "campaigns/switch", "campaigns/file"):
        assert player.post(path, name="heroquest").status_code == 401
    assert player.http.get("/api/v1/campaigns/file").status_code == 401


def test_a_file_of_version_2_opens_whole(host, master):
    frozen = SAMPLE.with_name("campaign-2.json").read_bytes()
    accepted(opened(master, frozen))
    assert keeps(master.http.get("/api/v1/campaigns/file").json, json.loads(frozen))
    assert (host.rig.dice.name, master.get("state")["wandering"]) == ("d6", "Orc")
