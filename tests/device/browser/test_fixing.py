"""Putting a throw right, and what can be done with one after it lands."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_doubtful_die_holds_the_verdict_and_two_taps_fix_it(host, phone):
    player = phone()
    player.ask("Test", ["2"], ["Skulls, for a test", "2"])
    host.lands("skull shield?")
    player.sees("The verdict waits on the ringed die")
    expect(player.verdict).to_have_count(0)
    player.is_usable()
    player.page.locator(".photo .mark.doubtful").click()
    player.sees("its mark is hard to read")
    player.is_usable()
    player.finish("Skull")
    expect(player.verdict).to_contain_text("succeeds")

    player.open("Die 1: skull")
    player.finish("Cocked, throw it again")
    expect(player.prompt).to_contain_text("Saw 1 of 2")
    host.lands("special?", leftovers="skull")
    player.tap("It's right")
    expect(player.verdict).to_contain_text("fails")


def test_one_tap_drops_what_may_be_no_die(host, phone):
    player = phone()
    player.ask("Test", ["2"], ["Skulls, for a test", "2"])
    host.lands("skull blank% skull")
    player.sees("it may not be a die")
    player.is_usable()
    with player.taking_taps(1):
        player.tap("Not a die")
        expect(player.verdict).to_contain_text("succeeds")


def test_too_few_or_too_many_dice_wait_for_a_person(host, phone):
    player = phone()
    player.ask("Challenge", ["4"], ["1"])
    host.lands("skull skull shield")
    expect(player.prompt).to_contain_text("Saw 3 of 4")
    player.open("Add a missed die")
    player.finish("Skull")
    host.lands("shield shield shield")
    expect(player.prompt).to_contain_text("Saw 3 of 1")
    player.tap("Take it back")
    expect(player.prompt).to_contain_text("Opponent throws 1 die")
    host.lands("shield shield shield")
    expect(player.prompt).to_contain_text("Saw 3 of 1")
    player.open("Die 3: shield")
    player.finish("Not a die")
    player.tap("Accept 2 dice")
    expect(player.verdict).to_contain_text("Challenger wins by 1")


def test_rules_are_attached_to_a_throw_that_has_landed(host, phone):
    player = phone()
    host.lands("shield shield skull")
    player.open("Use this throw for…")
    player.tap("Test", player.panel)
    player.chip(".first", "radio", "3").check()
    player.send("Shields, for a save", "2")
    expect(player.verdict).to_contain_text("succeeds")


def test_who_is_next_shows_on_every_tab(host, phone):
    player = phone()
    player.tap("History")
    host.player.ask("test", side={"name": "Ana", "dice": 3}, need=2)
    player.tap("Ana throws 3 dice for 2 skulls.")
    expect(player.prompt).to_be_visible()


def test_more_weapon_and_armour_add_to_the_sheets(host, phone):
    host.master.do("change-settings", changes={"game": "stones"})
    for name in ("Hal", "Bor"):
        host.player.stones(name, weapon=4, armour=1)
    player = phone()
    player.open("Attack")
    player.chip(".first", "radio", "Hal", "Strength").check()
    player.panel.get_by_text("Modifiers").click()
    player.tap("More: Attacker: extra weapon rank")
    player.tap("More: Defender: extra armour")
    player.send("Bor", "Agility")
    for _ in range(2):
        host.player.throw(X=2, Y=1, Z=1)
    expect(player.verdict).to_contain_text("for 4 damage")


def test_a_wizard_turns_one_die_and_throws_another_again(host, phone):
    host.player.hero("Mira", magic_dice=3, turns=1, rethrows=1)
    wizard = phone()
    wizard.tap("Mira")
    wizard.ask("Cast", ["Feather Fall", "3"], ["No target"])
    host.lands("skull skull skull")
    wizard.page.get_by_label("Pick die 1").check()
    wizard.is_usable()
    wizard.tap("Turn to shield")
    expect(wizard.page.get_by_text("Turn to shield")).to_be_hidden()
    wizard.page.get_by_label("Pick die 2").check()
    wizard.tap("Throw picked again")
    expect(wizard.prompt).to_contain_text("Mira throws 1 die")
    host.lands("special")
    expect(wizard.verdict).to_contain_text("1 spent, 2 back in the pool")


def test_modifiers_and_training_reach_the_request(host, phone):
    host.player.hero("Wren", training=["sneaking"])
    player = phone()
    player.open("Challenge")
    player.tap("Contest of skulls")
    expect(player.panel.get_by_role("heading")).to_have_text("Contest")
    player.chip(".first", "radio", "Wren", "DEX").check()
    player.panel.get_by_label("sneaking").check()
    player.panel.get_by_text("Modifiers").click()
    player.tap("More: First: extra dice")
    player.send("1")
    expect(player.prompt).to_contain_text("Wren throws 4 dice")
    host.lands("special special shield shield")
    host.lands("skull")
    expect(player.verdict).to_contain_text("Wren wins")


def test_an_edit_keeps_what_happened_while_the_form_was_open(host, phone):
    ada = host.player.hero("Ada")
    player = phone()
    player.tap("Party")
    player.open("Edit Ada")
    host.master.do("edit-sheet", who=ada, changes={"conditions": ["blind"]})
    player.panel.get_by_text("Gear, training and powers").click()
    player.fill(Gear="Axe")
    player.finish("Save")
    sheet = host.game.now.table.sheet(ada)
    assert (sheet.conditions, sheet.dice_for("attack")) == (("blind",), 4)
