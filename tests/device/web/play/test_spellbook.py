"""The spellbook's panels, used as their forms use them."""

import html
import json
import re
import uuid
from pathlib import Path
from string import ascii_lowercase

import pytest
from markupsafe import escape

from device.game import campaigns
from device.game.replay import table_in
from rules.magic.books import MOST_BYTES
from rules.magic.drafts import read_pasted
from rules.magic.spellbook import Spellbook
from rules.table import HeroSheet, Table, snapshot_to_json
from tests.support.routes import addresses, fetch
from tests.support.spell_lists import HEADINGS, LINES, sample

SAMPLES = Path(__file__).parents[3] / "rules" / "samples"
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
    text = f"{LINES}\n{HEADINGS}"
    chosen = {"Quiet": "skip", "Wick Whip": "Deal [dice] damage.", "Nod": "text"}
    chosen["Word of Power: Sit"] = "Heals [dice] HP."
    spells = (each for each in read_pasted(text).drafts if each.kind == "spell")
    answers = {each.key: chosen.get(each.read.name, "") for each in spells}
    assert "id" in post(master, "paste", text=text, answers=answers).json
    kinds = {each.name: each.hero.kind for each in book(host).own_book.spells}
    assert (len(kinds), kinds["Cinder Spit"], kinds["Wick Whip"]) == (16, "attack", "damage")
    assert kinds["Word of Power: Sit"] == "heal"
    file = master.http.get("/panels/spellbook/file").text
    assert Spellbook(file).own_book == book(host).own_book
    assert len(book(host).own_book.perils.mishaps) == 6
    master.post("evenings")
    assert len(own(host)) == 16


def test_nothing_is_added_while_a_line_is_in_question(host, master):
    refused = post(master, "paste", text="Hum: You hum.\nThrow [dice] knives at a foe.")
    assert (refused.json["error"][:15], own(host)) == ("Line 2: No name", {})


def test_a_pasted_mishap_wounds_and_a_second_school_keeps_the_first(host, master):
    post(master, "paste", text=sample("wizard-school.txt"))
    post(master, "paste", text="School: Chandler\nHum: You hum.\nMishaps\n1. Ow.")
    assert [len(each.mishaps) for each in book(host).schools] == [6, 1]
    again = post(master, "paste/preview", text=sample("wizard-school.txt")).json["html"]
    assert "Replaces your school" in again
    post(master, "paste", text="Nod: You nod.\nMishaps\n1. Take 1 damage.", secret=False)
    mira = master.hero("Mira", magic_dice=2)
    master.ask("cast", caster={"who": mira}, spell="Nod", dice=2)
    master.throw(shield=2)
    assert host.game.now.table.sheet(mira).wounds == 1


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
    post(master, "text", **whole, text="# By Bo\n" + toml(Hum="a", Nod="changed", New="e"))
    post(master, "spell", **with_text(single, "changed too"))
    assert own(host) == {"Hum": "changed too", "Nod": "changed", "Wink": "d", "New": "e"}
    assert book(host).text.startswith("version = 3\n# By Bo\n[[spell]]")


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


def test_the_largest_book_is_saved_and_nothing_more(host, master):
    text = "version = 2\n" + toml(**{f"Искра {n}": "Ж" * 960 for n in range(499)})
    text += "#" * (MOST_BYTES - len(text.encode()) - 1) + "\n"
    master.do("set-spellbook", text=text)
    assert "id" in post(master, "text", **opened(master, "text"), text=text).json
    too_big = "and the most is 1,000,000"
    assert too_big in post(master, "text", **opened(master, "text"), text=f"{text}#").json["error"]
    assert too_big in post(master, "paste", text="Ещё: Ж.").json["error"]
    assert len(own(host)) == 499


@pytest.mark.parametrize(
    "words",
    [
        "An ally gains +[dice] defence for [dice] rounds, or saves. " + "It hums. " * 34,
        "It takes [sum] damage. " + "[dice]² " * 18 + '"' * 200,
        "An ally gains +[dice] defence for [dice] rounds. " + "火" * 330,
    ],
    ids=["long", "numbers", "wide"],
)
def test_the_largest_list_is_saved_and_opens_again_from_either_file(host, master, words):
    text = "".join(
        f"Spell {a}{b}: {words}\n" for a in ascii_lowercase[:25] for b in "abcdefghijklmnopqrst"
    )
    assert 185_000 < len(text) <= 200_000
    assert "id" in post(master, "paste", text=text, secret=True).json
    saved = book(host).own_book
    assert len(saved.spells) == 500
    file = campaigns.to_file("Big", host.game.now.table).encode()
    assert len(file) <= campaigns.MOST_FILE_BYTES
    assert campaigns.from_file(file, "big.json")[1].spellbook.own_book == saved
    assert "501 spells" in post(master, "paste", text="One more: It hums.").json["error"]
    master.do("set-spellbook", text=master.http.get("/panels/spellbook/file").text)
    assert book(host).own_book == saved


def test_saving_from_the_form_keeps_the_comments(master):
    text = f"version = 2  # ours\n{toml(Hum='a', Nod='b')}".replace('"\n', '"  # why\n')
    master.do("set-spellbook", text=text)
    post(master, "spell", **with_text(opened(master, "spell", name="Hum"), "c", name="Drone"))
    file = master.http.get("/panels/spellbook/file").text
    assert file == text.replace("Hum", "Drone").replace('"a"', '"c"')


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_comment_on_every_line_outlasts_a_change_to_every_spell(host, master, version):
    lines = (SAMPLES / f"spellbook-v{version}.toml").read_text(encoding="utf-8").splitlines()
    master.do("set-spellbook", text="".join(f"{x} # <{n}>\n" for n, x in enumerate(lines)))
    for name in own(host):
        form = with_text(opened(master, "spell", name=name), "New.", name=f"{name} II")
        assert "id" in post(master, "spell", **form, secret=True).json
    assert set(own(host).values()) == {"New."}
    assert re.findall(r"# <(\d+)>", book(host).text) == [str(n) for n in range(len(lines))]


@pytest.mark.parametrize("path", ["paste", "paste/preview", "spell", "spell/preview", "text"])
def test_the_spellbook_needs_the_pin(player, path):
    assert post(player, path, text=LINES).status_code == 401
    assert player.http.get("/panels/spellbook/file").status_code == 401


@pytest.mark.parametrize(
    ("spell", "told"),
    [
        ({}, "hero should be a table of named fields, not nothing"),
        ({"hero": 3}, "hero should be a table of named fields, not 3"),
        ({"hero": {"kind": "x"}}, "hero.kind should be one of effect, attack,"),
        ({"name": 3}, "name should be text, not 3"),
    ],
)
def test_a_bad_form_is_refused_in_words(host, master, spell, told):
    form = opened(master, "spell") | {"spell": {"name": "Hum"} | spell}
    refusal = post(master, "spell", **form)
    assert refusal.status_code == 400 and told in refusal.json["error"]
    assert told in post(master, "spell/preview", **form).json["problem"]
    assert own(host) == {}


def test_a_spells_words_stay_text(master, player):
    text = f"{NASTY}\nR: {NASTY} T: {NASTY} D: {NASTY}\n{NASTY}\n\nMishaps\n1. {NASTY}"
    pages = {"preview": post(master, "paste/preview", text=text).json["html"]}
    post(master, "paste", text=text, secret=False)
    mira = player.hero("Mira", magic_dice=2, spells=[NASTY])
    paths = ["spellbook", "spellbook/spell", "spellbook/text", "ask/cast", "cast", f"sheets/{mira}"]
    for path in paths:
        query = {"name": NASTY, "spell": NASTY}
        pages[path] = master.http.get(f"/panels/{path}", query_string=query).text
    for path, page in pages.items():
        # The book's own braces hold a formula, which a cast works out.
        shown = {"spellbook/text": NASTY.replace('"', '\\"'), "cast": NASTY.replace("{7*7}", "49")}
        whole = shown.get(path, NASTY)
        assert str(escape(whole)) in page, path
        assert '<b>"x' not in page and "&amp;49" not in page, path


def cast_list(caller, by):
    page = caller.http.get(f"/panels/ask/cast?by={by}").text
    return re.findall(r'class="row spell" role="group" aria-label="([^"]*)"', page), page


def test_cast_lists_what_a_sheet_knows_with_no_formula_left_raw(master, player):
    post(master, "paste", text=HEADINGS, secret=False)
    mira = master.hero("Mira", magic_dice=3, spells=["Borrowed Dawn", "Light", "Gone"])
    names, page = cast_list(player, mira)
    assert names == ["Light", "Borrowed Dawn"]
    assert "10–30’, 5–15’ square, 1–3 hours" in page and 'aria-label="by faces"' in page
    names, page = cast_list(player, player.hero("Ida", magic_dice=20))
    assert len(names) == 9
    assert not re.search(r"\[dice\]|\[margin\]|\{\[", page)
    assert '<th scope="col">20</th>' in page


def shown_to(player):
    return set(player.get("state")["spells"]) - {each.name for each in Spellbook().spells}


def starts_secret(master, path, **query):
    page = master.http.get(f"/panels/spellbook/{path}", query_string=query).text
    return bool(re.search(r'name="secret" checked', page))


def test_a_secret_spell_is_on_no_page_of_a_players(host, master, player):
    master.do("set-spellbook", text=toml(Canary="canary song", Hum="a"))
    ida = player.hero("Ida", magic_dice=2)
    lich = master.hero("Lich", monster=True, magic_dice=2, spells=["Canary", "Fireball"])
    names, page = cast_list(master, lich)
    assert names == ["Fireball", "Canary"] and 'Canary <span class="tag secret">' in page
    master.ask("cast", True, caster={"who": lich}, spell="Canary", dice=1, targets=[{"who": ida}])
    master.post("throws", counts={"shield": 1}, secret=True)
    assert not host.game.now.table.queue
    master.do("remove-sheet", who=lich)
    paths = ["/api/v1/state", "/", f"/panels/ask/cast?by={ida}", f"/panels/ask/cast?picked={lich}"]
    paths += [f"/panels/sheets/{ida}", "/panels/cast?spell=Canary"]
    paths += addresses(host.app, "GET", range(1, host.game.now.evening.last_id + 1))
    assert not [path for path in paths if "canary" in fetch(player, path).lower()]
    assert shown_to(player) == {"Hum"}
    assert master.get("state")["secret_spells"] == ["Canary"]
    master.do("learn-spell", who=ida, spell="Canary")
    assert cast_list(player, ida)[0] == ["Canary"]


def test_a_player_cannot_tell_a_secret_spell_from_one_that_does_not_exist(host, master, player):
    ida = player.hero("Ida", magic_dice=2)
    master.do("set-spellbook", text=toml(Canary="a"))
    cast = player.ask("cast", caster={"who": ida}, spell="Canary", dice=1)
    player.throw(shield=1)

    def answers():
        tries = [
            {
                "type": "ask",
                "request": {"type": "cast", "caster": who, "spell": "canary", "dice": n},
            }
            for who in ({}, {"who": ida})
            for n in (1, 9)
        ]
        tries += [
            {"type": "repeat", "request": cast},
            {"type": "learn-spell", "who": ida, "spell": "Canary"},
            {"type": "edit-sheet", "who": ida, "changes": {"spells": [" CANARY "]}},
            {
                "type": "add-sheet",
                "sheet": {"type": "hero-sheet", "name": "Bo", "spells": ["Canary"]},
            },
        ]
        return [
            (told.status_code, told.json) for told in (player.post("events", **t) for t in tries)
        ]

    master.do("set-spellbook", text=toml(Canary="a") + "secret = true")
    secret = answers()
    assert shown_to(player) == set()
    master.do("set-spellbook", text="")
    assert secret == answers()
    assert {status for status, _ in secret} == {400}


def test_the_forms_tick_is_saved_with_the_spell(host, master, player):
    post(master, "spell", **with_text(opened(master, "spell"), "a", name="Hex"), secret=True)
    post(master, "spell", **with_text(opened(master, "spell"), "a", name="Hum"), secret=False)
    post(master, "paste", text="Nod: It nods.", secret=True)
    assert [each.secret for each in book(host).own_book.spells] == [True, False, True]
    assert len(list(host.game.now.evening.events())) == 3
    assert starts_secret(master, "spell", name="Hex")
    assert not starts_secret(master, "spell", name="Hum")
    post(master, "spell", **opened(master, "spell", name="Hex"), secret=False)
    assert shown_to(player) == {"Hex", "Hum"}


def test_every_form_keeps_a_new_spell_secret_until_it_is_given_to_a_hero(master, player):
    master.do("set-spellbook", text=toml(Hum="a"))
    mira = player.hero("Mira", magic_dice=2)
    assert all(starts_secret(master, path) for path in ("spell", "paste", "text"))
    post(master, "text", **opened(master, "text"), text=toml(Hum="b", Hex="c"))
    post(master, "spell", **with_text(opened(master, "spell"), "d", name="Jinx"))
    post(master, "paste", text="Nod: It nods.")
    assert master.get("state")["secret_spells"] == ["Hex", "Jinx", "Nod"]
    master.do("learn-spell", who=mira, spell="Jinx")
    assert shown_to(player) == {"Hum", "Jinx"}


def test_a_paste_neither_reveals_a_spell_nor_takes_one_from_a_hero(host, master, player):
    master.do("set-spellbook", text=toml(Hum="a", Hex="b") + "secret = true")
    mira = player.hero("Mira", spells=["Hum"])
    for secret in (False, True):
        post(master, "paste", text=toml(Hum="c", Hex="d") + "secret = false", secret=secret)
        assert (own(host), shown_to(player)) == ({"Hum": "c", "Hex": "d"}, {"Hum"})
    assert host.game.now.table.sheet(mira).spells == ("Hum",)


def test_a_form_that_was_opened_before_a_spell_became_secret_does_not_reveal_it(master, player):
    master.do("set-spellbook", text=toml(Hex="a"))
    single, whole = opened(master, "spell", name="Hex"), opened(master, "text")
    master.do("remove-sheet", who=master.hero("Lich", monster=True, spells=["Hex"]))
    assert "id" in post(master, "text", **whole, text=toml(Hex="b"), overwrite=True).json
    renamed = with_text(single, "c", name="Jinx")
    assert "id" in post(master, "spell", **renamed, secret=False, overwrite=True).json
    assert (master.get("state")["secret_spells"], shown_to(player)) == (["Jinx"], set())


def test_an_earlier_releases_monster_takes_no_secret_with_it(host, master, player):
    lich = HeroSheet("Lich", id=1, monster=True, spells=("Hex",))
    table = Table(sheets=(lich,), spellbook=Spellbook(toml(Hex="a", Hum="b")))
    stored = table_in(json.dumps(snapshot_to_json(table)))
    _, filed = campaigns.from_file(campaigns.to_file("Old", table).encode(), "old.json")
    assert stored.spellbook.secrets == filed.spellbook.secrets == {"hex"}
    campaigns.start(host.game, "key", "Old", filed, host.rig.dice_for)
    master.do("remove-sheet", who=1)
    assert shown_to(player) == {"Hum"}


def test_the_odds_at_a_monster_are_only_for_the_game_master(master, player):
    orc = master.hero("Orc", monster=True)
    path, chip = "/panels/cast?spell=Fireball&dice=2", f"{{&#34;who&#34;:{orc}}}"
    assert f'{chip}" hidden>44%' in master.http.get(path).text
    assert chip not in player.http.get(path).text
