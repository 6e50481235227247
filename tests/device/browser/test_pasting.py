"""Putting a paste right in its preview."""

import pytest
from playwright.sync_api import expect

from tests.device.browser.test_spells import at_the_spellbook, card, own_spells, saved
from tests.support.spell_lists import sample

pytestmark = pytest.mark.browser


def line(phone, number):
    return phone.panel.get_by_role("group", name=f"Line {number}", exact=True)


def test_spells_are_joined_split_and_given_a_rule(host, phone):
    master = at_the_spellbook(phone, "Paste a list")
    master.panel.get_by_role("textbox").fill(
        "Hum: You hum.\nEcho: It comes back.\nThrow [dice] knives at a foe.\n\n"
        "Zap\nR: touch\nIt stings.\nNote: A quill writes.\n\nMishaps\n1. It bites."
    )
    master.sees("1 question to answer")
    master.is_usable()
    master.tap("Leave it out", line(master, 3))
    expect(line(master, 3)).to_contain_text("left out, as you said")
    card(master, "Echo").get_by_text("join or split").click()
    master.tap("Join to the spell above", card(master, "Echo"))
    expect(card(master, "Hum")).to_contain_text("Echo: It comes back.")
    card(master, "Zap").get_by_text("join or split").click()
    master.tap("Split at line 8")
    expect(card(master, "Note")).to_contain_text("A quill writes.")
    master.panel.get_by_label("How Zap works").select_option("The target takes [dice] damage.")
    expect(card(master, "Zap")).to_contain_text("2 damage, with no defence.")
    master.panel.get_by_label("How the mishap of line 11").select_option("Take 1 damage.")
    expect(line(master, 11).locator(".rule")).to_have_text("1 damage")
    master.is_usable()
    saved(master, "Add spells")
    kinds = {name: each.hero.kind for name, each in own_spells(host).items()}
    assert kinds == {"Hum": "effect", "Zap": "damage", "Note": "effect"}
    assert host.game.now.table.spellbook.own_book.perils.mishaps[0].harm == "1"


def test_a_column_of_spells_is_changed(host, phone):
    master = at_the_spellbook(phone, "Paste a list")
    master.panel.get_by_role("textbox").fill("Spell,Reach,Effect\nHum,30 ft,You hum.")
    expect(card(master, "Hum")).to_contain_text("Reach: 30 ft")
    master.panel.get_by_label("Column Reach").select_option(label="Range")
    expect(card(master, "Hum")).not_to_contain_text("Reach:")
    master.is_usable()
    saved(master, "Add spells")
    assert own_spells(host)["Hum"].range == "30 ft"


def test_monsters_are_added_once_their_questions_are_answered(host, phone):
    host.master.post("presets", name="heroquest")
    master = phone("/master")
    master.tap("Prepare")
    master.open("Paste monsters")
    text = f"Gobiln\n{sample('monsters-other-games.txt')}Name,Pack\nOrc,2"
    master.panel.get_by_role("textbox").first.fill(text)
    expect(master.panel.get_by_role("button", name="Answer 4 questions first")).to_be_disabled()
    master.is_usable()
    master.panel.get_by_label("Column Pack").select_option(label="Count")
    expect(card(master, "Orc")).to_contain_text("2 × Orc")
    master.tap("As Goblin")
    expect(card(master, "Goblin")).to_be_visible()
    line(master, 3).get_by_label("Attack").select_option("3")
    line(master, 3).get_by_label("Defence").select_option("2")
    expect(card(master, "Bog Lurker")).to_contain_text("club (d8)")
    master.tap("Leave it out", line(master, 4))
    master.sees("left out, as you said")
    master.is_usable()
    master.finish("Add 4 monsters")
    added = host.game.now.table.sheets[4:]
    assert [each.name for each in added] == ["Goblin", "Bog Lurker", "Orc 1", "Orc 2"]
    assert (added[1].body, dict(added[1].stats)) == (6, {"attack": 3, "defence": 2})
