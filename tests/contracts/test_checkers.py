"""The checks catch each kind of break, and let additions and moves through."""

from abc import ABC, abstractmethod
from dataclasses import make_dataclass
from enum import Enum

import click
import pytest

from tests.contracts import commands, surface
from tests.contracts.frozen import differences


def breaks(old, new):
    return list(surface.breaks(surface.describe(old), new))


def roll(dice, seed=0, *, pips=False):
    pass


@pytest.mark.parametrize(
    ("new", "found"),
    [
        (lambda dice, seed=0, sides=6, *, loud=False, pips=False: None, None),
        (lambda dice=1, seed=0, *, pips=False: None, None),
        (lambda count, seed=0, *, pips=False: None, "argument dice is gone"),
        (lambda seed=0, dice=1, *, pips=False: None, "argument dice has moved"),
        (lambda dice, sides=6, seed=0, *, pips=False: None, "argument seed has moved"),
        (lambda dice, *, seed=0, pips=False: None, "argument seed is now KEYWORD_ONLY"),
        (lambda dice, seed, *, pips=False: None, "argument seed is now required"),
        (lambda dice, seed=1, *, pips=False: None, "argument seed no longer defaults to 0"),
        (lambda dice, seed=0, *, pips=False, sides: None, "new argument sides is required"),
    ],
)
def test_a_function_may_only_gain_optional_arguments(new, found):
    assert next(iter(breaks(roll, new)), None) == found


def test_a_removed_name_is_caught():
    assert list(surface.name_breaks({"rules:Gone": {}, "rules:Die": {}})) == ["rules:Gone is gone"]


class Cup:
    size = 3

    def shake(self, times=1):
        pass


def test_a_class_may_be_renamed_inherit_and_use_properties():
    class Shaker:
        def shake(self, times=1, hard=False):
            pass

    class Beaker(Shaker):
        size = property(lambda _: 3)

    assert breaks(Cup, Beaker) == []


def test_a_class_keeps_its_constructor_methods_and_attributes():
    class Broken(ABC):
        def __init__(self, lid):
            self.lid = lid

        @abstractmethod
        def tip(self):
            pass

    assert breaks(Cup, Broken) == [
        "new argument lid is required",
        "method shake is gone",
        "attribute size is gone",
        "a subclass must now define tip",
    ]


def test_fields_keep_their_order():
    old = make_dataclass("Spot", ["x", "y"])
    assert breaks(old, make_dataclass("Spot", ["x", "y", ("z", int, 0)])) == []
    assert "fields are in another order" in breaks(old, make_dataclass("Spot", ["y", "x"]))


def test_an_enum_keeps_its_members():
    old = Enum("Doubt", {"COCKED": "cocked"})
    assert breaks(old, Enum("Doubt", {"NEW": "new", "COCKED": "cocked"})) == []
    assert breaks(old, Enum("Doubt", {"COCKED": "tilted"})) == [
        "member COCKED is no longer 'cocked'"
    ]


def test_an_exception_keeps_its_bases():
    old, new = type("Refusal", (ValueError,), {}), type("Refusal", (Exception,), {})
    assert breaks(old, new) == ["is no longer a builtins:ValueError"]


def test_an_exception_is_still_made_from_a_message():
    old = type("Refusal", (Exception,), {})
    new = type("Refusal", (Exception,), {"__init__": lambda self, words, status: None})
    assert breaks(old, new) == ["can no longer be made from a message"]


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
    ],
)
def test_json_may_only_gain_keys(old, allowed, refused):
    assert list(differences(old, allowed)) == []
    assert len(list(differences(old, refused))) == 1
