import json

import pytest

from device.game.entries import SealedEntry

HISTORY = ("/api/v1/state", "/api/v1/throws", "/api/v1/history.csv", "/panels/history")


def shown(caller, *paths):
    return " ".join(caller.http.get(path).text for path in paths)


def test_a_monsters_dice_letters_stay_hidden_when_its_skill_throws_again(player, master):
    master.do("change-settings", changes={"skills": "reroll"})
    troll = master.stones("Troll", monster=True, dice="HIHI", skills={"axe": 2})
    master.ask("check", side={"who": troll, "ability": "Y", "skill": "axe"}, difficulty=1)
    player.throw(Y=4)
    assert player.get("state")["next"]["why"] == "again for axe"
    assert "HH" not in shown(player, "/") and "best: HH" in shown(master, "/master")
    player.throw(Y=2)
    for _ in ("tonight", "sealed"):
        assert "HH" not in shown(player, *HISTORY)
        assert master.get("throws")["throws"][0]["why"] == "again for axe (best: HH)"
        master.post("evenings")


def test_a_heros_dice_letters_are_shown(player, master):
    master.do("change-settings", changes={"skills": "reroll"})
    ana = player.stones("Ana", dice="BF", skills={"axe": 1})
    player.ask("check", side={"who": ana, "ability": "Y", "skill": "axe"}, difficulty=1)
    player.throw(Y=2)
    player.throw(Y=1)
    master.post("evenings")
    assert player.get("throws")["throws"][0]["why"] == "again for axe (best: B)"


def test_a_throw_sealed_with_no_players_record_keeps_a_monsters_letters_hidden(host, master):
    master.do("change-settings", changes={"skills": "reroll"})
    troll = master.stones("Troll", monster=True, dice="HI", skills={"axe": 1})
    master.ask("check", side={"who": troll, "ability": "Y", "skill": "axe"}, difficulty=1)
    master.throw(Y=2)
    master.throw(Y=1)
    kept = SealedEntry.from_json(json.dumps(master.get("throws")["throws"][0]))
    assert (kept.whole.why, kept.for_players.why) == ("again for axe (best: H)", "again for axe")
    assert kept.whole.outcome.working and not kept.for_players.outcome.working


def test_a_monsters_stats_and_skills_are_listed_only_once_used_in_the_open(player, master):
    orc = master.hero("Orc", monster=True, stats={"guile": 2, "gills": 1})
    troll = master.stones("Troll", monster=True, skills={"hurling": 1, "lurking": 1})
    panels = "/panels/ask/challenge", "/panels/ask/strike"
    assert not any(name in shown(player, *panels) for name in ("guile", "hurling"))
    for stat, skill, secret in (("guile", "hurling", False), ("gills", "lurking", True)):
        master.ask("test", secret, side={"who": orc, "stat": stat}, need=1)
        master.ask("check", secret, side={"who": troll, "skill": skill}, difficulty=1)
    listed = shown(player, *panels)
    assert [n for n in ("guile", "gills", "hurling", "lurking") if n in listed] == [
        "guile",
        "hurling",
    ]


def test_a_refusal_tells_players_of_a_heros_sheet_but_not_of_a_monsters(player, master):
    ada, orc = player.hero("Ada"), master.hero("Orc", monster=True, stats={"defence": 7})

    def refusal(caller, who):
        request = {
            "type": "attack",
            "attacker": {"dice": 1},
            "defender": {"who": who, "modifier": 100},
        }
        return caller.post("events", type="ask", request=request).json["error"]

    assert "102 dice" in refusal(player, ada) and "107 dice" in refusal(master, orc)
    assert "107" not in refusal(player, orc) and "game master" in refusal(player, orc)


def test_a_request_made_for_a_secret_throw_is_secret(player, master):
    throw = master.post("throws", software=2, secret=True).json["id"]
    challenge = {"type": "challenge", "challenger": {"dice": 3}, "challengee": {"dice": 1}}
    request = master.do("ask", request=challenge, throw=throw)
    assert player.get("state")["queue"] == [] and master.get("state")["queue"][0]["secret"]
    assert player.post("events", type="accept", request=request).status_code == 401
    assert player.post("throws", software=True, request=request).status_code == 401


@pytest.mark.parametrize("form", ["csv", "json"])
def test_a_players_view_saves_only_what_it_shows_even_on_the_game_masters_phone(master, form):
    master.post("throws", counts={"skull": 66}, secret=True)
    for page, view, has_secrets in (("/", "player", False), ("/master", "master", True)):
        link = f"/api/v1/history.{form}?view={view}"
        assert f'href="{link}"' in shown(master, page)
        assert ("typed" in shown(master, link)) == has_secrets


def notes(caller):
    return caller.get("state")["outcome"]["notes"]


def test_the_text_of_a_monsters_special_is_the_game_masters(player, master):
    orc = master.hero("Orc", monster=True, special="text", special_text="It calls for help.")
    player.ask("attack", attacker={"dice": 1}, defender={"who": orc})
    player.throw(skull=1)
    player.throw(special=2)
    assert notes(player) == ["Orc threw 2 ❗."]
    assert notes(master) == ["Orc threw 2 ❗: It calls for help."]


def test_a_monsters_doom_is_the_game_masters(player, master):
    master.do("set-spellbook", text='dooms = ["First.", "Second.", "Third."]')
    orc = master.hero("Orc", monster=True, magic_dice=3, dooms=1)
    master.ask("cast", caster={"who": orc}, spell="Feather Fall", dice=3)
    master.throw(shield=3)
    assert "Doom: Second." in notes(master) and "Second" not in shown(player, *HISTORY)


def test_odds_do_not_spell_out_a_monsters_units_or_armour(player, master):
    master.do("change-settings", changes={"combat": "cthulhu-wars"})
    ada, orc = player.hero("Ada"), master.hero("Orc", monster=True, units=2)
    battle = player.ask("attack", attacker={"who": ada}, defender={"who": orc})

    def spreads(caller):
        return [list(each["spread"]) for each in caller.get("state")["next"]["odds"]]

    assert (spreads(master)[0], spreads(player)) == (["0", "1", "2"], [[], ["0", "1"]])
    master.do("cancel", request=battle)
    troll = master.stones("Troll", monster=True, armour=1)
    player.ask("strike", attacker={"dice": "JJJ"}, defender={"who": troll})
    assert (spreads(master), spreads(player)) == ([["0", "1", "2"]], [[]])


def fell_a_troll(master, secret):
    troll = master.stones("Troll", monster=True, dice="J", hit_points=1)
    request = master.ask("strike", attacker={"dice": "J", "weapon": 7}, defender={"who": troll})
    master.post("throws", counts={"X": 1}, request=request, secret=secret)
    master.throw(Y=1)


def test_a_death_check_does_not_tell_a_monsters_hit_points(player, master):
    fell_a_troll(master, secret=False)
    assert "needs 7" in shown(master, "/master") and "needs 7" not in shown(player, "/", *HISTORY)
    player.throw(X=1)
    assert player.get("state")["outcome"]["title"] == "Troll throws Strength to live"


def test_a_secret_verdict_brings_a_secret_death_check(player, master):
    fell_a_troll(master, secret=True)
    assert player.get("state")["queue"] == [] and master.get("state")["queue"][0]["secret"]


@pytest.mark.parametrize("view", ["master", "", "wide"])
def test_the_api_goes_by_the_token_unless_a_players_view_is_asked_for(player, master, view):
    assert master.get(f"state?view={view}")["master"]
    assert not player.get(f"state?view={view}")["master"]
