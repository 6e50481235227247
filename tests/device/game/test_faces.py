import pytest

from device.game.faces import as_counted
from models import BUILT_IN_SETS, DiceSet, Mark
from rules import Die
from rules.table import Settings, Table
from tests.support.hosting import dice, png


def faces(caller, throw):
    return [die["face"] for die in caller.get(f"throws/{throw}")["dice"]]


def test_under_cthulhu_wars_a_pip_counts_the_same_from_every_source(host, player, master):
    master.do("change-settings", changes={"combat": "cthulhu-wars"})
    host.camera.in_photos = dice("1 6")
    photo = player.http.post("/api/v1/photos", data=png(), headers={"X-Skulltray-Key": "k"})
    corrected = player.throw(shield=1)
    player.do("correct", throw=corrected, die=0, mark="1")
    player.do("add-die", throw=corrected, mark="6")
    typed = player.post("throws", marks=["1", "6"]).json["id"]
    for throw in (host.lands("1 6"), photo.json["id"], typed, corrected):
        assert faces(player, throw) == ["skull", "special"]


def test_a_sets_own_marks_can_be_typed_and_count_as_it_says(host, player):
    marks = Mark("Moon", "shield"), Mark("blank", "skull"), Mark("sun", "Agility")
    host.site.readers.use(DiceSet("sky", marks), None)
    throw = player.post("throws", marks=["moon", "blank", "sun", "1"]).json["id"]
    assert faces(player, throw) == ["shield", "skull", "Y", "special"]
    assert "No die shows 'comet'" in player.post("throws", marks=["comet"]).json["error"]


@pytest.mark.parametrize("name", BUILT_IN_SETS)
def test_the_built_in_sets_and_the_rules_agree(name):
    """They cannot share a table, as neither package may import the other."""
    table = Table(Settings(combat="cthulhu-wars" if name == "cthulhu-d6" else "heroscape"))
    marks = BUILT_IN_SETS[name].marks
    assert [table.read_die(Die(mark=each.name)).face for each in marks] == [m.face for m in marks]
    assert as_counted(marks, Table()) == marks


def test_a_fix_cannot_give_one_face_the_name_of_another(host, master):
    fix = {"type": "correct", "throw": host.lands("shield"), "die": 0}
    refused = master.post("events", **fix, face="skull", mark="special")
    assert "name of another face" in refused.json["error"]
