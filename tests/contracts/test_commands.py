"""A script written against a release's commands still runs."""

from tests.contracts import commands
from tests.contracts.frozen import differences, load
from tests.contracts.videos import write_throw


def test_every_command_takes_what_it_did(release):
    assert list(commands.breaks(load(release / "commands.json"), commands.describe())) == []


def test_json_output_holds_what_it_did(release, monkeypatch):
    monkeypatch.chdir(release)
    write_throw(release)
    old = load(release / "outputs.json")
    assert list(differences(old, {line: commands.json_lines(line) for line in old})) == []
