"""The overlay, a friend's seat, the set-up page, and the Foundry module on another origin."""

import io
import zipfile
from pathlib import Path

import PIL.Image
import pytest
from flask import Flask, Response
from playwright.sync_api import expect

import tests.support
from device.web import listen, serving
from tests.support.elsewhere import TOKEN, fake_discord, hosting_elsewhere
from tests.support.hosting import dice, png
from tests.support.processes import PATIENCE

pytestmark = pytest.mark.browser

CALL = {"width": 640, "height": 360}
_CUT_OFF_OR_SMALL = """() => [...document.querySelectorAll("main *")].filter((each) => {
  const box = each.getBoundingClientRect();
  const small = parseFloat(getComputedStyle(each).fontSize) < 16;
  return small || box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
}).map((each) => each.outerHTML)"""


@pytest.fixture
def host(tmp_path):
    with hosting_elsewhere(tmp_path / "data") as host:
        yield host


def test_the_overlay_shows_the_latest_public_throw_on_a_clear_background(host, phone):
    page = phone("/overlay", CALL).page
    card, name = page.get_by_role("region", name="Latest throw"), "<b>Wilhelmina</b> of the Marshes"
    host.player.ask(
        "attack", attacker={"name": name, "dice": 2}, defender={"name": "Orc", "dice": 1}
    )
    host.lands("skull skull")
    expect(card).to_contain_text(name)
    defence = host.player.throw(shield=1)
    host.master.post("throws", counts={"skull": 9}, secret=True)
    expect(card).to_contain_text(host.player.get(f"throws/{defence}")["outcome"]["verdict"])
    page.wait_for_function("() => document.querySelector('img').naturalWidth > 0")
    assert page.evaluate(_CUT_OFF_OR_SMALL) == []
    shot = PIL.Image.open(io.BytesIO(page.screenshot(omit_background=True)))
    assert shot.getpixel((320, 20))[3] == 0 and shot.getpixel((320, 330))[3] == 255
    host.master.do("undo", event=defence)
    expect(card).not_to_contain_text("wound")
    host.master.post("evenings")
    expect(card).to_be_hidden()


def test_the_overlay_can_fade(host, phone):
    host.player.throw(skull=1)
    page = phone("/overlay?seconds=600", CALL).page
    expect(page.locator("main.over .throw")).to_be_attached()
    page.clock.install()
    host.player.throw(skull=1)
    expect(page.locator("main")).to_have_css("opacity", "1")
    page.clock.fast_forward(600_000)
    expect(page.locator("main")).to_have_class("over")


def test_a_friend_answers_their_own_request_with_one_tap_and_a_photo(host, phone):
    ana, bo = host.player.hero("Ana"), host.player.hero("Bo")
    friend, local = phone("/seat"), phone()
    friend.tap("Ana")
    local.tap("Bo")
    host.master.ask("attack", attacker={"who": ana}, defender={"who": bo})
    host.camera.in_photos = dice("skull skull shield")
    with friend.taking_taps(1), friend.page.expect_file_chooser() as chooser:
        friend.tap("Take a photo of your dice")
    friend.is_usable()
    assert chooser.value.element.get_attribute("capture") == "environment"
    chooser.value.set_files({"name": "dice.png", "mimeType": "image/png", "buffer": png()})
    for each in (friend, local):
        expect(each.prompt).to_contain_text("Bo throws")
        expect(each.page.get_by_role("button", name="Take a photo of your dice")).to_be_hidden()
    picture = host.player.get("throws")["throws"][0]["picture"]["url"]
    assert picture in local.page.get_by_role("region", name="Last throw").inner_html()


def test_the_game_master_sets_discord_up_and_is_told_when_it_fails(host, phone):
    master = phone("/master")
    page = master.page
    master.tap("Set up")
    page.get_by_role("link", name="People elsewhere").click()
    with fake_discord() as discord:
        page.get_by_label("Webhook's address").fill(discord.address[:-1])
        master.tap("Send a test")
        master.refused("Make a new one")
        page.get_by_label("Webhook's address").fill(discord.address)
        master.tap("Send a test")
        master.sees("It is on.")
        master.is_usable()
        assert TOKEN not in page.content() + page.evaluate("JSON.stringify(localStorage)")
        assert page.get_by_label("webhook's address").input_value() == ""
        page.get_by_role("link", name="Back to the table").click()
        master.tap("Table")
        discord.script.append((401, {"code": 50027}))
        host.player.throw(skull=1)
        master.sees("Posts to Discord are failing.")


class Foundry:
    def __init__(self, host, page, origin):
        self.host, self.page, self.origin = host, page, origin

    def allow(self):
        body = {"key": "k", "address": self.origin}
        self.host.master.http.post("/master/elsewhere/foundry", json=body)

    def until(self, condition, arg=None):
        self.page.wait_for_function(f"(arg) => window.fake && ({condition})", arg=arg, polling=10)

    def open(self, notice="is connected"):
        self.page.goto(self.origin)
        self.notices(notice)

    def notices(self, words):
        self.until("fake.notices.at(-1)?.includes(arg)", words)

    def throw(self, *marks, waiting=None, **more):
        if waiting:
            self.page.evaluate("(dice) => fake.waiting = dice", waiting)
        answer = self.host.master.post("throws", marks=marks, **more)
        assert answer.status_code == 200, answer.json
        return answer.json["id"]

    def caught_up(self, skipping=0):
        """Waits until it has dealt with the whole feed, with its clock jumping meanwhile."""
        cursor = self.host.player.get("feed?after=now")["cursor"]
        done = "Object.values(localStorage).some((each) => each.endsWith(` ${arg}`))"
        for _ in range(PATIENCE * 20 if skipping else 0):
            if self.page.evaluate(f"(arg) => {done}", cursor):
                break
            self.page.clock.run_for(skipping)
        self.until(done, cursor)

    def chat(self, skipping=0):
        self.caught_up(skipping)
        return [each["text"] for each in self.page.evaluate("fake.chat")]

    def rolled(self):
        self.caught_up()
        return self.page.evaluate("fake.rolled.splice(0)")


@pytest.fixture
def foundry(host, chromium):
    """A stand-in on another port, with the module as the table serves it."""
    with (
        listen("127.0.0.1", 0) as table,
        serving(host.app, table),
        listen("127.0.0.1", 0) as own,
        chromium.new_context() as context,
    ):
        address = f"http://pi.local:{table.getsockname()[1]}"
        download = host.player.http.get("/foundry/module.json", base_url=address).json["download"]
        package = zipfile.ZipFile(io.BytesIO(host.player.http.get(download).data))
        fake = Path(tests.support.__path__[0], "fake_foundry.js").read_text()
        app = Flask("foundry")
        app.add_url_rule("/", "page", lambda: f'<script type="module">{fake}</script>')
        app.add_url_rule(
            "/module/<name>",
            "file",
            lambda name: Response(package.read(name), mimetype="text/javascript"),
        )
        context.set_default_timeout(PATIENCE * 1000)
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.clock.install()
        with serving(app, own, {"threads": 2}):
            yield Foundry(host, page, f"http://pi.local:{own.getsockname()[1]}")
            host.game.changes.close()
        assert not errors


def test_foundry_takes_the_numbers_that_it_waits_for_and_chats_the_rest(host, foundry):
    foundry.throw("d20-1")
    foundry.open("cannot read the throws")
    foundry.allow()
    foundry.page.clock.fast_forward(2000)
    foundry.notices("is connected")

    answer = foundry.throw("d20-17", waiting=["d20", "d6", "d10", "d100", "d100"])
    host.lands("4")
    for marks in (["d10-0"], ["d10-0", "d100-00"], ["d100-40", "d10-0"]):
        foundry.throw(*marks)
    assert foundry.rolled() == ["d20=17", "d6=4", "d10=10", "d100=100", "d100=40"]
    assert foundry.chat() == []

    foundry.throw("d20-9", secret=True, waiting=["d20", "d6"])
    host.player.ask("test", side={"name": "<i>[[1d6]] @UUID[x]", "dice": 1}, need=1)
    asked = foundry.throw("5")
    symbols = host.lands("skull shield")
    foundry.throw("d20-2", "d8-7")
    assert foundry.rolled() == ["d20=2"]
    verdict, counts, spare = foundry.chat()
    assert "succeeds" in verdict and "Read by the camera" in counts and "took 2 (d20)" in spare

    host.player.do("correct", throw=asked, die=0, mark="2")
    host.master.do("undo", event=symbols)
    host.player.do("correct", throw=answer, die=0, mark="11")
    verdict, _, fix = foundry.chat()
    assert "fails" in verdict and "took 17 (d20), but the dice were corrected" in fix
    foundry.page.evaluate("fake.waiting = ['d20']")
    host.master.do("undo", event=answer)
    assert "was undone" in foundry.chat()[-1]
    host.master.do("redo")
    assert foundry.rolled() == []


def test_foundry_outlasts_refusals_stalls_breaks_and_a_reload_in_mid_post(host, foundry):
    page, numbers = foundry.page, lambda chat: [int(each.split()[0]) for each in chat]
    foundry.allow()
    foundry.open()
    page.evaluate("fake.script = ['refuse', 'stall']")
    foundry.throw("d20-1")
    assert numbers(foundry.chat(skipping=1000)) == [1]

    page.evaluate("fake.script = ['refuse', 'refuse', 'refuse']")
    foundry.throw("d20-2")
    assert numbers(foundry.chat(skipping=500)) == [1]
    assert "could not put throw" in "".join(page.evaluate("fake.notices"))

    page.evaluate("fake.script = ['stall']")
    foundry.throw("d20-3")
    foundry.until("fake.chat.length === 2")
    foundry.throw("d20-4")
    foundry.open()
    assert numbers(foundry.chat()) == [1, 3, 4]

    cors = {"Access-Control-Allow-Origin": foundry.origin}
    for number, status in ((5, 429), (6, 503)):
        page.route("**/feed?*", lambda route, *_, s=status: route.fulfill(status=s, headers=cors))
        page.clock.run_for(2000)
        foundry.notices("cannot read")
        foundry.throw(f"d20-{number}", waiting=["d20"])
        page.unroute("**/feed?*")
        assert numbers(foundry.chat(skipping=500))[-1] == number and foundry.rolled() == []

    page.goto(f"{foundry.origin}?player")
    foundry.until("game.users")
    foundry.throw("d20-7")
    page.evaluate("fake.chosen.follow = 'always'")
    assert numbers(foundry.chat(skipping=500))[-1] == 6
