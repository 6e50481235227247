import pytest
from playwright.sync_api import expect

from tests.support.hosting import dice

pytestmark = pytest.mark.browser


def test_one_tap_says_yes_or_no_and_every_phone_follows(host, phone):
    one, other = phone(), phone()
    question = other.page.get_by_role("region", name="Question")
    host.player.ask("test", side={"name": "Wren", "dice": 2}, need=1)
    host.lands("shield~ shield~")
    expect(question).to_be_in_viewport()
    other.is_usable()
    one.tap("No, just moved")
    expect(question).to_be_hidden()
    expect(other.prompt).to_contain_text("Wren throws 2 dice")
    host.lands("skull~ shield~")
    other.tap("Yes")
    expect(one.verdict).to_contain_text("Wren succeeds")


def test_yes_does_not_vouch_for_a_die_that_is_hard_to_read(host, phone):
    player = phone()
    host.player.ask("test", side={"name": "Wren", "dice": 2}, need=1)
    host.lands("shield~ skull?")
    player.tap("Yes")
    expect(player.page.get_by_role("region", name="Verdict held")).to_be_visible()
    player.tap("It's right")
    expect(player.verdict).to_contain_text("Wren succeeds")


def test_a_slip_on_no_is_put_right_in_one_tap(host, phone):
    player = phone()
    host.camera.in_tray = dice("skull skull")
    host.lands("skull~ skull~")
    player.tap("No, just moved")
    player.tap("Count the tray", player.page.locator("#toast"))
    expect(player.page.get_by_role("region", name="Counts")).to_contain_text("2")


def test_one_tap_counts_the_tray(host, phone):
    player = phone()
    host.player.ask("test", side={"name": "Wren", "dice": 2}, need=1)
    host.camera.in_tray = dice("skull shield")
    player.tap("Count the tray")
    expect(player.verdict).to_contain_text("Wren succeeds")


def test_a_misread_is_saved_as_one_file(host, phone):
    host.watcher.recording = lambda: b"the last minute"
    player = phone()
    player.tap("More")
    with player.page.expect_download() as saving:
        player.tap("Report a misread")
    assert saving.value.suggested_filename == "skulltray-misread.zip"
    assert saving.value.path().read_bytes() == b"the last minute"
