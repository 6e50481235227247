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
from rules.magic.books import MOST_SPELLS, VERSION, Book, with_texts
from rules.magic.prose import in_braces
from rules.magic.spells import Form, Spell
from rules.magic.toml_reader import STRING_OR_COMMENT, field_name, plain_toml, read_toml

_HEADER = re.compile(
    rf"{STRING_OR_COMMENT}|^[ \t]*(?P<header>\[[\[ \t\"']*(?P<spell>spell[ \t\"']*(?P<part>\.)?)?)",
    re.M,
)


def write_toml(book: Book, text: str = "", former_names: Mapping[str, str] | None = None) -> str:
    """`text`, changed to hold `book`. `former_names` are as in `Spellbook`."""
    old, (top, *pieces) = read_toml(text), _pieces(plain_toml(text))
    top, comments = _before_last_comments(top)
    document = tomlkit.parse(top)
    # A book that says nothing of secrets can still be shared with an earlier release.
    needed = VERSION if any(each.secret is not None for each in book.spells) else 2
    if document.get(key := _key(document, "version"), 1) < needed:
        document[key] = needed
    _update(document, old.perils, with_texts(book.perils, _protected))
    if len(pieces) < len(old.spells):
        # They are written as one list: spell = [{…}, {…}].
        _update_list(document[_key(document, "spell")], old.spells, [*map(_kept, book.spells)])
    else:
        left = {each.name.casefold(): each for each in book.spells}
        heirs = {(former_names or {}).get(key, key): key for key in reversed(left)}
        for n, spell in enumerate(old.spells):
            heir = left.pop(heirs.get(spell.name.casefold(), ""), None)
            pieces[n] = _edited(pieces[n], spell, heir)
        pieces += map(_new, left.values())
    # The reader turns a bare no-break space into a plain one.
    written = "".join((document.as_string(), comments, *pieces)).replace("\xa0", "\\u00a0")
    return written.replace("\n", "\r\n") if "\r\n" in text else written


@lru_cache(maxsize=2)
def _pieces(text: str) -> tuple[str, ...]:
    """All that is not a spell, then each spell with the comments that follow it."""
    text += "\n" if text and not text.endswith("\n") else ""
    pieces, at, done = [""], 0, 0
    for found in (each for each in _HEADER.finditer(text) if each["header"]):
        pieces[at] += text[done : found.start()]
        pieces += [""] if found["spell"] and not found["part"] else []
        at, done = -1 if found["spell"] else 0, found.start()
    pieces[at] += text[done:]
    return tuple(pieces)


def _before_last_comments(piece: str) -> tuple[str, str]:
    """Comments below its last value are about what comes next."""
    bare = re.sub(STRING_OR_COMMENT, lambda s: (" " if s[0][0] == "#" else "s") * len(s[0]), piece)
    end = piece.index("\n", len(bare.rstrip())) + 1 if bare.strip() else 0
    return piece[:end], piece[end:]


@lru_cache(maxsize=2 * MOST_SPELLS)
def _edited(piece: str, old: Spell, new: Spell | None) -> str:
    if new and _kept(new) == old:
        return piece
    spell, comments = _before_last_comments(piece)
    if new is None:
        return comments.lstrip("\n")
    document = tomlkit.parse(spell)
    _update(document["spell"][0], old, _kept(new))
    return document.as_string().rstrip("\n") + "\n" + comments


@lru_cache(maxsize=2 * MOST_SPELLS)
def _new(spell: Spell) -> str:
    spell = _kept(spell)
    forms = {name: _values(form) for name, form in vars(spell).items() if isinstance(form, Form)}
    return "\n" + tomlkit.dumps({"spell": [_values(spell) | forms]})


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
        array = tomlkit.array().multiline(any(map(is_dataclass, value)))
        array.extend(map(_item, value))
        return array
    if not is_dataclass(value):
        return value
    table = tomlkit.inline_table()
    table.update(_values(value))
    return table


def _kept(spell: Spell) -> Spell:
    return with_texts(spell, _protected)


def _protected(text: str) -> str:
    """Version 1 showed [dice]×10 as 3×10. Braces keep it so."""
    if in_braces(text) == text:
        return text
    return each_formula(text, lambda formula: f"{{{formula}}}")
