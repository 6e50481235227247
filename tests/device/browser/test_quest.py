"""A HeroQuest quest with spells, a potion, a trap and treasure, played from two phones."""

import pytest
from playwright.sync_api import expect

from tests.support.phones import TELEVISION

pytestmark = pytest.mark.browser


def turn(screen):
    return screen.page.get_by_role("region", name="Turn", exact=True)


def starting(phone, name):
    phone.panel.get_by_role("button").filter(has_text=name).first.click()


def sheet(host, name):
    return next(each for each in host.game.now.table.sheets if each.name == name)


@pytest.fixture
def master(phone):
    master = phone("/master")
    master.tap("HeroQuest")
    return master


def test_a_quest_needs_no_pencil(host, phone, master):
    wizard, television = phone(), phone("/shared", TELEVISION)
    wizard.tap("Wizard")

    master.tap("Prepare")
    master.open("Orc")
    master.finish("2")
    master.open("Note on Room 1")
    master.panel.get_by_label("Note").fill("The chest holds 50 gold.")
    master.finish("Save")
    master.open("Goblin")
    master.finish("Make it the wandering monster")
    master.sees("The chest holds 50 gold.")
    master.is_usable()
    master.tap("Table")
    master.tap("Start the quest")
    expect(turn(television)).to_contain_text("Barbarian’s turn")
    expect(master.page.locator(".act")).to_have_count(0)

    master.open("Trap")
    master.chip(".first", "radio", "Wizard").check()
    master.send("Pit")
    wizard.sees("Wizard loses 1 body point.")

    master.tap("Prepare")
    master.tap("Reveal Room 1")
    master.sees("Room 1: The chest holds 50 gold.")
    assert "chest" not in wizard.page.content() + television.page.content()
    for name in ("Dwarf", "Elf", "Wizard"):
        master.tap("End turn")
        expect(turn(master)).to_contain_text(f"{name}’s turn")

    with wizard.taking_taps(3):
        wizard.open("Wizard's things")
        wizard.is_usable()
        starting(wizard, "Courage")
        expect(wizard.panel).to_contain_text("On whom?")
        wizard.is_usable()
        wizard.finish("Barbarian")
    television.sees("courageous until the next attack")

    expect(turn(master)).to_contain_text("Orc 1’s turn")
    master.tap("Move Orc 2 first")
    expect(turn(master)).to_contain_text("Orc 2’s turn")
    master.is_usable()
    for name in ("Orc 1", "Barbarian"):
        master.tap("End turn")
        expect(turn(master)).to_contain_text(f"{name}’s turn")
    master.tap("Attack Orc 1")
    expect(wizard.prompt).to_contain_text("courageous +2")
    host.lands("skull skull skull shield shield")
    wizard.sees("Orc 1 is out of the fight.")

    with master.taking_taps(1):
        master.tap("Wandering Goblin")
    expect(television.sheet("Goblin")).to_be_visible()

    with wizard.taking_taps(2):
        wizard.open("Wizard's gold: 0")
        wizard.is_usable()
        wizard.finish("Gains 150")
    wizard.open("Wizard's things")
    wizard.tap("Add something")
    wizard.finish("Pay 100 gold for the Staff")
    wizard.open("Wizard's things")
    wizard.tap("Add something")
    expect(wizard.panel).to_contain_text("Battle axe")
    wizard.is_usable()
    starting(wizard, "Potion of Healing")
    expect(wizard.panel).to_be_hidden()
    with wizard.taking_taps(3):
        wizard.open("Wizard's things")
        starting(wizard, "Potion of Healing")
        wizard.finish("Wizard")
    expect(wizard.prompt).to_contain_text("for healing")
    host.lands("4")
    wizard.sees("Wizard is healed for 4.")

    master.tap("Party")
    master.is_usable()
    master.tap("Prepare")
    master.tap("New quest")
    expect(turn(wizard)).to_be_hidden()
    kept = sheet(host, "Wizard")
    assert (kept.gold, kept.wields, kept.conditions, len(kept.things)) == (50, "Staff", (), 9)
    assert all(each.count for each in kept.things)


def test_a_common_condition_takes_two_taps_and_a_turn(host, master):
    master.tap("Start the quest")
    master.tap("Party")
    with master.taking_taps(2):
        master.open("Add a condition to Dwarf")
        master.is_usable()
        starting(master, "stunned")
    master.tap("Table")
    master.tap("End turn")
    master.sees("Dwarf misses a turn: stunned.")
    expect(turn(master)).to_contain_text("Elf’s turn")


def test_a_thing_of_ones_own_is_made_changed_and_used(host, master):
    master.tap("Party")
    master.open("Give Dwarf a thing")
    master.panel.get_by_text("Something of your own").click()
    master.fill(Name="Fire flask", Damage="1d1")
    master.tap("Save")
    master.refused("2 to 100 sides")
    master.fill(Damage="2d6")
    master.is_usable()
    master.finish("Save")
    master.open("Fire flask")
    master.tap("Edit Fire flask")
    master.fill(Damage="2d6>=4")
    master.finish("Save")
    master.open("Fire flask")
    master.finish("Elf")
    host.lands("5 2")
    master.sees("Elf loses 1 body point.")
    assert sheet(host, "Dwarf").things == ()


def test_gold_is_spent_in_any_sum(host, master):
    master.tap("Party")
    master.open("Elf's gold: 0")
    master.fill(Gains_another_sum=84)
    master.finish("Gains that")
    master.open("Elf's gold: 84")
    master.fill(Spends_another_sum=31)
    master.finish("Spends that")
    expect(master.page.get_by_role("button", name="Elf's gold: 53")).to_be_visible()
