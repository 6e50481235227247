import csv
import html
import io
import re

import pytest

from device.web.play.screen import screen_of


def panel(caller, path):
    return html.unescape(caller.http.get(f"/panels/{path}").text)


def region(caller, name, view="master"):
    return " ".join(re.sub("<[^>]+>", " ", caller.http.get(f"/live/{view}/now").json[name]).split())


def fell(master, attacker, defender):
    master.ask("attack", attacker={"who": attacker}, defender={"who": defender})
    master.throw(skull=3), master.throw(skull=2)


@pytest.mark.parametrize(("monster", "tone"), [(False, "bad"), (True, "good")])
def test_a_fall_is_the_headline_in_a_fitting_colour_and_has_no_again(host, master, monster, tone):
    fell(master, master.hero("Bo", monster=not monster), master.hero("Al", body=2, monster=monster))
    screen = screen_of(host.game.now.view(master=True))
    assert (screen.verdict.headline, screen.verdict.tone) == (("Al is out of the fight.",), tone)
    assert "Again" not in region(master, "verdict")
    master.post("evenings")
    assert f'<b class="{tone}">Al is out of the fight.</b>' in panel(master, "history")


def test_the_third_doom_is_the_headline(master):
    mira = master.hero("Mira", magic_dice=3, dooms=2)
    master.ask("cast", caster={"who": mira}, spell="Feather Fall", dice=3)
    master.throw(skull=3)
    outcome = master.get("state")["outcome"]
    assert (outcome["headline"], outcome["tone"]) == (["3 dooms: this is the end of Mira."], "bad")


def test_the_fallen_and_the_hidden_are_folded_away_in_pickers_and_marked(master):
    fell(master, master.hero("Bo"), master.hero("Orc", body=1, monster=True))
    master.hero("Rat", monster=True, hidden=True, room="Pit")
    form = panel(master, "ask/attack")
    assert "<span>Orc</span> <b>out of the fight</b>" in form and "hidden in Pit" in form
    assert not re.search("Orc|Rat", re.sub(r'(?s)<details class="aside">.*?</details>', "", form))


def test_someone_knocked_out_under_other_rules_can_be_stood_up(master):
    master.hero("Bo", hits=2)
    master.do("change-settings", changes={"combat": "heroquest"})
    assert "More footing for Bo" in master.http.get("/master").text


def test_the_other_games_sheets_are_set_aside(master):
    master.hero("Wren"), master.stones("Bor", weapon=3, armour=2, shield=True)
    assert region(master, "party").endswith("Set aside until the table plays stones again: Bor.")
    assert "Bor" not in region(master, "seat", "player")
    master.do("change-settings", changes={"game": "stones"})
    assert "Weapon 3 Armour 2 + shield" in region(master, "party")


def test_a_card_shows_gear_and_training_and_labels_the_rest(master):
    gear = [{"name": "Helm", "bonus": {"defence": 1}}]
    master.hero("Wren", gear=gear, training=["locks"], magic_dice=2, magic_spent=1)
    assert all(
        w in region(master, "party") for w in ("Helm +1 defence", "Trained in locks", "Rest")
    )


def test_the_csv_has_stones_columns_and_the_turn_order(master):
    master.do("change-settings", changes={"game": "stones"})
    who = [master.stones("Slow", dice="A"), master.stones("Quick", dice="B")]
    master.ask("initiative", who=who, starts_fight=True)
    master.throw(X=2, Z=1)
    (row,) = csv.DictReader(io.StringIO(master.http.get("/api/v1/history.csv").text))
    assert [row[each] for each in ("X", "Y", "Z", "round", "order")] == [*"2011", "Quick, Slow"]


def test_a_monster_that_rolls_its_own_dice_attacks_only_when_given_a_target(master):
    master.do("change-settings", changes={"monsters_roll": True})
    orc, wren = master.hero("Orc", monster=True), master.hero("Wren", body=0)
    master.do("start-fight"), master.do("aim", who=orc, target=wren), master.do("end-turn")
    assert master.get("state")["next"]["name"] == "Orc"
    master.do("aim", who=orc, target=wren)
    assert master.get("state")["next"]["words"] == "Wren throws 2 dice to defend against Orc."


def test_players_run_only_their_own_turns(master, player):
    wren, orc = player.hero("Wren"), master.hero("Orc", monster=True)
    master.do("start-fight")
    player.do("aim", who=wren, target=orc), player.do("end-turn", who=wren)
    for kind, fields in (("aim", {"who": orc}), ("end-turn", {"who": orc}), ("end-turn", {})):
        assert player.post("events", type=kind, **fields).status_code == 401
    for kind in ("start-fight", "end-fight", "order-turns", "heal-all", "reveal", "redo"):
        assert player.post("events", type=kind).status_code == 401


def test_refusals_and_titles_are_in_players_words(master):
    assert "72" not in master.post("events", type="cancel", request=-72).json["error"]
    refused = master.post("events", type="change-settings", changes={"abilities": ["Body"]})
    assert refused.json["error"] == "abilities should have 3 entries, not 1."
    master.ask("challenge", challenger={"dice": 1}, challengee={"dice": 1})
    assert master.get("state")["next"]["title"] == "A challenge"


def test_two_phones_that_answer_the_ready_attack_make_one_and_it_needs_the_usual_rights(
    master, player
):
    master.do("change-settings", changes={"quick_verdicts": True})
    wren, bo, orc = player.hero("Wren"), player.hero("Bo"), master.hero("Orc", monster=True)
    master.do("start-fight")
    player.do("aim", who=wren, target=orc), player.do("aim", who=bo, target=orc)
    ready = player.get("state")["next"]
    answer = {"scored": {"skull": 0}, "request": ready["request"], "step": ready["step"]}
    assert player.post("throws", secret=True, **answer).status_code == 401
    assert [player.post("throws", **answer).status_code for _ in range(2)] == [200, 409]
    assert player.get("state")["fight"]["turn"] == bo


def test_pickers_say_what_conditions_do(master, player):
    ada, orc = master.hero("Ada"), master.hero("Orc", monster=True)
    master.do("add-condition", who=ada, name="bold", terms={"dice": {"attack": 2}})
    master.do("add-condition", who=orc, name="asleep", terms={"helpless": True})
    picker = player.http.get("/panels/ask/attack").text
    assert "5 (bold +2)" in picker and "asleep: helpless" in picker
    master.do("add-condition", who=master.stones("Ana"), name="ill", terms={"every_throw": -1})
    assert "ill: −1 die" in player.http.get("/panels/ask/check").text


def test_setting_the_attack_by_hand_puts_the_weapon_down(host, master):
    master.post("presets", name="heroquest")
    barbarian = master.get("state")["sheets"][0]
    master.do(
        "edit-sheet", who=barbarian["id"], changes={"stats": barbarian["stats"] | {"attack": 5}}
    )
    assert host.game.now.table.sheets[0].dice_for("attack") == 5
