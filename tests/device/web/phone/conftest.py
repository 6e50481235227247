import pytest

from device.cameras import choose_camera
from tests.support.hosting import hosting


@pytest.fixture
def host(tmp_path):
    with (
        hosting(tmp_path / "data", camera=choose_camera("none", None)) as host,
        host.site.phone_link.available("127.0.0.1", 0),
    ):
        yield host
