"""Firefox as a phone, used by the words on the page."""

from contextlib import contextmanager

from marionette_driver import Wait, errors
from marionette_driver.marionette import Marionette

from device.web import listen, serving
from tests.support.processes import PATIENCE

_ROLES = {"button": "button", "radio": "[type=radio]", "field": "input"}
# The first that can be seen and has that name, or one that goes on with a number or a colon.
# An open panel covers all else.
_FIND = """const [selector, name] = arguments;
const words = (each) => each.getAttribute("aria-label") ?? (each.labels[0] ?? each).innerText;
const named = (each) => new RegExp(`^${name}($|:|\\\\s+\\\\d)`).test(words(each).trim());
const all = (document.querySelector("dialog[open]") ?? document).querySelectorAll(selector);
const found = [...all].find((each) => each.getClientRects().length && named(each));
found?.scrollIntoView({ block: "center" });
return found ?? null;"""
_WATCH = """window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(`${event.reason}`));"""
# A live update may replace or cover a button between finding and tapping it.
_PASSING = (
    errors.StaleElementException,
    errors.ElementClickInterceptedException,
    errors.ElementNotInteractableException,
)


class Firefox:
    def __init__(self, driver, address):
        self.driver, self.address = driver, address

    def visit(self, path):
        self.driver.navigate(self.address + path)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, arguments, sandbox=None)

    def until(self, done, what):
        try:
            Wait(self.driver, PATIENCE, ignored_exceptions=_PASSING).until(lambda _: done())
        except errors.TimeoutException:
            raise AssertionError(f"No {what} in:\n{self.text}") from None

    def use(self, role, name, how):
        def done():
            if found := self.run(_FIND, _ROLES[role], name):
                how(found)
            return found

        self.until(done, f"{role} {name!r}")

    def tap(self, name, role="button"):
        self.use(role, name, lambda found: found.click())

    def fill(self, name, text):
        self.use("field", name, lambda found: found.send_keys(text))

    @property
    def text(self):
        return self.run("return document.body?.innerText ?? ''")

    def sees(self, words):
        self.until(lambda: words.casefold() in " ".join(self.text.casefold().split()), repr(words))

    @contextmanager
    def without_faults(self):
        """For as long as the page is not left."""
        self.run(_WATCH)
        yield
        assert self.run("return window.faults") == []


@contextmanager
def firefox_visiting(program, host, folder):
    """The table is also Firefox's proxy, so that it asks nothing of any other machine, and can
    use a `.local` name. On 127.0.0.1 a page has features that it lacks on a home network.
    """
    with listen("127.0.0.1", 0) as listener, serving(host.app, listener):
        port = listener.getsockname()[1]
        prefs = {"network.proxy.type": 1, "network.proxy.failover_direct": False}
        prefs |= {"network.proxy.allow_bypass": False, "ui.prefersReducedMotion": 1}
        for scheme in ("http", "ssl"):
            prefs |= {f"network.proxy.{scheme}": "127.0.0.1", f"network.proxy.{scheme}_port": port}
        files = {"workspace": str(folder), "gecko_log": str(folder)}
        driver = Marionette(
            port=0, bin=program, app="fxdesktop", headless=True, prefs=prefs, **files
        )
        try:
            driver.start_session()
            driver.set_window_rect(width=500, height=900)
            yield Firefox(driver, f"http://pi.local:{port}")
        finally:
            host.game.changes.close()
            driver.cleanup()
