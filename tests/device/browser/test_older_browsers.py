"""Browsers that lack something, imitated by taking it from Chromium."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

TOO_OLD = "This browser is too old for Skulltray"
SAFARI_15 = """
for (const name of ["showModal", "close", "open"]) delete HTMLDialogElement.prototype[name];
delete SubmitEvent.prototype.submitter;
delete AbortSignal.timeout;
delete Array.prototype.at;"""


def with_modules(phone, path, answer):
    """Opens `path`, where `answer` takes each request for a module."""
    opened = phone("/join")
    page = opened.page
    address = page.url.replace("/join", path)
    page.route("**/static/js/*.js", answer)
    page.route("**/start.js", lambda route: route.continue_())
    page.goto(address, wait_until="commit")
    return opened


@pytest.mark.parametrize("lacks", ["HTMLScriptElement.noModule", "Element.replaceChildren"])
def test_a_browser_that_is_too_old_is_told_so_in_place_of_the_page(phone, lacks):
    old = phone("/master/dice", script=f"delete {lacks.replace('.', '.prototype.')}")
    old.sees(TOO_OLD)
    expect(old.page.get_by_label("PIN")).to_be_hidden()
    old.is_usable()


def test_so_is_one_that_cannot_parse_the_modules(phone):
    newer = {"body": "new syntax of a later year", "content_type": "text/javascript"}
    old = with_modules(phone, "/", lambda route: route.fulfill(**newer))
    old.sees(TOO_OLD)
    assert all("Unexpected" in old.errors.pop() for _ in old.errors[:])


def test_a_module_that_does_not_arrive_is_not_blamed_on_the_browser(phone):
    cut_off = with_modules(phone, "/", lambda route: route.abort())
    cut_off.sees("Part of this page did not arrive")
    expect(cut_off.page.get_by_text(TOO_OLD)).to_be_hidden()
    assert all("Failed to load" in cut_off.errors.pop() for _ in cut_off.errors[:])


def test_until_its_modules_come_a_page_is_unseen_and_sends_no_pin(host, phone):
    held, slow = [], True
    master = with_modules(
        phone, "/master", lambda route: held.append(route) if slow else route.continue_()
    )
    page = master.page
    page.wait_for_function("() => document.forms[0]?.elements.pin", polling=50)
    assert page.evaluate("getComputedStyle(document.body).opacity") == "0"
    send = """(pin) => {
      let sent;
      addEventListener("submit", (event) => (sent = !event.defaultPrevented));
      document.forms[0].elements.pin.value = pin;
      document.forms[0].requestSubmit();
      return sent;
    }"""
    assert page.evaluate(send, host.pin) is False
    slow = False
    for route in held:
        route.continue_()
    master.tap("Unlock")
    expect(page.locator("body")).to_have_attribute("data-link", "live")
    assert page.url.endswith("/master")


def test_safari_15_has_its_panels_and_sends_the_button_that_was_tapped(host, phone):
    player = phone(script=SAFARI_15)
    player.open("Challenge")
    expect(player.panel.get_by_role("heading")).to_be_in_viewport()
    player.chip(".first", "radio", "4").check()
    player.send("3")
    host.lands("skull skull skull skull")
    expect(player.prompt).to_contain_text("Opponent throws 3 dice")
