"""A script written against a release's commands still runs."""

from tests.contracts import commands
from tests.contracts.changes import changes_to, unexcused
from tests.contracts.frozen import differences, load
from tests.contracts.videos import write_throw


def test_every_command_takes_what_it_did(release):
    assert list(commands.breaks(load(release / "commands.json"), commands.describe())) == []


def test_json_output_holds_what_it_did(release, monkeypatch):
    monkeypatch.chdir(release)
    write_throw(release)
    found = [
        (step, each)
        for step, (line, old) in enumerate(load(release / "outputs.json").items(), 1)
        for each in differences(old, commands.json_lines(line))
    ]
    assert list(unexcused(found, changes_to(f"{release.name}/outputs.json"))) == []
