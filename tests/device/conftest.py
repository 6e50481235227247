import random

import pytest

from tests.support.hosting import hosting


@pytest.fixture
def host(tmp_path):
    with hosting(tmp_path / "data") as host:
        yield host


@pytest.fixture
def player(host):
    return host.player


@pytest.fixture
def master(host):
    return host.master


@pytest.fixture(autouse=True)
def seeded_software_dice(monkeypatch):
    """Otherwise an attack would now and then roll no hit, and ask for no defence."""
    rng = random.Random(5)
    for module in "device.game.game", "device.web.api.throws":
        monkeypatch.setattr(f"{module}.SystemRandom", lambda: rng)
