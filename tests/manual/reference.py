"""Writes the generated parts of docs/reference.md: python -m tests.manual.reference."""

import inspect
import json
import re
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from pkgutil import resolve_name
from tempfile import TemporaryDirectory
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints

import click

from device import elsewhere
from device.cli import skulltray
from device.web import create_app
from rules.codec import tag_of
from rules.conditions import ConditionTerms
from rules.effects import Change
from rules.limits import OneOf, Within
from rules.rolls import SavedRoll
from rules.table import (
    BaseSheet,
    BaseSide,
    Event,
    Gear,
    HeroSheet,
    Request,
    Settings,
    Side,
    Sides,
    StonesSheet,
    StonesSide,
    Throw,
)
from rules.table.engine.events import CounterName, OptionName
from rules.table.games import GAMES
from rules.things import Thing
from tests.manual.reference_words import LIMITS, SETTINGS
from tests.support.hosting import hosting
from vision import Doubt

PAGE = Path(__file__).parents[2] / "docs/reference.md"
_RECORDS = (
    *(BaseSide, Side, StonesSide, BaseSheet, HeroSheet, StonesSheet),
    *(Gear, Thing, SavedRoll, ConditionTerms, Change, Sides),
)
_SCALARS = {int: "number", str: "text", bool: "true or false"}


def table(headings, rows):
    def line(cells):
        return "| " + " | ".join(" ".join(c.split()).replace("|", "\\|") for c in cells) + " |"

    return "\n".join([line(headings), "|---" * len(headings) + "|", *map(line, rows)])


def described(thing):
    """A dataclass with no docstring is given its signature as one."""
    words = thing.__doc__
    assert words and not words.startswith(f"{thing.__name__}("), f"{thing} needs a docstring"
    return inspect.cleandoc(words)


def one_of(words):
    *most, last = (f"`{each}`" for each in words)
    return f"{', '.join(most)} or {last}" if most else last


def commands(command=skulltray, path="skulltray"):
    if isinstance(command, click.Group):
        names = command.list_commands(None)
        return "\n\n".join(commands(command.get_command(None, n), f"{path} {n}") for n in names)
    options = [each for each in command.params if isinstance(each, click.Option)]
    arguments = [_argument(each) for each in command.params if each not in options]
    parts = [f"### {path}", f"`{' '.join([path, *arguments])}`" * bool(arguments)]
    parts.append(inspect.cleandoc(command.help))
    parts.append(table(("Flag", "Meaning"), map(_option, options)) * bool(options))
    return "\n\n".join(filter(None, parts))


def _argument(argument):
    return argument.metavar or argument.name.upper() + "..." * (argument.nargs == -1)


def _option(option):
    assert option.help, f"{option.opts} needs help"
    kind = option.type
    words = [re.sub(r"\s*\[default: (.*)]", r" The default is \1.", option.help)]
    if isinstance(kind, click.Choice):
        words.append(f"It is {one_of(kind.choices)}.")
    if isinstance(kind, click.IntRange | click.FloatRange) and kind.max is not None:
        words.append(f"It may be from {kind.min} to {kind.max}.")
    if type(option.default) in (int, float, str):
        words.append(f"The default is `{option.default}`.")
    words += ["It is required."] * option.required + ["It may be repeated."] * option.multiple
    words += [f"`{option.envvar}` sets it too."] * bool(option.envvar)
    value = "" if option.is_flag else f" {option.metavar or _stand_in(option)}"
    return f"`{option.opts[0]}{value}`", " ".join(words)


def _stand_in(option):
    if isinstance(option.type, click.Path):
        return "FILE"
    number = isinstance(option.type, click.types.IntParamType | click.types.FloatParamType)
    return "N" if number else option.opts[0][2:].upper()


def routes():
    with TemporaryDirectory() as folder, hosting(Path(folder)) as host:
        app = create_app(host.site)
        with elsewhere.running(host.site, app):
            views, rules = app.view_functions, list(app.url_map.iter_rules())
    rows = []
    for rule in sorted(rules, key=lambda each: (each.rule, sorted(each.methods - {"HEAD"}))):
        if rule.rule.startswith(("/api/", "/pictures/")):
            (method,) = rule.methods - {"HEAD", "OPTIONS"}
            path = re.sub(r"<(?:\w+:)?(\w+)>", lambda found: found[1].upper(), rule.rule)
            choices = re.fullmatch(r"(.*)<any\((.*)\):\w+>", path)
            paths = [choices[1] + each for each in choices[2].split(", ")] if choices else [path]
            names = ", ".join(f"`{method} {each}`" for each in paths)
            rows.append((names, described(views[rule.endpoint])))
    return table(("Route", "What it does"), rows)


def kind_of(hint):
    """A field's type and its limits, in words."""
    origin, args = get_origin(hint), get_args(hint)
    if hint in (CounterName, OptionName):
        return one_of(GAMES.counters if hint == CounterName else GAMES.options)
    if origin is Annotated and isinstance(args[1], OneOf):
        return one_of(args[1].words)
    if origin is Annotated and isinstance(bounds := args[1], Within):
        if args[0] is int:
            return f"{bounds.low:,} to {bounds.high:,}"
        if args[0] is str:
            return f"text ({_size(bounds)})"
        return _collection(args[0], f" ({_size(bounds)})")
    if origin is Literal:
        return one_of(args)
    if origin in (Union, UnionType):
        return " or ".join(kind_of(each) for each in args if each is not NoneType)
    if origin is tuple:
        return _collection(hint)
    if origin is Mapping:
        return "values by name"
    return _record_name(hint) if is_dataclass(hint) else _SCALARS[hint]


def _size(bounds):
    return f"{'up to ' * (bounds.low < bounds.high)}{bounds.high:,}"


def _collection(hint, size=""):
    args = get_args(hint)
    if get_origin(hint) is Mapping:
        return f"names{size}, each with {kind_of(args[1])}"
    return f"list{size} of {kind_of(args[0])}"


def _record_name(kind):
    names = {"base-side": "thrower", "change": "effect"}
    return names.get(tag_of(kind), tag_of(kind).removeprefix("base-"))


def _stored(kind):
    hints = get_type_hints(kind, include_extras=True)
    return [(each, hints[each.name]) for each in fields(kind) if each.compare]


def _fields(kind):
    base = next((each for each in (BaseSheet, BaseSide) if each in kind.__mro__[1:]), None)
    inherited = {each.name for each in fields(base)} if base else set()
    listed = [f"All the fields of `{_record_name(base)}`"] if base else []
    for each, hint in _stored(kind):
        if each.name not in inherited:
            required = each.default is each.default_factory is MISSING
            name = f"`{each.name}`" if required else f"[`{each.name}`]"
            usual = each.default not in (MISSING, None, 0, "", ())
            listed.append(
                f"{name}: {kind_of(hint)}" + (f", by default {_json(each)}" if usual else "")
            )
    return "<br>".join(listed)


def _json(field):
    return f"`{json.dumps(field.default)}`"


def records(heading, kinds):
    rows = ((f"`{_record_name(each)}`", described(each), _fields(each)) for each in kinds)
    return table((heading, "Meaning", "Fields"), rows)


def settings():
    rows = (
        (f"`{each.name}`", kind_of(hint), _json(each), SETTINGS[each.name])
        for each, hint in _stored(Settings)
    )
    return table(("Setting", "Values", "Default", "Meaning"), rows)


def limits():
    rows = ((what, _amount(resolve_name(name), name)) for what, name in LIMITS.items())
    return table(("What", "At most"), rows)


def _amount(number, name):
    if not name.endswith("_BYTES"):
        return f"{number:,}"
    return f"{number / (10**6 if number % 10**6 == 0 else 2**20):g} MB ({number:,} bytes)"


_PARTS = {
    "commands": commands,
    "doubts": lambda: table(("`doubt`", "Why"), ((f"`{d}`", d.words) for d in Doubt)),
    "routes": routes,
    "events": lambda: records("`type`", sorted(set(get_args(Event)) - {Throw}, key=tag_of)),
    "requests": lambda: records("`type`", get_args(Request)),
    "records": lambda: records("Record", _RECORDS),
    "settings": settings,
    "limits": limits,
}


def regenerated(text):
    for name, make in _PARTS.items():
        before, marker, rest = text.partition(f"<!-- generated: {name} -->")
        text = f"{before}{marker}\n\n{make()}\n\n{rest[rest.index('<!-- end -->') :]}"
    return text


if __name__ == "__main__":
    PAGE.write_text(regenerated(PAGE.read_text("utf-8")), "utf-8")
