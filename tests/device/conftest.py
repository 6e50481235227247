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
