"""Dataclasses to plain JSON values and back, checked against their type hints.

Members of a union of dataclasses are told apart by a "type" key: the class name in kebab case.
"""

import re
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import MappingProxyType, NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from rules.limits import OneOf, RuleError, Within

T = TypeVar("T")
# For each hint that only leaves room, the dataclasses or the words that may fill it.
Alternatives = Mapping[Any, tuple[Any, ...]]

_NONE: Alternatives = MappingProxyType({})
_LARGEST_ID = 2**63 - 1
_SCALARS: dict[Any, str] = {int: "a whole number", str: "text", bool: "true or false"}
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")


class Tagged:
    """A dataclass that is written with its "type"."""


@cache
def tag_of(kind: type) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", kind.__name__).lower()


def as_json(value: Any) -> Any:
    """Any record of the rules as dicts, lists and scalars."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, tuple | list):
        return [as_json(each) for each in value]
    if isinstance(value, Mapping):
        return {key: as_json(each) for key, each in value.items()}
    if not is_dataclass(value):
        return value
    kind: type = type(value)
    tag: dict[str, Any] = {"type": tag_of(kind)} if isinstance(value, Tagged) else {}
    return tag | {name: as_json(getattr(value, name)) for name in _hints(kind)}


def from_json(hint: Any, data: Any, path: str = "", fill: Alternatives = _NONE) -> Any:
    """Build `hint` from `data`, or raise a `RuleError` naming the field and what it takes."""
    if hint in _SCALARS:
        return _scalar(hint, data, path)
    if hint is Any:
        return data
    origin, args = get_origin(hint), get_args(hint)
    if hint in fill and origin is Annotated:
        return _one_of(fill[hint], data, path)
    if hint in fill:
        return _any_record(fill[hint], data, path, fill)
    if origin is Annotated and isinstance(args[1], OneOf):
        return _one_of(tuple(args[1].words), data, path)
    if origin is Annotated:
        return _bounded(args[0], args[1], data, path, fill)
    if origin is Literal:
        return _one_of(args, data, path)
    if origin in (Union, UnionType):
        return _either(args, data, path, fill)
    if origin is tuple:
        if not isinstance(data, list | tuple):
            raise _wrong(path, "a list", data)
        return tuple(
            from_json(args[0], each, f"{path}[{n}]", fill) for n, each in enumerate(data, 1)
        )
    if origin is Mapping:
        return {
            from_json(args[0], key, f"a name in {path}"): from_json(args[1], each, _at(path, key))
            for key, each in _named(data, path).items()
        }
    return hint(**_fields(hint, data, path, fill))


def patched(record: T, changes: Mapping[str, Any]) -> T:
    """`record` with some fields replaced by JSON values, all checked again."""
    kind: type = type(record)
    before = as_json(record)
    for name in changes:
        if name not in before:
            raise _no_field(kind, "", name)
    changed: T = from_json(kind, before | dict(changes))
    return changed


@cache
def _hints(kind: Any) -> dict[str, Any]:
    """Fields that do not compare are not stored."""
    hints = get_type_hints(kind, include_extras=True)
    return {each.name: hints[each.name] for each in fields(kind) if each.compare}


@cache
def _required(kind: Any) -> tuple[str, ...]:
    return tuple(
        f.name for f in fields(kind) if f.compare and f.default is f.default_factory is MISSING
    )


def _fields(kind: Any, data: Any, path: str, fill: Alternatives) -> dict[str, Any]:
    hints = _hints(kind)
    values = {}
    for name, value in _named(data, path).items():
        if name in hints:
            values[name] = from_json(hints[name], value, _at(path, name), fill)
        elif (name, value) != ("type", tag_of(kind)):
            raise _no_field(kind, path, name)
    for name in _required(kind):
        if name not in values:
            raise RuleError(f"{_at(path, name)} is missing; expected {_described(hints[name])}.")
    return values


def _either(members: tuple[Any, ...], data: Any, path: str, fill: Alternatives) -> Any:
    if data is None and NoneType in members:
        return None
    members = tuple(each for each in members if each is not NoneType)
    if len(members) == 1:
        return from_json(members[0], data, path, fill)
    return _any_record(members, data, path, fill)


def _any_record(members: tuple[Any, ...], data: Any, path: str, fill: Alternatives) -> Any:
    kind, data = members[0], _named(data, path)
    if members[1:]:
        kinds = {tag_of(each): each for each in members}
        kind = kinds[_one_of(tuple(kinds), data.get("type"), _at(path, "type"))]
    return kind(**_fields(kind, data, path, fill))


def _named(data: Any, path: str) -> Mapping[str, Any]:
    if not isinstance(data, Mapping):
        raise _wrong(path, "a table of named fields", data)
    return data


def _scalar(kind: type, data: Any, path: str) -> Any:
    if type(data) is not kind:
        raise _wrong(path, _SCALARS[kind], data)
    if isinstance(data, int) and abs(data) > _LARGEST_ID:
        raise RuleError(f"{path} is too large a number.")
    if isinstance(data, str) and _UNPRINTABLE.search(data):
        raise _wrong(path, "printable text", data)
    return data


def _one_of(options: tuple[str, ...], data: Any, path: str) -> str:
    for option in options:
        if isinstance(data, str) and data.strip().casefold() == option.casefold():
            return option
    raise _wrong(path, f"one of {', '.join(options)}", data)


def _bounded(hint: Any, bounds: Within, data: Any, path: str, fill: Alternatives) -> Any:
    span = f"{bounds.low} to {bounds.high}" if bounds.low < bounds.high else str(bounds.low)
    if hint is int:
        if not bounds.low <= _scalar(int, data, path) <= bounds.high:
            raise _wrong(path, f"a whole number from {span}", data)
        return data
    if hint is str:
        text = _scalar(str, data, path).strip()
        if not bounds.low <= len(text) <= bounds.high:
            raise RuleError(f"{path} should have {span} characters, not {len(text)}.")
        return text
    if isinstance(data, list | tuple | Mapping) and not bounds.low <= len(data) <= bounds.high:
        raise RuleError(f"{path} should have {span} entries, not {len(data)}.")
    return from_json(hint, data, path, fill)


def _described(hint: Any) -> str:
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _described(args[0])
    if origin is Literal:
        return f"one of {', '.join(args)}"
    return "a list" if origin is tuple else _SCALARS.get(hint, "a table of named fields")


def _at(path: str, name: object) -> str:
    printable = repr(str(name)[:60])[1:-1]
    return f"{path}.{printable}" if path else printable


def _no_field(kind: type, path: str, name: str) -> RuleError:
    return RuleError(f"{_at(path, name)} is not a field; expected {', '.join(_hints(kind))}.")


def _wrong(path: str, expected: str, data: Any) -> RuleError:
    found = "nothing" if data is None else repr(data)[:60]
    return RuleError(f"{path or 'This'} should be {expected}, not {found}.")
