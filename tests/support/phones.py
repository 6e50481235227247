"""Using the page as a person does: by the words on it."""

from contextlib import ExitStack, contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from device.web import listen, serving
from tests.support.processes import PATIENCE

SMALL_PHONE = {"width": 360, "height": 740}
TELEVISION = {"width": 1280, "height": 720}

_TOO_SMALL = """() => [...document.querySelectorAll("button, a, input, select, summary")]
  .filter((each) => each.checkVisibility())
  .map((each) => each.closest("label") ?? each)
  .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
  .map((each) => each.outerHTML)"""
_TOO_WIDE = """() => [document.documentElement, document.querySelector("#panel")]
  .some((each) => each?.scrollWidth > each?.clientWidth)"""


class Phone:
    def __init__(self, page):
        self.page, self.errors, self.loads, self.taps = page, [], [], []
        self.panel = page.locator("#panel")
        self.prompt = page.get_by_role("region", name="Next")
        self.verdict = page.get_by_role("region", name="Verdict", exact=True)
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.expose_function("tapped", lambda: self.taps.append(1))
        page.add_init_script("addEventListener('pointerdown', () => tapped(), true)")
        page.on("load", lambda _: self.loads.append(page.url))

    def tap(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).first.click()

    @contextmanager
    def taking_taps(self, taps):
        """Counts each time that a finger comes down on the page."""
        self.taps.clear()
        yield
        self.page.evaluate("tapped()")
        assert len(self.taps) - 1 == taps

    def open(self, name):
        """Taps a button that brings up a panel."""
        self.tap(name)
        expect(self.panel).to_be_visible()

    def finish(self, name):
        """Taps the button of a panel that sends it off."""
        self.tap(name, self.panel)
        expect(self.panel).to_be_hidden()

    def ask(self, kind, first, second):
        """Three taps. `first` and `second` each name a chip, after the rows that it is in."""
        self.open(kind)
        self.chip(".first", "radio", *first).check()
        self.send(*second)

    def send(self, *second):
        self.chip(".second", "button", *second).click()
        expect(self.panel).to_be_hidden()

    def chip(self, step, role, *names):
        place = self.panel.locator(step)
        for row in names[:-1]:
            place = place.get_by_role("group", name=row, exact=True)
        return place.get_by_role(role, name=names[-1]).first

    def fill(self, **fields):
        for label, value in fields.items():
            box = self.panel.get_by_label(label.replace("_", " "), exact=True)
            box.first.fill(str(value))

    def sees(self, words):
        expect(self.page.get_by_text(words).locator("visible=true").first).to_be_visible()

    def sheet(self, name):
        return self.page.get_by_role("article", name=name, exact=True)

    def refused(self, words):
        """A refusal is shown in words. The browser logs its status, which is no fault."""
        expect(self.page.locator("#toast")).to_contain_text(words)
        assert "Failed to load resource" in self.errors.pop()

    def is_usable(self):
        """No serious axe-core finding, no target under 44 px, and nothing off the side."""
        found = Axe().run(self.page).response["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
        assert self.page.evaluate(_TOO_SMALL) == []
        assert not self.page.evaluate(_TOO_WIDE)


@contextmanager
def visiting(browser, host):
    """Serves `host` on loopback. No phone may end with an error in its console."""
    phones = []
    with listen("127.0.0.1", 0) as listener, serving(host.app, listener), ExitStack() as opened:
        opened.callback(host.game.changes.close)

        def open_phone(path="/", screen=SMALL_PHONE, script=""):
            context = browser.new_context(viewport=screen, reduced_motion="reduce")
            opened.callback(context.close)
            context.set_default_timeout(PATIENCE * 1000)
            context.add_init_script(script)
            phones.append(phone := Phone(context.new_page()))
            phone.page.goto(f"http://pi.local:{listener.getsockname()[1]}{path}")
            if path == "/master":
                phone.page.get_by_label("PIN").fill(host.pin)
                phone.tap("Unlock")
            if phone.page.locator("[data-region]").count() or path == "/master":
                expect(phone.page.locator("body")).to_have_attribute("data-link", "live")
            return phone

        yield open_phone
        errors = [error for phone in phones for error in phone.errors]
        assert not errors, errors
