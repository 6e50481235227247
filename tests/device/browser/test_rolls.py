"""Numbered dice on two phones, with the taps that each thing takes."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_handful_is_fixed_in_two_taps_and_its_total_is_dealt_in_two(host, phone):
    host.master.hero("Orc", body=99, monster=True)
    host.player.hero("Ada")
    player, master = phone(), phone("/master")
    host.lands("d20-7 d12-11 d10-3 d100-40 d8-8 d6-6 d4-2")
    total = master.page.get_by_role("region", name="Counts")
    expect(total).to_contain_text("Total 77")
    with player.taking_taps(2):
        player.open("Die 1: 7 on a d20")
        player.is_usable()
        player.finish("17")
    expect(total).to_contain_text("Total 87")
    with player.taking_taps(2):
        player.open("Die 5: 8 on a d8")
        player.finish("d12")
    expect(master.page.get_by_role("button", name="Die 5: 8 on a d12")).to_be_visible()
    master.is_usable()
    with player.taking_taps(2):
        player.open("Damage…")
        player.finish("Orc")
    expect(master.verdict).to_contain_text("Orc takes 87 wounds")


def test_a_common_roll_takes_two_taps_and_any_other_is_typed(host, phone):
    player, master = phone(), phone("/master")
    with player.taking_taps(2):
        player.open("Dice")
        player.is_usable()
        player.finish("Advantage")
    expect(master.prompt).to_contain_text("throws 2d20")
    player.open("Dice")
    for box, number in zip(player.panel.get_by_label("d20", exact=True).all(), "47", strict=False):
        box.fill(number)
    player.finish("Count them")
    expect(master.verdict).to_contain_text("Player rolls 7")

    master.open("Dice")
    master.tap("Another roll…", master.panel)
    expect(master.panel.get_by_role("heading")).to_have_text("Roll")
    master.fill(Dice="3d6!", The_number_needed=11)
    master.tap("Ask for the dice")
    master.refused("is not a roll")
    master.is_usable()
    master.fill(Dice="3d6")
    master.finish("Ask for the dice")
    expect(player.prompt).to_contain_text("succeeds 50%")
    player.tap("Roll software dice")
    expect(master.verdict).to_contain_text("Game master rolls")


def test_a_sheet_keeps_its_own_rolls(host, phone):
    host.player.hero("Ada")
    host.watcher.pause()
    player = phone()
    player.tap("Ada")
    player.tap("Party")
    player.open("Edit Ada")
    player.panel.get_by_text("Rolls", exact=True).click()
    player.fill(What_it_is_for="Save", Its_dice="d20", The_number_needed=12)
    player.panel.get_by_label("The total must be").first.select_option("At most")
    player.is_usable()
    player.finish("Save")
    with player.taking_taps(2):
        player.tap("Save · d20, at most 12")
        expect(player.prompt).to_be_visible()
        player.tap("12", player.prompt)
    expect(player.verdict).to_contain_text("Ada rolls 12, and succeeds")
    with player.taking_taps(2):
        player.open("Dice")
        player.finish("Save d20, at most 12")
    host.until(lambda: len(host.player.get("throws")["throws"]) == 2)
