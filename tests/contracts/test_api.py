"""A client written against a release's HTTP API still works."""

import shutil

from device.web import create_app
from tests.contracts.conversations import first_break
from tests.contracts.frozen import load
from tests.contracts.servers import assembled


def test_every_route_takes_the_methods_that_it_did(release, tmp_path):
    with assembled(tmp_path / "data") as (_, site):
        routes = create_app(site).url_map.bind("localhost")
    for path, methods in load(release / "routes.json").items():
        assert set(methods) <= set(routes.allowed_methods(path)), path


def test_a_recorded_conversation_gets_the_answers_that_it_did(release, tmp_path):
    (data := tmp_path / "data").mkdir()
    shutil.copy(release / "data" / "pin.json", data)
    with assembled(data) as (port, _):
        found = first_break(port, release / "api.json")
    assert found is None, found
