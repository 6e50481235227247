def sheet(caller, who):
    return next(each for each in caller.get("state")["sheets"] if each["id"] == who)


def test_two_phones_that_edit_different_stats_and_gear_both_hold(player):
    wren = player.hero("Wren", stats={"STR": 1, "DEX": 1, "CON": 1}, gear=[{"name": "Rope"}])
    was = {"stats": {"STR": 1, "DEX": 1, "CON": 1}, "gear": [{"name": "Rope", "bonus": {}}]}
    first = {"stats": {"STR": 4, "DEX": 1}, "gear": [*was["gear"], {"name": "Lamp"}]}
    second = {"stats": {"STR": 1, "DEX": 5, "CON": 1}, "gear": [{"name": "Axe"}]}
    for changes in (first, second):
        player.do("edit-sheet", who=wren, changes=changes, was=was)
    assert sheet(player, wren)["stats"] == {"STR": 4, "DEX": 5}
    assert [each["name"] for each in sheet(player, wren)["gear"]] == ["Lamp", "Axe"]


def test_a_skill_bought_while_a_form_is_open_outlasts_its_save(player):
    hal = player.stones("Hal", skills={"axe": 1}, xp=5)
    player.do("buy-skill", who=hal, skill="bow")
    player.do("edit-sheet", who=hal, changes={"skills": {"axe": 2}}, was={"skills": {"axe": 1}})
    assert sheet(player, hal)["skills"] == {"axe": 2, "bow": 1}


def test_a_second_wren_is_told_apart_but_not_from_a_hidden_monster(player, master):
    master.hero("Wren", monster=True, hidden=True)
    made = [player.hero("Wren"), player.hero("wren"), player.hero("Bo")]
    player.do("edit-sheet", who=made[2], changes={"name": "Wren"})
    assert [sheet(player, who)["name"] for who in made] == ["Wren", "wren 2", "Wren 3"]


def test_a_step_on_a_counter_is_a_change_and_not_a_value(host, master, player):
    ana = master.stones("Ana", xp=10)
    player.do("buy-skill", who=ana, skill="Axe")
    master.do("edit-sheet", who=ana, changes={"xp": 11}, was={"xp": 10})
    assert host.game.now.table.sheet(ana).xp == 6


def test_a_player_can_neither_see_nor_end_nor_overwrite_a_secret_condition(host, master, player):
    ada = master.hero("Ada")
    master.do("add-condition", who=ada, name="cursed", terms={"secret": True, "every_throw": -1})
    player.ask("test", side={"who": ada, "stat": "DEX"}, need=1)
    assert "cursed" not in player.http.get("/api/v1/state").text + player.http.get("/").text
    for change in ("end-condition", "add-condition"):
        assert player.post("events", type=change, who=ada, name="Cursed").status_code == 401
    player.do("edit-sheet", who=ada, changes={"conditions": ["wet"], "condition_terms": {}})
    sheet = host.game.now.table.sheet(ada)
    assert (sheet.conditions, sheet.condition_terms["cursed"].secret) == (("cursed", "wet"), True)


def test_two_phones_cannot_spend_the_same_gold(master, player):
    ada = master.hero("Ada", gold=100)
    pay = {"type": "edit-sheet", "who": ada, "changes": {"gold": 0}, "was": {"gold": 100}}
    assert master.post("events", **pay).status_code == 200
    for again in (pay, {"type": "adjust", "who": ada, "counter": "gold", "by": -1}):
        assert player.post("events", **again).json["error"] == "Ada has only 0 gold."
