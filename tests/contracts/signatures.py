"""Describes how a function is called, and finds what would break a caller of the old one."""

import inspect
from enum import Enum

_BY_NAME_ONLY = ("KEYWORD_ONLY", "VAR_KEYWORD")
_ANY_NUMBER = ("VAR_POSITIONAL", "VAR_KEYWORD")


def is_simple(value):
    """Whether `repr` is the same on every machine and names no module."""
    if isinstance(value, tuple):
        return all(map(is_simple, value))
    return value is None or type(value) in (bool, int, float, str, bytes)


def parameters(function, skip=0):
    return [_parameter(each) for each in inspect.signature(function).parameters.values()][skip:]


def call_breaks(old, new):
    places = {each["name"]: (place, each) for place, each in enumerate(new)}
    for old_place, was in enumerate(old):
        name = was["name"]
        place, now = places.pop(name, (None, None))
        if now is None:
            # No caller may pass a private argument that it can leave out.
            if not (name.startswith("_") and _optional(was)):
                yield f"argument {name} is gone"
        elif name.startswith("_") and _optional(now):
            continue
        elif now["kind"] != was["kind"]:
            yield f"argument {name} is now {now['kind']}"
        elif place != old_place and was["kind"] not in _BY_NAME_ONLY:
            yield f"argument {name} has moved"
        elif _optional(was) and not _optional(now):
            yield f"argument {name} is now required"
        elif was.get("default") not in (None, "...", now.get("default")):
            yield f"argument {name} no longer defaults to {was['default']}"
    yield from (
        f"new argument {name} is required"
        for name, (_, now) in places.items()
        if not _optional(now)
    )


def _parameter(parameter):
    described = {"name": parameter.name, "kind": parameter.kind.name}
    if (default := parameter.default) is not parameter.empty:
        default = default.value if isinstance(default, Enum) else default
        described["default"] = repr(default) if is_simple(default) else "..."
    return described


def _optional(parameter):
    return "default" in parameter or parameter["kind"] in _ANY_NUMBER
