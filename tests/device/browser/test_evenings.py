"""An evening of each game, with a game master and two players."""

import csv

import pytest
from playwright.sync_api import expect

from tests.support.phones import TELEVISION

pytestmark = pytest.mark.browser


def join(phone, name, **fields):
    player = phone()
    player.open("New character")
    player.fill(Name=name, **fields)
    player.finish("Save")
    expect(player.page.locator(".own:visible")).to_contain_text(name)
    return player


def test_an_evening_of_hero_dice(host, phone):
    master, television = phone("/master"), phone("/shared", TELEVISION)
    thief, wizard = join(phone, "<b>Wren", DEX=3), join(phone, "Mira", Magic_dice=4)
    master.tap("Party")
    master.open("New monster")
    master.fill(Name="Orc", Body=3)
    master.is_usable()
    master.finish("Save")
    master.tap("Copy Orc")
    expect(master.sheet("Orc 2")).to_be_visible()
    master.is_usable()
    master.tap("Table")

    host.lands("skull skull shield")
    expect(wizard.page.locator("#announcer")).to_have_text("2 skulls 1 shield 0 specials.")

    thief.ask("Challenge", ["<b>Wren", "DEX"], ["Orc", "WIS"])
    for screen in (master, television, thief, wizard):
        expect(screen.prompt).to_contain_text("<b>Wren throws 3 dice")
        expect(screen.prompt).to_contain_text("<b>Wren wins 62%")
    expect(thief.page.get_by_text("Your throw")).to_be_visible()
    expect(wizard.page.get_by_text("Your throw")).to_be_hidden()
    host.lands("skull skull special")
    host.lands("shield skull", leftovers="special")
    expect(television.verdict).to_contain_text("<b>Wren wins")
    thief.sees("1 greyed die did not move")
    television.is_usable()
    assert television.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    thief.tap("Again")
    expect(master.prompt).to_contain_text("<b>Wren throws 3 dice")

    wizard.open("Cast")
    wizard.chip(".first", "radio", "Fireball", "2").check()
    wizard.panel.get_by_text("Several targets").click()
    for orc in ("Orc", "Orc 2"):
        wizard.panel.get_by_role("checkbox", name=orc, exact=True).check()
    wizard.is_usable()
    wizard.finish("Cast at these")
    master.tap("Master")
    master.tap("Move up: Mira casts Fireball with 2 dice")
    expect(wizard.prompt).to_contain_text("Mira throws 2 dice")
    master.is_usable()
    master.tap("Cancel: <b>Wren challenges Orc")
    expect(master.page.locator(".queued")).to_have_count(1)
    for dice in ("skull skull", "skull special", "shield shield"):
        host.lands(dice)
    expect(wizard.prompt).to_contain_text("for the mishap table")
    wizard.tap("6", wizard.prompt)
    expect(thief.verdict).to_contain_text("A mishap for Mira!")
    expect(wizard.page.get_by_role("img", name="2 of 4 magic dice")).to_be_visible()
    expect(television.sheet("Orc")).to_contain_text("wounded")
    wizard.is_usable()

    master.ask("Attack", ["Orc 2"], ["Mira"])
    host.lands("skull skull")
    wizard.open("Dice")
    wizard.fill(shield=1, special=1)
    wizard.is_usable()
    wizard.finish("Count them")
    expect(wizard.page.get_by_role("img", name="5 of 6 body")).to_be_visible()
    master.tap("Undo throw")
    expect(wizard.page.get_by_role("img", name="6 of 6 body")).to_be_visible()
    master.tap("Roll software dice")
    expect(wizard.verdict).to_be_visible()

    master.tap("Master")
    master.open("Secret throw")
    master.finish("Roll 12")
    expect(master.page.locator(".tray .tag.secret")).to_be_visible()
    master.tap("Master")
    master.tap("Everyone rests")
    expect(wizard.page.get_by_role("img", name="4 of 4 magic dice")).to_be_visible()
    master.tap("Pause camera")
    thief.sees("The camera is paused")
    master.page.on("dialog", lambda question: question.accept())
    master.tap("Prepare")
    master.tap("New evening")
    thief.sees("The tray is waiting")

    thief.tap("History")
    expect(thief.page.locator(".entry")).to_have_count(9)
    thief.is_usable()
    with thief.page.expect_download() as download:
        thief.page.get_by_role("link", name="Save as CSV").click()
    with download.value.path().open(encoding="utf-8-sig") as file:
        assert [row["source"] for row in csv.DictReader(file)] == [
            "software",
            "camera",
            "typed",
        ] + ["camera"] * 6


def test_an_evening_of_stones(host, phone):
    master = phone("/master")
    master.tap("Set up")
    master.open("Rules")
    master.finish("Stones")
    master.tap("Set up")
    master.open("Rules")
    master.fill(Ability_X="Body", Ability_Y="Mind", Ability_Z="Soul")
    master.is_usable()
    master.finish("Save")
    dice = "Dice, as letters A to J"
    knight = join(phone, "Hal", Skill="Sword", Rank=2, Weapon_rank=4, XP=6, **{dice: "aadj"})
    sage = join(phone, "=1+1", **{dice: "BFFJ"})
    master.tap("Party")
    master.open("New monster")
    master.fill(Name="Troll", Armour=1, Hit_points=4)
    master.is_usable()
    master.finish("Save")

    sage.ask("Check", ["=1+1", "Mind"], ["2"])
    expect(knight.prompt).to_contain_text("partly 39%")
    host.lands("Y Y X Z")
    expect(knight.verdict).to_contain_text("=1+1 partly succeeds")
    sage.is_usable()

    master.open("Initiative")
    master.finish("Find the order")
    expect(sage.verdict).to_contain_text("=1+1, then Troll, then Hal")

    knight.open("Attack")
    knight.chip(".first", "radio", "Hal", "with Sword 2", "Body").check()
    knight.is_usable()
    knight.send("Troll", "Mind")
    host.lands("X Y Y Z")
    host.lands("Y Y X Z")
    expect(sage.verdict).to_contain_text("Hal hits Troll for 4 damage")
    knight.tap("Hal spends 1 XP")
    expect(knight.prompt).to_contain_text("Hal throws 1 die")
    host.lands("X")
    expect(sage.verdict).to_contain_text("Hal hits Troll for 5 damage")
    expect(master.prompt).to_contain_text("Troll needs 1 success in Body to live")
    master.open("Dice")
    master.fill(Soul=4)
    master.finish("Count them")
    expect(knight.verdict).to_contain_text("Troll dies")

    knight.tap("Party")
    expect(knight.sheet("Troll")).to_contain_text("dead")
    knight.open("Spend Hal's XP")
    knight.finish("Sword to 3")
    knight.sees("Hal spends 5 XP on Sword.")
    expect(knight.sheet("Hal")).to_contain_text("0 XP")
    knight.is_usable()
