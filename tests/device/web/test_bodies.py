import pytest

from rules.table import AddSheet, HeroSheet


@pytest.mark.parametrize("name", ["\u200b", " \u2060\ufeff ", "\u3164"])
def test_a_name_that_cannot_be_seen_is_refused(master, name):
    wren = master.hero("Wren 🧙‍♀️")
    for answer in (
        master.post("events", type="add-sheet", sheet={"type": "hero-sheet", "name": name}),
        master.post("events", type="edit-sheet", who=wren, changes={"stats": {name: 1}}),
        master.post("events", type="add-condition", who=wren, name=name),
        master.post("campaigns", name=name),
    ):
        assert answer.status_code == 400 and "invisible" in answer.json["error"]


def test_one_that_was_stored_can_be_put_right(host, master):
    who = host.game.play(None, lambda _: AddSheet(HeroSheet("\u200b")))
    master.do("edit-sheet", who=who, changes={"name": "Wren"}, was={"name": "\u200b"})
    assert host.game.now.table.sheet(who).name == "Wren"
