"""Phones that sleep, lose the Wi-Fi, tap twice or want to be read to."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

SLEEP = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
VOICE = "window.said = []; speechSynthesis.speak = (words) => said.push(words.text);"


def skulls(phone):
    return phone.page.locator(".tally [data-face=skull] b")


def test_a_phone_that_slept_catches_up_on_waking(host, phone):
    sleeper, awake = phone(), phone()
    sleeper.page.evaluate(SLEEP, True)
    host.player.throw(skull=7)
    expect(skulls(awake)).to_have_text("7")
    assert skulls(sleeper).count() == 0
    sleeper.page.evaluate(SLEEP, False)
    expect(skulls(sleeper)).to_have_text("7")


def test_a_phone_off_the_network_says_so_and_then_catches_up(host, phone):
    player = phone()
    player.page.context.set_offline(True)
    player.sees("Out of date")
    host.player.throw(skull=7)
    player.page.context.set_offline(False)
    expect(skulls(player)).to_have_text("7")
    expect(player.page.get_by_text("Out of date")).to_be_hidden()
    player.errors[:] = [error for error in player.errors if "DISCONNECTED" not in error]


def test_a_phone_that_gets_no_stream_polls(host, phone):
    player = phone()
    player.page.route("**/live/player", lambda route: route.fulfill(status=503))
    player.page.evaluate(SLEEP, False)
    for count in (3, 4):
        host.player.throw(skull=count)
        expect(skulls(player)).to_have_text(str(count))
    player.errors[:] = [error for error in player.errors if "503" not in error]


def test_a_double_tap_and_a_lost_answer_each_apply_once(host, phone):
    player = phone()
    player.ask("Challenge", ["2"], ["2"])
    player.page.get_by_label("Roll software dice").evaluate("(b) => { b.click(); b.click(); }")
    expect(player.prompt).to_contain_text("Opponent throws")

    def lose_the_answer(route):
        host.player.http.post("/api/v1/throws", json=route.request.post_data_json)
        route.abort()

    player.page.route("**/api/v1/throws", lose_the_answer, times=1)
    player.open("Dice")
    player.fill(shield=2)
    player.finish("Count them")
    assert [each["source"] for each in host.player.get("throws")["throws"]] == ["typed", "software"]
    assert "ERR_FAILED" in player.errors.pop()


def test_results_are_read_aloud_on_request_but_never_secret_ones(host, phone):
    master = phone("/master", script=VOICE)
    master.tap("Set up")
    master.tap("Read results aloud")
    master.is_usable()
    master.tap("Table")
    for count, secret in ((1, False), (2, True), (1, False)):
        throw = host.master.post("throws", counts={"skull": count}, secret=secret).json["id"]
        expect(master.page.locator(f".hand[data-throw='{throw}']")).to_be_visible()
    assert master.page.evaluate("said")[1:] == ["1 skull 0 shields 0 specials."] * 2


def test_the_pin_page_refuses_a_wrong_pin_and_the_view_locks_again(phone):
    master = phone("/master")
    master.tap("Set up")
    master.tap("Lock this view")
    master.page.get_by_label("PIN").fill("x")
    master.is_usable()
    master.tap("Unlock")
    master.refused("That is not the PIN")


def test_the_join_card_is_usable(phone):
    card = phone("/join")
    assert card.page.get_by_role("img", name="QR code").evaluate("(code) => code.naturalWidth")
    card.is_usable()


def test_the_game_master_answers_a_secret_request_from_dice_in_secret(host, phone):
    master, player = phone("/master"), phone()
    host.master.ask("contest", secret=True, first={"name": "Spy", "dice": 2}, second={"dice": 1})
    master.open("Dice")
    master.is_usable()
    master.fill(skull=2)
    master.finish("Count them")
    master.open("Dice")
    master.finish("Roll 1 die")
    expect(master.verdict).to_contain_text("Spy wins")
    assert host.player.get("throws")["throws"] == []
    player.sees("The tray is waiting")


def test_locking_one_window_locks_the_other(phone):
    first = phone("/master")
    second = first.page.context.new_page()
    second.goto(first.page.url)
    expect(second.locator("body")).to_have_attribute("data-link", "live")
    first.tap("Set up")
    first.tap("Lock this view")
    expect(second.get_by_label("PIN")).to_be_visible()
    expect(first.page.get_by_label("PIN")).to_be_visible()
    first.errors[:] = [each for each in first.errors if "401" not in each]
