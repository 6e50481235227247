"""A GLoG evening with two schools, played from the page with nothing written elsewhere."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def group(phone, name):
    return phone.panel.get_by_role("group", name=name, exact=True)


def saved(phone):
    phone.tap("Save", phone.panel)
    expect(phone.panel.get_by_role("heading", name="Spellbook", exact=True)).to_be_visible()


def write_the_book(master):
    for name, text in (("Rot", "Flesh sloughs off."), ("Grave Call", "The dead rise.")):
        master.tap("Write a spell")
        master.fill(Name=name, Text=text)
        saved(master)
    master.tap("New school")
    master.fill(Name="Necromancer", Perk="The dead ignore you.", Drawback="Dogs hate you.")
    master.panel.get_by_label("Cantrips").fill("Make a skull chatter.\n\nChill a drink.")
    group(master, "Its spells").get_by_label("Rot").check()
    master.panel.get_by_label("Let the players see").check()
    master.panel.get_by_text("Mishaps: those of").click()
    master.fill(Mishap_1="The grave bites.", Mishap_2="Your bones ache.")
    group(master, "Rule of mishap 1").get_by_text("Its rule").click()
    group(master, "Rule of mishap 1").get_by_label("Damage").fill("1d6")
    master.is_usable()
    saved(master)
    master.tap("Edit Necromancer")
    master.panel.get_by_text("Spells: Rot").click()
    group(master, "Its spells").get_by_label("Grave Call").check()
    saved(master)
    master.tap("New school")
    master.fill(Name="Elementalist")
    group(master, "Its spells").get_by_label("Fireball").check()
    master.panel.get_by_text("Dooms: those of").click()
    master.fill(Doom_1="Fire forsakes you.")
    saved(master)
    master.is_usable()
    master.tap("Close")


def wizard(phone, name, school):
    player = phone()
    player.open("New character")
    player.fill(Name=name, Body=12, Magic_dice=6)
    player.panel.get_by_label("School").select_option(school)
    player.finish("Save")
    return player


def test_two_schools_play_an_evening(host, phone):
    orc = host.master.hero("Orc", monster=True, body=30)
    host.master.do("change-settings", changes={"backlash": "match-picks"})
    master = phone("/master")
    master.tap("Prepare")
    master.open("Spellbook")
    write_the_book(master)
    master.tap("Table")
    mort, ela = wizard(phone, "Mort", "Necromancer"), wizard(phone, "Ela", "Elementalist")

    mort.tap("Party")
    expect(mort.sheet("Mort")).to_contain_text("The dead ignore you.")
    expect(mort.sheet("Mort")).to_contain_text("Dogs hate you.")
    assert "Grave Call" not in mort.page.content() + str(host.player.get("state"))
    mort.tap("Table")
    with mort.taking_taps(3):
        mort.open("Cast")
        expect(mort.panel.locator(".spell .row-name")).to_have_text(["Rot"])
        mort.panel.get_by_text("Cantrips").click()
        mort.is_usable()
        mort.finish("Chill a drink.")
    expect(ela.verdict).to_contain_text("Chill a drink.")

    mort.ask("Cast", ["Rot", "2"], ["Orc"])
    host.master.post("throws", marks=["2", "2"])
    expect(mort.verdict).to_contain_text("Mishap: Your bones ache.")
    expect(mort.page.get_by_role("button", name="Apply the spell")).to_have_count(0)
    with master.taking_taps(4):
        master.open("Apply the spell")
        master.panel.get_by_role("radio", name="[sum] damage").check()
        master.panel.get_by_label("Keep this").check()
        master.is_usable()
        master.finish("Orc the spell's target")
    expect(ela.verdict).to_contain_text("Orc takes 4 wounds.")
    expect(master.page.get_by_role("button", name="Apply the spell")).to_have_count(0)
    master.open("Apply the mishap")
    master.panel.get_by_role("radio", name="Something else").check()
    master.fill(Condition="aching", Rounds="[highest]", Dice_that_it_adds="-1")
    master.is_usable()
    master.finish("Mort the caster")
    expect(mort.verdict).to_contain_text("Mort: aching for 2 rounds (−1 on every throw).")

    mort.ask("Cast", ["Rot", "3"], ["Orc"])
    host.master.post("throws", marks=["1", "1", "6"])
    expect(mort.prompt).to_contain_text("for damage: 1d6")
    mort.tap("5", mort.prompt)
    expect(mort.verdict).to_contain_text("Orc takes 8 wounds.")
    expect(mort.verdict).to_contain_text("Mort takes 5 wounds.")

    ela.ask("Cast", ["Fireball", "3"], ["Orc"])
    host.master.post("throws", marks=["3", "3", "3"])
    expect(ela.verdict).to_contain_text("Doom: Fire forsakes you.")
    assert host.game.now.table.sheet(orc).wounds == 21

    host.master.do("change-settings", changes={"backlash": "feedback"})
    ela.open("Cast")
    expect(ela.panel.get_by_role("row", name="Average damage")).to_contain_text("1.2")
    ela.is_usable()
    ela.chip(".first", "radio", "Fireball", "2").check()
    ela.send("Orc")
    host.master.post("throws", marks=["4", "4"])
    expect(ela.verdict).to_contain_text("Ela takes 8 wounds.")
