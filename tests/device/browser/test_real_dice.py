"""The whole path with real parts: pictures, the shipped models, the rules and a browser."""

import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from device.cameras import choose_camera
from tests.support.hosting import hosting
from tests.support.played_once import PlayedOnce
from vision import Reader, Settler

pytestmark = pytest.mark.browser

ONE_SKULL_TWO_SHIELDS_TWO_SPECIALS = "throw-and-collect.mp4"
ONE_SKULL_FOUR_SHIELDS = "throw-and-rest.mp4"


@pytest.fixture
def host(tmp_path):
    with hosting(tmp_path, camera=choose_camera("none"), readers=(Reader, Settler)) as host:
        yield host


@pytest.fixture
def play(host, shared):
    def play_clip(clip):
        with a_throw(host):
            host.watcher.switch(PlayedOnce(shared / "clips" / clip))

    return play_clip


@contextmanager
def a_throw(host):
    """Waits for the throw that the block causes, which must raise no question."""
    before = host.game.now
    yield
    host.until(lambda: host.game.now is not before)
    (throw,) = host.player.get("throws?limit=1")["throws"]
    assert throw["sure"], throw


def test_two_real_clips_settle_a_challenge(phone, play):
    player = phone()
    player.ask("Challenge", ["5"], ["5"])
    expect(player.prompt).to_contain_text("Challenger throws 5 dice")
    play(ONE_SKULL_TWO_SHIELDS_TWO_SPECIALS)
    expect(player.prompt).to_contain_text("Opponent throws 5 dice")
    play(ONE_SKULL_FOUR_SHIELDS)
    expect(player.verdict).to_contain_text("Opponent")
    expect(player.page.locator("#announcer")).to_contain_text("Opponent")
    expect(player.verdict.locator(".working")).to_have_text("1 − 4 = −3")
    expect(player.page.locator(".photo .mark.sure")).to_have_count(5)
    assert len(player.loads) == 1


def test_two_real_clips_settle_a_spell(host, phone, play):
    host.player.hero("Mira", magic_dice=5)
    player = phone()
    player.tap("Mira")
    player.ask("Cast", ["Fireball", "5"], ["5"])
    play(ONE_SKULL_FOUR_SHIELDS)
    expect(player.prompt).to_contain_text("to defend against Fireball")
    play(ONE_SKULL_TWO_SHIELDS_TWO_SPECIALS)
    expect(player.verdict).to_contain_text("A doom for Mira!")
    expect(player.verdict).to_contain_text("1 spent, 4 back in the pool")
    expect(player.page.get_by_role("img", name="4 of 5 magic dice")).to_be_visible()
    assert len(player.loads) == 1


def test_a_real_photo_settles_a_test(host, phone, shared):
    folder = shared / "photos" / "shadows"
    label = json.loads((folder / "labels.jsonl").read_text().splitlines()[0])
    skulls = sum(die["mark"] in "456" for die in label["dice"])
    player = phone()
    player.sees("no camera")
    player.ask("Test", [str(len(label["dice"]))], ["Skulls, for a test", "1"])
    with player.page.expect_file_chooser() as chooser:
        player.tap("Photo")
    with a_throw(host):
        chooser.value.set_files(folder / label["source"])
    expect(player.verdict).to_contain_text("succeeds" if skulls else "fails")
    expect(player.page.locator(".tally [data-face=skull] b")).to_have_text(str(skulls))
    expect(player.page.locator(".photo .mark")).to_have_count(len(label["dice"]))
    assert len(player.loads) == 1


def test_a_newcomer_with_no_camera_gets_a_labelled_demo_throw(phone):
    master, player = phone("/master"), phone()
    player.is_usable()
    master.tap("Try the demo")
    expect(player.page.locator(".photo .mark").first).to_be_visible()
    expect(player.page.locator(".tray .tag")).to_have_text("Demo")
    master.sees("What are you playing?")
    master.tap("Stop the demo")
    player.sees("No camera")
