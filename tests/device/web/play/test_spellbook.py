"""The spellbook's panels, used as their forms use them."""

import html
import json
import re
import uuid

import pytest

from rules.magic.spellbook import Spellbook
from tests.support.spell_lists import HEADINGS, LINES

NASTY = "<b>\"x'&{{7*7}}"


def post(caller, path, **body):
    return caller.http.post(f"/panels/spellbook/{path}", json={"key": uuid.uuid4().hex, **body})


def opened(master, path, **query):
    """What its form would send if nothing were changed."""
    page = master.http.get(f"/panels/spellbook/{path}", query_string=query).text
    body = re.search(r'<form[^>]* data-body="([^"]*)"', page)
    was = html.unescape(re.search(r'name="was" value="([^"]*)"', page)[1])
    return {"was": was, **(json.loads(html.unescape(body[1])) if body else {})}


def with_text(form, text, **fields):
    return form | {
        "spell": form["spell"] | fields | {"hero": form["spell"]["hero"] | {"text": text}}
    }


def book(host):
    return host.game.now.table.spellbook


def toml(**texts):
    spell = '[[spell]]\nname = "{}"\nrange = ""\ntarget = ""\nhero.text = "{}"\n'
    return "".join(spell.format(*each) for each in texts.items())


def own(host):
    return {each.name: each.hero.text for each in book(host).own_book.spells}


def test_a_pasted_list_is_saved_as_chosen_and_shared_as_a_file_that_reads_the_same(host, master):
    choices = ["skip:Quiet", "damage:Wick Whip", "text:Nod", "heal:Word of Power: Sit"]
    assert "id" in post(master, "paste", text=f"{LINES}\n{HEADINGS}", choices=choices).json
    kinds = {each.name: each.hero.kind for each in book(host).own_book.spells}
    assert (len(kinds), kinds["Cinder Spit"], kinds["Wick Whip"]) == (16, "attack", "damage")
    assert kinds["Word of Power: Sit"] == "heal"
    file = master.http.get("/panels/spellbook/file").text
    assert Spellbook(file).own_book == book(host).own_book
    assert len(book(host).own_book.perils.mishaps) == 6
    master.post("evenings")
    assert len(own(host)) == 16


def test_opening_and_saving_any_spell_changes_nothing(host, master):
    post(master, "paste", text=f"{LINES}\n{HEADINGS}")
    before = book(host).spells
    for spell in before:
        assert "id" in post(master, "spell", **opened(master, "spell", name=spell.name)).json
    assert book(host).spells == before


def test_spells_saved_from_two_devices_both_stay(host, master):
    master.do("set-spellbook", text=f"# By Mira\n{toml(Hum='a', Nod='b', Old='c')}")
    whole, single = opened(master, "text"), opened(master, "spell", name="Hum")
    post(master, "spell", **with_text(opened(master, "spell"), "d", name="Wink"))
    post(master, "text", **whole, text=toml(Hum="a", Nod="changed", New="e"))
    post(master, "spell", **with_text(single, "changed too"))
    assert own(host) == {"Hum": "changed too", "Nod": "changed", "Wink": "d", "New": "e"}
    assert book(host).text.startswith("# By Mira\nversion = 2")


def test_another_version_of_a_spell_is_replaced_only_when_that_is_meant(host, master):
    master.do("set-spellbook", text=toml(Hum="a"))
    stale, new = opened(master, "spell", name="Hum"), opened(master, "spell")
    post(master, "spell", **with_text(stale, "theirs"))
    for mine in (with_text(stale, "mine"), with_text(new, "mine", name="HUM")):
        assert "another version of H" in post(master, "spell", **mine).json["clash"]
    assert own(host) == {"Hum": "theirs"}
    post(master, "spell", **with_text(stale, "mine"), overwrite=True)
    assert own(host) == {"Hum": "mine"}


def test_a_renamed_spell_stays_known(host, master):
    master.do("set-spellbook", text=toml(Hum="a"))
    mira = master.hero("Mira", spells=["hum", "Light"])
    master.do("set-template", sheet={"type": "hero-sheet", "name": "Imp", "spells": ["Hum"]})
    post(master, "spell", **with_text(opened(master, "spell", name="Hum"), "a", name="Drone"))
    assert (own(host), host.game.now.table.sheet(mira).spells) == (
        {"Drone": "a"},
        ("Drone", "Light"),
    )
    assert host.game.now.table.bestiary[0].spells == ("Drone",)


def test_a_long_cyrillic_book_is_within_the_limit(host, master, player):
    text = toml(**{f"Искра {n}": "Ж" * 900 for n in range(200)})
    assert 190_000 < len(text) < 200_000
    master.do("set-spellbook", text=text)
    assert "id" in post(master, "text", **opened(master, "text"), text=text).json
    assert len(own(host)) == 200
    refusal = post(master, "paste", text="Ещё: " + "Ж" * 9000 + "\nИ ещё: " + "Ж" * 9000)
    assert "the most is 200,000" in refusal.json["error"]


@pytest.mark.parametrize("path", ["paste", "paste/preview", "spell", "spell/preview", "text"])
def test_the_spellbook_needs_the_pin(player, path):
    assert post(player, path, text=LINES).status_code == 401
    assert player.http.get("/panels/spellbook/file").status_code == 401


@pytest.mark.parametrize("spell", [{}, {"hero": 3}, {"name": 3, "hero": {"kind": "x"}}])
def test_a_bad_form_is_refused_in_words(master, spell):
    form = opened(master, "spell") | {"spell": spell}
    assert post(master, "spell", **form).status_code == 400
    assert "problem" in post(master, "spell/preview", **form).json


def test_a_spells_words_stay_text(master, player):
    text = f"{NASTY}\nR: {NASTY} T: {NASTY} D: {NASTY}\n{NASTY}\n\nMishaps\n1. {NASTY}"
    pages = [post(master, "paste/preview", text=text).json["html"]]
    post(master, "paste", text=text)
    mira = player.hero("Mira", magic_dice=2, spells=[NASTY])
    for path in (
        "spellbook",
        "spellbook/spell",
        "spellbook/text",
        "ask/cast",
        "cast",
        f"sheets/{mira}",
    ):
        pages.append(
            master.http.get(f"/panels/{path}", query_string={"name": NASTY, "spell": NASTY}).text
        )
    assert all("&lt;b&gt;" in page and '<b>"x' not in page and "&49" not in page for page in pages)


def cast_list(caller, by):
    page = caller.http.get(f"/panels/ask/cast?by={by}").text
    return re.findall(r'class="row spell" role="group" aria-label="([^"]*)"', page), page


def test_cast_lists_what_a_sheet_knows_with_no_formula_left_raw(master, player):
    post(master, "paste", text=HEADINGS)
    mira = player.hero("Mira", magic_dice=3, spells=["Borrowed Dawn", "Light", "Gone"])
    names, page = cast_list(player, mira)
    assert names == ["Light", "Borrowed Dawn"]
    assert "10–30’, 5–15’ square, 1–3 hours" in page and 'aria-label="by faces"' in page
    names, page = cast_list(player, player.hero("Ida", magic_dice=20))
    assert len(names) == 9
    assert not re.search(r"\[dice\]|\[margin\]|\{\[", page)
    assert '<th scope="col">20</th>' in page


def test_a_spell_that_only_a_monster_knows_is_secret(master, player):
    master.do("set-spellbook", text=toml(Canary="canary song", Hum="a"))
    ida = player.hero("Ida", magic_dice=2)
    lich = master.hero("Lich", monster=True, magic_dice=2, spells=["Canary", "Fireball"])
    paths = ["/api/v1/state", "/", f"/panels/ask/cast?by={ida}", f"/panels/ask/cast?picked={lich}"]
    paths += [f"/panels/sheets/{ida}", "/panels/cast?spell=Canary"]
    assert not [path for path in paths if "canary" in player.http.get(path).text.lower()]
    assert {"Hum", "Fireball"} < set(player.get("state")["spells"])
    assert cast_list(master, lich)[0] == ["Fireball", "Canary"]
    master.do("learn-spell", who=ida, spell="Canary")
    assert cast_list(player, ida)[0] == ["Canary"]


def test_the_odds_at_a_monster_are_only_for_the_game_master(master, player):
    orc = master.hero("Orc", monster=True)
    path, chip = "/panels/cast?spell=Fireball&dice=2", f"{{&#34;who&#34;:{orc}}}"
    assert f'{chip}" hidden>44%' in master.http.get(path).text
    assert chip not in player.http.get(path).text
