"""A phone as the camera, from its QR code on: a real server, real HTTPS and the real clips."""

import json
import socket
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.camera_phones import (
    HIDE,
    NAME,
    Lens,
    browser_with,
    chromium_program,
    held,
    jpegs,
    pictures_of,
)
from tests.support.hosting import FELT
from tests.support.processes import call, served

pytestmark = pytest.mark.browser

FILMING = "This phone is the camera"
BACK = "The camera phone is watching again"
ONE_SKULL_TWO_SHIELDS_TWO_SPECIALS = "throw-and-collect.mp4"
ONE_SKULL_FOUR_SHIELDS = "throw-and-rest.mp4"
# As on iOS, neither is granted but in answer to a tap.
NEEDS_A_TAP = """window.granted = [];
let tapped = false;
addEventListener("click", () => (tapped = true), true);
const onTap = (name, answer) => async () => {
  if (!tapped) throw new DOMException("", "NotAllowedError");
  granted.push(name);
  return answer;
};
if (navigator.wakeLock) {
  navigator.wakeLock.request = onTap("awake", { released: true, release() {} });
  DeviceMotionEvent.requestPermission = onTap("motion", "granted");
}"""
OLDER = """delete HTMLVideoElement.prototype.requestVideoFrameCallback;
delete AbortSignal.prototype.reason;
delete Crypto.prototype.randomUUID;
delete Navigator.prototype.wakeLock;"""
# Notes all that the page has said, and gives it no frame until told to.
NO_FRAMES = """window.said = new Set();
const note = () => said.add(document.querySelector("#state")?.textContent);
new MutationObserver(note).observe(document, { childList: true, subtree: true });
const { requestVideoFrameCallback: ask } = HTMLVideoElement.prototype;
HTMLVideoElement.prototype.requestVideoFrameCallback = function (callback) {
  if (window.framesCome) ask.call(this, callback);
};"""
TURN = """(speeds) => {
  let step = 0;
  clearInterval(window.turning);
  window.turning = setInterval(() => {
    const rotationRate = { alpha: 0, beta: speeds[step++ % speeds.length], gamma: 0 };
    dispatchEvent(new DeviceMotionEvent("devicemotion", { rotationRate }));
  }, 20);
}"""


class Table:
    """`skulltray serve`, which can be stopped and started again at the same address."""

    def __init__(self, folder, open_phone, lens):
        self.folder, self.open_phone, self.lens = folder, open_phone, lens
        self.running, self.port = ExitStack(), 0

    def start(self, *options):
        serving = served(self.folder, "--port", str(self.port), *options)
        self.process, self.port = self.running.enter_context(serving)

    def open(self, path="/"):
        return self.open_phone(f"http://{NAME}:{self.port}{path}")

    def unlock(self, master):
        master.page.get_by_label("PIN").fill(json.loads(self.read("pin.json"))["pin"])
        master.tap("Unlock")
        return master

    def scan(self, master, **options):
        expect(master.page.get_by_role("img", name="QR code")).to_be_visible()
        address = master.page.get_by_role("link", name="Use this device").get_attribute("href")
        return self.open_phone(address, **options)

    def read(self, name):
        return (self.folder / name).read_bytes()

    def throws(self):
        return call(self.port, "/api/v1/throws")["throws"]


@pytest.fixture
def table(tmp_path):
    if not chromium_program():
        pytest.skip("Chromium is not installed")
    lens = Lens(tmp_path)
    with sync_playwright() as playwright, browser_with(playwright, lens) as open_phone:
        table = Table(tmp_path / "data", open_phone, lens)
        with table.running:
            yield table


def go_on(camera):
    camera.page.get_by_role("link", name="Go on to the warning").click()
    return camera


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return str(probe.getsockname()[1])


@contextmanager
def told(screens, words, afterwards):
    """Every screen says `words` when the block begins, and `afterwards` once it has ended."""
    for screen in screens:
        screen.sees(words)
    yield
    for screen in screens:
        screen.sees(afterwards)


def test_a_phone_is_paired_reads_real_throws_and_comes_back_from_every_break(table, shared):
    first, second = (
        pictures_of(shared / "clips" / name)
        for name in (ONE_SKULL_TWO_SHIELDS_TWO_SPECIALS, ONE_SKULL_FOUR_SHIELDS)
    )
    # The first clip's dice lie at rest in its 80th frame, and are then collected.
    first = first[:80]
    table.lens.load(held(second[-1], 1))
    table.start("--phone-port", free_port())
    master, player, screen = table.open(), table.open(), table.open("/shared")
    master.page.goto(f"{master.page.url}master/camera#phone")
    camera = table.scan(table.unlock(master), past_warning=False)
    master.is_usable()
    camera.sees("Tap Advanced")
    camera.is_usable()
    go_on(camera).tap("Advanced")
    camera.page.get_by_role("link", name=f"Proceed to {NAME}").click()
    camera.sees("5 dice in view")
    camera.sees("The picture is steady")
    assert camera.page.url.startswith(f"https://{NAME}:") and "#" not in camera.page.url
    expect(camera.page.locator("#found circle")).to_have_count(5)
    camera.is_usable()
    master.sees("Watching the camera phone")

    def play(pictures, then):
        lead_in, rest = held(pictures[0], 4), held(pictures[-1], 30)
        table.lens.show(camera, [*lead_in, *jpegs(pictures), *rest])
        expect(then.or_(player.page.get_by_role("button", name="It's right")).first).to_be_visible()
        assert table.throws()[0]["sure"], table.throws()[0]
        expect(then).to_be_visible()

    player.ask("Challenge", ["5"], ["5"])
    play(first, then=player.prompt.get_by_text("Opponent throws 5 dice"))
    play(second, then=player.verdict.get_by_text("1 − 4 = −3"))

    def change_the_dice(picture):
        """Nothing may be made of the jump from one picture to the other."""
        table.lens.show(camera, held(picture, 1))

    # That page reloads itself at each break, and a tap or a navigation that meets a reload is lost.
    master.page.close()
    screens = player, screen
    camera.page.evaluate(HIDE, True)
    with told(screens, "The camera phone is locked", BACK):
        change_the_dice(first[-1])
        camera.page.evaluate(HIDE, False)
    camera.sees("5 dice in view")

    camera.page.context.set_offline(True)
    with told(screens, "has stopped sending pictures", BACK):
        camera.sees("Cannot reach the table")
        change_the_dice(second[-1])
        camera.page.context.set_offline(False)
    camera.sees("5 dice in view")

    certificate = table.read(".camera/certificate.pem")
    table.process.terminate()
    assert table.process.wait(10) == 0
    camera.sees("Cannot reach the table")
    player.sees("Out of date")
    change_the_dice(first[-1])
    table.start()
    camera.sees("5 dice in view")
    expect(player.page.locator("body")).to_have_attribute("data-link", "live")
    expect(player.page.locator("[data-region=notices]")).to_be_empty()
    assert table.read(".camera/certificate.pem") == certificate

    table.unlock(table.open("/master/camera")).tap("Unpair the phone")
    camera.sees("This phone is not the table's camera")
    assert camera.page.evaluate("document.querySelector('video').srcObject.active") is False
    for each in screens:
        each.sees("No camera")
    camera.page.reload()
    camera.sees("This phone is not the table's camera")
    marks = ["".join(sorted(die["mark"] for die in throw["dice"])) for throw in table.throws()]
    assert marks == ["22235", "11234"]
    failed_loads = "Failed to load resource"
    assert [line for line in camera.errors + master.errors if failed_loads not in line] == []


def test_a_phone_that_turns_is_moved_or_is_replaced_says_so_and_carries_on(table):
    table.lens.load(held(FELT, 1))
    table.start("--camera", "phone", "--phone-port", "0")
    master, player = table.unlock(table.open("/master/camera")), table.open()
    player.sees("No phone is the camera yet")
    camera = go_on(table.scan(master, script=NEEDS_A_TAP))
    camera.sees("No dice are in view")
    camera.tap("Allow")
    expect(camera.page.get_by_text("One tap")).to_be_hidden()
    assert camera.page.evaluate("granted") == ["awake", "motion"]

    camera.page.evaluate("screen.orientation.dispatchEvent(new Event('change'))")
    player.sees("picture has turned; lock its rotation")
    camera.page.wait_for_function("() => granted.length > 2")

    camera.page.evaluate(TURN, [40])
    with told([player], "is being moved", BACK):
        camera.sees("Put the phone in its place")
        # The rattle of dice goes to and fro.
        camera.page.evaluate(TURN, [8, -8])
    camera.tap("Dim the screen")
    camera.tap("Filming. Tap to see the view.")

    master.tap("Use another phone")
    other = go_on(table.scan(master))
    other.sees(FILMING)
    camera.sees("This phone is not the table's camera")
    player.sees("Another phone is now the camera")
    assert table.throws() == []


def test_a_phone_that_is_denied_its_camera_says_what_to_do_and_keeps_the_code(table):
    table.lens.load(held(FELT, 1))
    table.start("--camera", "phone", "--phone-port", "0")
    deny_once = """if (navigator.mediaDevices) navigator.mediaDevices.getUserMedia = async () => {
      delete navigator.mediaDevices.getUserMedia;
      throw new DOMException("", "NotAllowedError");
    }"""
    camera = go_on(table.scan(table.unlock(table.open("/master/camera")), script=deny_once))
    camera.sees("may not use the camera")
    camera.is_usable()
    camera.tap("Try again")
    camera.sees(FILMING)


def test_a_phone_says_to_throw_only_once_the_table_has_a_picture(table):
    table.lens.load(held(FELT, 1))
    table.start("--camera", "phone", "--phone-port", "0")
    camera = go_on(table.scan(table.unlock(table.open("/master/camera")), script=NO_FRAMES))
    camera.sees("The camera gives no picture")
    assert FILMING not in camera.page.evaluate("[...said].join()")
    camera.page.evaluate("window.framesCome = true")
    camera.sees(FILMING)


def test_an_older_phone_films_and_marks_a_failed_check_and_one_too_old_is_told(table):
    table.lens.load(held(FELT, 1))
    table.start("--camera", "phone", "--phone-port", "0")
    camera = go_on(table.scan(table.unlock(table.open("/master/camera")), script=OLDER))
    camera.sees(FILMING)
    failed = camera.page.get_by_role("listitem").filter(has_text="No dice are in view")
    assert failed.locator("svg:visible").evaluate("(icon) => icon.getBBox().width") > 0
    camera.page.evaluate("screen.orientation.dispatchEvent(new Event('change'))")
    camera.sees("The picture turned")

    too_old = "delete HTMLScriptElement.prototype.noModule"
    table.open_phone(camera.page.url, script=too_old).sees("This browser is too old")
