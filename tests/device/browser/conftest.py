import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.camera_phones import chromium_program
from tests.support.phones import visiting
from tests.support.processes import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="module")
def chromium():
    # The headless shell draws no window round each page, and so needs a third of the time.
    if not (program := shutil.which("chromium-headless-shell") or chromium_program()):
        pytest.skip("Chromium is not installed")
    # On 127.0.0.1 a page has features that it lacks on a home network, which would hide faults.
    names = "--host-resolver-rules=MAP pi.local 127.0.0.1, MAP * ~NOTFOUND"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=[names])
        yield browser
        browser.close()


@pytest.fixture
def phone(chromium, host):
    """Opens a path of `host` on a new phone."""
    with visiting(chromium, host) as open_phone:
        yield open_phone
