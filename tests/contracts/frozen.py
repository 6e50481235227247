"""Frozen JSON, and whether today's JSON contains it.

Objects may gain keys. A placeholder such as "<str>" stands for any value of that type, and
{"<includes>": [...]} for a list that may grow, though not by what it "<excludes>".
"""

import json

INCLUDES, EXCLUDES = "<includes>", "<excludes>"
_TYPES = {"<bool>": (bool,), "<int>": (int,), "<number>": (int, float), "<str>": (str,)}


def load(path):
    return json.loads(path.read_text("utf-8"))


def save(path, value):
    """One entry a line, which keeps the file small and a search of it useful."""
    if isinstance(value, dict):
        ends, lines = "{}", [f"{_line(name)}: {_line(each)}" for name, each in value.items()]
    else:
        ends, lines = "[]", map(_line, value)
    path.write_text(ends[0] + "\n" + ",\n".join(lines) + "\n" + ends[1] + "\n", "utf-8")


def shape(value):
    """The same keys and lengths, with a placeholder for every value."""
    if isinstance(value, dict):
        return {name: shape(each) for name, each in value.items()}
    if isinstance(value, list):
        return [shape(each) for each in value]
    return next((name for name, types in _TYPES.items() if type(value) in types), None)


def differences(old, new, place=""):
    if isinstance(old, dict) and INCLUDES in old and isinstance(new, list):
        for wanted in old[INCLUDES]:
            if all(any(differences(wanted, each)) for each in new):
                yield f"{place} lost {wanted!r}"
        yield from (f"{place} gained {each!r}" for each in old.get(EXCLUDES, ()) if each in new)
    elif isinstance(old, dict) and isinstance(new, dict):
        for name, each in old.items():
            if name in new:
                yield from differences(each, new[name], f"{place}.{name}")
            else:
                yield f"{place}.{name} is gone"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{place}[{index}]")
    elif not _fits(old, new):
        yield f"{place} was {old!r:.200} and is {new!r:.200}"


def _fits(old, new):
    if isinstance(old, str) and old in _TYPES:
        return type(new) in _TYPES[old]
    return type(old) is type(new) and old == new


def _line(value):
    return json.dumps(value, ensure_ascii=False)
