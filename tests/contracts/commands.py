"""Describes the command line, finds what would break a script, and runs commands."""

import json

import click
from click.testing import CliRunner

from device.cli import skulltray

_MACHINE_SPECIFIC = ("--data", "--user")
_SIMPLE = (bool, int, float, str)


def run(*words):
    result = CliRunner().invoke(skulltray, words, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def json_lines(line):
    return [json.loads(each) for each in run(*line.split()).splitlines()]


def describe(command=skulltray, path="skulltray"):
    """Each command under `command` by its full name. A flag is listed once for each spelling."""
    options = [each for each in command.params if isinstance(each, click.Option)]
    takes = {f"argument {n}": each for n, each in enumerate(_arguments(command), 1)}
    takes |= {name: each for each in options for name in (*each.opts, *each.secondary_opts)}
    described = {path: {name: _parameter(each) for name, each in takes.items()}}
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            described |= describe(command.get_command(context, name), f"{path} {name}")
    return described


def breaks(old, new):
    for path, takes in old.items():
        if path not in new:
            yield f"{path} is gone"
            continue
        for name, was in takes.items():
            found = _parameter_breaks(was, new[path][name]) if name in new[path] else ["is gone"]
            yield from (f"{path}: {name} {each}" for each in found)
        for name, now in new[path].items():
            if now["required"] and not takes.get(name, {}).get("required"):
                yield f"{path}: {name} is now required"


def _arguments(command):
    return [each for each in command.params if isinstance(each, click.Argument)]


def _parameter(parameter):
    described = {
        "required": parameter.required,
        "values": 0 if getattr(parameter, "is_flag", False) else parameter.nargs,
        "repeats": parameter.multiple,
    }
    default = parameter.default
    if type(default) in _SIMPLE and default and parameter.opts[0] not in _MACHINE_SPECIFIC:
        described["default"] = default
    if isinstance(kind := parameter.type, click.Choice):
        described["choices"] = list(kind.choices)
    if isinstance(kind, click.IntRange | click.FloatRange):
        described |= {"min": kind.min, "max": kind.max}
    return {name: each for name, each in described.items() if each is not None}


def _parameter_breaks(was, now):
    if now["values"] != was["values"] and (was["values"], now["values"]) != (1, -1):
        yield "takes another number of values"
    if was["repeats"] and not now["repeats"]:
        yield "can no longer be repeated"
    if "default" in was and was["default"] != now.get("default"):
        yield f"no longer defaults to {was['default']}"
    if "choices" in was and "choices" in now:
        yield from (f"refuses {each}" for each in was["choices"] if each not in now["choices"])
    if "min" in was and now.get("min", was["min"]) > was["min"]:
        yield f"refuses {was['min']}"
    if "max" in was and now.get("max", was["max"]) < was["max"]:
        yield f"refuses {was['max']}"
