"""A client written against a release's HTTP API still works."""

import shutil
from pathlib import Path

from tests.contracts.changes import CHANGES
from tests.contracts.conversations import assert_same_answers, methods_of, token_of
from tests.contracts.frozen import load
from tests.contracts.servers import served


def test_a_new_table_has_the_routes_and_gives_the_answers_that_it_did(release, tmp_path):
    (data := tmp_path / "data").mkdir()
    shutil.copy(release / "data" / "pin.json", data)
    with served(data) as port:
        for path, methods in load(release / "routes.json").items():
            assert set(methods) <= methods_of(port, path, token_of(data)), path
        assert_same_answers(port, release, "api.json")


def test_each_listed_change_names_a_conversation_and_a_reason():
    released = Path(__file__).with_name("released")
    assert [c for c in CHANGES if not ((released / c.file).is_file() and c.reason.strip())] == []
