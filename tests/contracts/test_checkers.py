"""The checks catch each kind of break, and let additions and moves through."""

import click
import pytest

from tests.contracts import commands
from tests.contracts.changes import Change, unexcused
from tests.contracts.frozen import differences


def test_a_command_keeps_its_flags():
    def command(*params):
        return commands.describe(click.Command("roll", params=list(params)), "roll")

    rules = click.Option(["--rules", "-r"], type=click.Choice("ab"), default="a")
    assert list(commands.breaks(command(rules), command(rules, click.Option(["--new"])))) == []
    changed = click.Option(["--rules"], type=click.Choice("bc"), default="b")
    assert list(commands.breaks(command(rules), command(changed, click.Argument(["dice"])))) == [
        "roll: --rules no longer defaults to a",
        "roll: --rules refuses a",
        "roll: -r is gone",
        "roll: argument 1 is now required",
    ]


@pytest.mark.parametrize(
    ("old", "allowed", "refused"),
    [
        ({"id": 1}, {"id": 1, "new": 2}, {"number": 1}),
        ({"id": 1}, {"id": 1}, {"id": True}),
        ([{"win": "1/2"}], [{"win": "1/2"}], [{"win": "1/3"}]),
        ([1], [1], [1, 2]),
        ("<str>", "any words", None),
        ({"<includes>": ["Light"]}, ["Sleep", "Light"], ["Sleep"]),
        ({"<includes>": [], "<excludes>": ["Hex"]}, ["Sleep"], ["Sleep", "Hex"]),
    ],
)
def test_json_may_only_gain_keys(old, allowed, refused):
    assert list(differences(old, allowed)) == []
    assert len(list(differences(old, refused))) == 1


def test_a_listed_change_excuses_only_its_own_steps_and_places():
    change = Change("a/api.json", [2], "Dice are now named.", places=[".body.throws[*].word"])
    excused = (2, ".body.throws[11].word is gone")
    others = [(3, excused[1]), (2, ".body.throws[0].words is gone"), (2, ".status was 200")]
    assert list(unexcused([excused], [change])) == []
    assert len(list(unexcused([excused, *others], [change]))) == len(others)


def test_a_listed_change_that_excuses_nothing_fails():
    (found,) = unexcused([(2, ".status was 200")], [Change("a/api.json", [2, 5], "It is refused.")])
    assert found.startswith("Step 5 is listed")
