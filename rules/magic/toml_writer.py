"""Changing a spellbook's TOML, so that all else in it stays as it was written.

tomlkit takes seconds over a big book, so it is given only the spells that changed.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any

import tomlkit
from tomlkit.items import AoT

from rules.effects import Change
from rules.formulas import each_formula
from rules.magic.books import MOST_SPELLS, VERSION, Book, School, T, with_texts
from rules.magic.prose import in_braces
from rules.magic.spells import Form, Spell
from rules.magic.toml_reader import STRING_OR_COMMENT, Entry, field_name, plain_toml, read_toml

_HEADER = re.compile(
    rf"{STRING_OR_COMMENT}|^[ \t]*(?P<header>\[[\[ \t\"']*"
    r"(?:(?P<kind>spell|school)[ \t\"']*(?P<part>\.)?)?)",
    re.M,
)
_NEW_IN_3 = re.compile(
    r"(?i)[\[\"](?:highest|lowest|max|min)[\]\"]"
    r"|\b(?:secret|until|escape|least_dice|skips_turns|helpless) = |\[\[school"
    r"|\b(?:amount|harm|heal|rounds) = \"[^\"]*[dD][0-9%]"
)


def write_toml(book: Book, text: str = "", former_names: Mapping[str, str] | None = None) -> str:
    """`text`, changed to hold `book`. `former_names` are as in `Spellbook`."""
    old, ((_, top), *kept) = read_toml(text), _pieces(plain_toml(text))
    top, comments = _before_last_comments(top)
    document, pieces = tomlkit.parse(top), [piece for _, piece in kept]
    document.setdefault(version := _key(document, "version"), 2)
    _update(document, old.perils, with_texts(book.perils, _protected))

    def change(
        kind: str, was: Sequence[Entry], now: Sequence[Entry], names: Mapping[str, str]
    ) -> None:
        places = [n for n, (each, _) in enumerate(kept) if each == kind]
        if (key := _key(document, kind)) in document:
            # They are written as one list: spell = [{…}, {…}].
            _update_list(document[key], was, [*map(_kept, now)])
            return
        left = {each.name.casefold(): each for each in now}
        heirs = {names.get(key, key): key for key in reversed(left)}
        for n, entry in zip(places, was, strict=True):
            heir = left.pop(heirs.get(entry.name.casefold(), ""), None)
            pieces[n] = _edited(pieces[n], kind, entry, heir)
        pieces.extend(_new(kind, each) for each in left.values())

    change("spell", old.spells, book.spells, former_names or {})
    change("school", old.schools, book.schools, {})
    rest = "".join((comments, *pieces))
    # A book that uses nothing of the latest version can still be shared with an earlier release.
    needed = VERSION if _NEW_IN_3.search(document.as_string() + rest) else 2
    if document[version] < needed:
        document[version] = needed
    # The reader turns a bare no-break space into a plain one.
    written = (document.as_string() + rest).replace("\xa0", "\\u00a0")
    return written.replace("\n", "\r\n") if "\r\n" in text else written


@lru_cache(maxsize=2)
def _pieces(text: str) -> tuple[tuple[str, str], ...]:
    """All that is no spell or school, then each of those with the comments that follow it.

    Each piece comes with its kind.
    """
    text += "\n" if text and not text.endswith("\n") else ""
    kinds, pieces, latest, at, done = [""], [""], dict[str, int](), 0, 0
    for found in (each for each in _HEADER.finditer(text) if each["header"]):
        pieces[at] += text[done : found.start()]
        if found["kind"] and not found["part"]:
            latest[found["kind"]] = len(pieces)
            kinds.append(found["kind"])
            pieces.append("")
        at, done = latest.get(found["kind"], 0), found.start()
    pieces[at] += text[done:]
    return tuple(zip(kinds, pieces, strict=True))


def _before_last_comments(piece: str) -> tuple[str, str]:
    """Comments below its last value are about what comes next."""
    bare = re.sub(STRING_OR_COMMENT, lambda s: (" " if s[0][0] == "#" else "s") * len(s[0]), piece)
    end = piece.index("\n", len(bare.rstrip())) + 1 if bare.strip() else 0
    return piece[:end], piece[end:]


@lru_cache(maxsize=2 * MOST_SPELLS)
def _edited(piece: str, kind: str, old: Spell | School, new: Spell | School | None) -> str:
    if new and _kept(new) == old:
        return piece
    entry, comments = _before_last_comments(piece)
    if new is None:
        return comments.lstrip("\n")
    document = tomlkit.parse(entry)
    _update(document[kind][0], old, _kept(new))
    return document.as_string().rstrip("\n") + "\n" + comments


@lru_cache(maxsize=2 * MOST_SPELLS)
def _new(kind: str, entry: Spell | School) -> str:
    entry = _kept(entry)
    forms = {name: _values(form) for name, form in vars(entry).items() if isinstance(form, Form)}
    return "\n" + tomlkit.dumps({kind: [_values(entry) | forms]})


def _update(table: Any, old: Any, new: Any) -> None:
    for name, value in vars(new).items():
        if value == (was := getattr(old, name)):
            continue
        key = _key(table, name)
        if value is None:
            del table[key]
        elif key in table and isinstance(value, Form):
            _update(table[key], was, value)
        elif key in table and isinstance(value, tuple):
            _update_list(table[key], was, value)
        else:
            table[key] = _item(value)


def _update_list(items: Any, old: Sequence[Any], new: Sequence[Any]) -> None:
    for kind, a, end_a, b, end_b in reversed(SequenceMatcher(None, old, new).get_opcodes()):
        paired = min(end_a - a, end_b - b)
        for n in reversed(range(a + paired, end_a)):
            del items[n]
        for each in reversed(new[b + paired : end_b]):
            items.insert(a + paired, _values(each) if isinstance(items, AoT) else _item(each))
        for n in range(paired if kind == "replace" else 0):
            if isinstance(items[a + n], dict):
                _update(items[a + n], old[a + n], new[b + n])
            else:
                items[a + n] = _item(new[b + n])


def _key(table: Any, name: str) -> str:
    """As it is spelt there."""
    return next((key for key in table if field_name(key) == name), name)


def _values(record: Any) -> dict[str, Any]:
    """Those that are not the default. A row begins with when it applies."""
    ordered = sorted(fields(record), key=lambda each: each.name not in ("when", "at_least"))
    return {f.name: _item(v) for f in ordered if (v := getattr(record, f.name)) != f.default}


def _item(value: Any) -> Any:
    if isinstance(value, Change) and value == Change(text=value.text):
        return value.text
    if isinstance(value, tuple):
        array = tomlkit.array().multiline(any(is_dataclass(v) or len(v) > 60 for v in value))
        array.extend(map(_item, value))
        return array
    if not is_dataclass(value):
        return value
    table = tomlkit.inline_table()
    table.update(_values(value))
    return table


def _kept(entry: T) -> T:
    return with_texts(entry, _protected)


def _protected(text: str) -> str:
    """Version 1 showed [dice]×10 as 3×10. Braces keep it so."""
    if in_braces(text) == text:
        return text
    return each_formula(text, lambda formula: f"{{{formula}}}")
