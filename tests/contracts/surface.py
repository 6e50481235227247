"""Describes a public Python name, and finds what would break a program that used the old one.

Annotations, defining modules and a class's own `__name__` are left out, so code is free to move.
"""

import dataclasses
import inspect
import typing
from collections.abc import Mapping
from enum import Enum
from pkgutil import resolve_name
from types import UnionType

from tests.contracts.signatures import call_breaks, parameters

_PROTOCOLS = ("__call__", "__enter__", "__exit__", "__iter__", "__len__", "__getitem__")
_NOT_OURS = ("builtins", "abc", "enum", "typing")


def describe(thing, public=None):
    """`public` gives the import path of each class that a program can name."""
    public = public or {}
    if isinstance(thing, UnionType):
        return {"union": [public[each] for each in typing.get_args(thing) if each in public]}
    if isinstance(thing, Mapping):
        return {"keys": list(thing)}
    if inspect.isclass(thing):
        return _describe_class(thing, public)
    return {"call": parameters(thing)} if callable(thing) else {}


def name_breaks(released):
    for path, old in released.items():
        try:
            thing = resolve_name(path)
        except (ImportError, AttributeError):
            yield f"{path} is gone"
        else:
            yield from (f"{path}: {each}" for each in breaks(old, thing))


def breaks(old, thing):
    if "call" in old:
        yield from call_breaks(old["call"], parameters(thing))
    for path in old.get("union", ()):
        if not issubclass(resolve_name(path), thing):
            yield f"no longer includes {path}"
    yield from (f"key {key} is gone" for key in old.get("keys", ()) if key not in thing)
    if "bases" in old:
        yield from _class_breaks(old, thing) if inspect.isclass(thing) else ["is no class"]


def _describe_class(cls, public):
    ours = [each for each in cls.__mro__ if each.__module__ not in _NOT_OURS]
    names = {name for each in ours for name in (*vars(each), *inspect.get_annotations(each))}
    names = sorted(name for name in names if not name.startswith("_") or name in _PROTOCOLS)
    methods = {name: method for name in names if (method := _method(cls, name))}
    described = {
        "bases": [
            public.get(each, f"builtins:{each.__name__}")
            for each in cls.__mro__[1:-1]
            if each in public or each.__module__ == "builtins"
        ],
        "methods": methods,
        "attributes": [name for name in names if name not in methods],
        "abstract": sorted(getattr(cls, "__abstractmethods__", ())),
    }
    if issubclass(cls, Enum):
        return described | {"members": {each.name: each.value for each in cls}}
    if issubclass(cls, Exception) and not inspect.isfunction(cls.__init__):
        return described | {"takes_message": True}
    if dataclasses.is_dataclass(cls):
        described["fields"] = _fields(cls)
    return described | {"constructor": parameters(cls)}


def _class_breaks(old, cls):
    for path in old["bases"]:
        if not issubclass(cls, resolve_name(path)):
            yield f"is no longer a {path}"
    if "constructor" in old:
        yield from call_breaks(old["constructor"], parameters(cls))
    if old.get("takes_message") and not _takes_message(cls):
        yield "can no longer be made from a message"
    for name, was in old["methods"].items():
        if not (now := _method(cls, name)):
            yield f"method {name} is gone"
        elif was["on_class"] and not now["on_class"]:
            yield f"method {name} now needs an instance"
        else:
            yield from (f"{name}: {each}" for each in call_breaks(was["call"], now["call"]))
    yield from (f"attribute {name} is gone" for name in old["attributes"] if not _has(cls, name))
    for name in set(getattr(cls, "__abstractmethods__", ())).difference(old["abstract"]):
        yield f"a subclass must now define {name}"
    for name, value in old.get("members", {}).items():
        if name not in cls.__members__ or cls[name].value != value:
            yield f"member {name} is no longer {value!r}"
    if "fields" in old:
        yield from _field_breaks(old["fields"], cls)


def _field_breaks(old, cls):
    if not dataclasses.is_dataclass(cls):
        yield "is no longer a dataclass"
        return
    # One that is missing here has become a property, or is reported as a lost attribute.
    kept = [name for name in _fields(cls) if name in old]
    if kept != [name for name in old if name in kept]:
        yield "fields are in another order"


def _fields(cls):
    return [each.name for each in dataclasses.fields(cls) if not each.name.startswith("_")]


def _takes_message(cls):
    try:
        return str(cls("words")) == "words"
    except TypeError:
        return False


def _method(cls, name):
    found = inspect.getattr_static(cls, name, None)
    if isinstance(found, classmethod | staticmethod):
        return {"on_class": True, "call": parameters(getattr(cls, name))}
    # A field's default may be a function too.
    if inspect.isfunction(found) and name not in getattr(cls, "__dataclass_fields__", ()):
        return {"on_class": False, "call": parameters(found, skip=1)}
    return None


def _has(cls, name):
    """As a property, a class attribute, a field, or something that the constructor sets."""
    if hasattr(cls, name):
        return not _method(cls, name)
    for each in cls.__mro__:
        code = getattr(each.__init__, "__code__", None)
        if name in inspect.get_annotations(each) or (code and name in code.co_names):
            return True
    return False
