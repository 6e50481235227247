import pytest

from device.cameras import choose_camera, phone
from tests.support.hosting import hosting


@pytest.fixture
def host(tmp_path, monkeypatch):
    # These phones send only when told to, however slow the machine.
    monkeypatch.setattr(phone, "_SILENCE_SECONDS", 600)
    with (
        hosting(tmp_path / "data", camera=choose_camera("none")) as host,
        host.site.phone_link.available("127.0.0.1", 0),
    ):
        yield host
