"""A new table's steps, and the game master's tabs."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_new_table_is_led_to_its_first_throw(host, phone):
    master = phone("/master")
    master.is_usable()
    master.tap("Heroscape")
    step = master.page.get_by_role("region", name="Throw some dice")
    expect(step).to_be_in_viewport(ratio=1)
    host.lands("skull")
    expect(step).to_have_count(0)
    for tab in ("Master", "Prepare", "Set up"):
        master.tap(tab)
        master.is_usable()


def test_a_campaign_is_saved_under_its_own_name(host, phone):
    host.master.post("campaigns", name="Склеп")
    master = phone("/master")
    master.tap("Prepare")
    master.open("Campaigns")
    with master.page.expect_download() as download:
        master.tap("Save as a file")
    assert download.value.suggested_filename == "Склеп.skulltray.json"


def test_the_keyboard_keeps_its_place_in_the_history(host, phone):
    host.player.throw(skull=1)
    player = phone()
    player.tap("History")
    entries = player.page.locator(".entry")
    entries.first.focus()
    host.player.throw(shield=1)
    expect(entries).to_have_count(2)
    expect(entries.last).to_be_focused()
