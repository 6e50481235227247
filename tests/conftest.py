import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# A server under test does not ask the desktop to stay awake.
os.environ["WAKEPY_FAKE_SUCCESS"] = "yes"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's photos and clips, which is not part of the project."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "photos").is_dir():
        pytest.skip("the real photos and clips are not beside this checkout")
    return folder


def pytest_sessionfinish(session):
    """Under xdist, it is the controller's reporter that has heard from every worker."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter.stats.get("skipped"):
        reporter.write_line("\nA test was skipped, and in CI nothing may skip.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
