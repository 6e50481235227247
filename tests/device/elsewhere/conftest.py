import pytest

from tests.support.elsewhere import hosting_elsewhere


@pytest.fixture
def host(tmp_path):
    with hosting_elsewhere(tmp_path / "data") as host:
        yield host
