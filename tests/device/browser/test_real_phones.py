"""Where real phones differ from a desktop browser, imitated here from their documentation."""

import pytest
from playwright.sync_api import expect

from device.cameras import choose_camera
from device.web import streams
from tests.support.hosting import hosting

pytestmark = pytest.mark.browser

# iOS gives every click a `detail` of 1.
TOUCH = """(button, at) => {
  const down = new PointerEvent("pointerdown", { bubbles: true, pointerType: "touch" });
  button.dispatchEvent(Object.defineProperty(down, "timeStamp", { value: at }));
  button.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 }));
}"""
VOICE = "window.said = []; speechSynthesis.speak = (words) => said.push(words.text.trim());"


@pytest.fixture
def host(tmp_path):
    with hosting(tmp_path, camera=choose_camera("none")) as host:
        yield host


def test_the_second_half_of_a_double_tap_does_nothing_on_an_iphone(phone):
    player = phone()

    def touch(name, milliseconds):
        tab = player.page.get_by_role("button", name=name, exact=True)
        tab.evaluate(TOUCH, milliseconds)
        return tab.get_attribute("aria-pressed")

    assert [touch("Party", 0), touch("More", 200), touch("More", 900)] == ["true", "false", "true"]


def test_take_a_photo_asks_for_the_camera_and_choose_a_photo_for_any(phone):
    def capture(place, name):
        with player.page.expect_file_chooser() as chooser:
            place.get_by_role("button", name=name).click()
        return chooser.value.element.get_attribute("capture")

    player = phone()
    assert capture(player.page, "Take a photo") == "environment"
    player.open("Dice")
    panel = player.page.locator("#panel")
    assert capture(panel, "Choose a photo") is None
    assert capture(panel, "Take a photo") == "environment"


def test_after_a_reload_reading_aloud_asks_for_the_tap_that_it_needs(host, phone):
    player = phone(script=VOICE)
    toggle = player.page.locator("[data-speak]")
    player.tap("More")
    player.tap("Read results aloud")
    player.page.reload()
    player.sees("Tap anywhere to hear results")
    expect(toggle).to_have_attribute("aria-pressed", "false")
    player.tap("More")
    assert player.page.evaluate("said") == [""]
    expect(toggle).to_have_attribute("aria-pressed", "true")
    expect(player.page.locator("#toast")).to_be_empty()
    toggle.click()
    expect(toggle).to_have_attribute("aria-pressed", "false")


def test_a_stream_that_ends_as_planned_is_opened_again_with_no_wait(host, phone, monkeypatch):
    monkeypatch.setattr(streams, "LIFETIME_SECONDS", 0.2)
    monkeypatch.setattr(streams, "BEAT_SECONDS", 0.1)
    # With no timers, only a page that does not wait can connect again.
    player = phone(script="window.setTimeout = () => {}")
    for _ in range(2):
        player.page.wait_for_event("request", lambda asked: asked.url.endswith("/live/player"))
    host.player.throw(skull=7)
    expect(player.page.locator(".tally [data-face=skull] b")).to_have_text("7")


def test_the_join_card_takes_the_wifis_code(phone):
    card = phone("/join")
    card.page.get_by_text("Add the Wi-Fi's code").click()
    card.page.get_by_label("Network's name").fill("Skulltray")
    card.page.get_by_label("Password").fill("short")
    card.tap("Put it on the card")
    card.refused("8 to 63")
    card.page.get_by_label("Password").fill("roll for it")
    card.is_usable()
    card.tap("Put it on the card")
    card.sees("Password: roll for it")
    expect(card.page.get_by_role("img", name="QR code")).to_have_count(2)
