"""Writing a spellbook as TOML, which reads back to the same results."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import fields
from functools import lru_cache
from typing import Any

from rules.magic.books import VERSION, Book, Perils, perils_with_texts, with_texts
from rules.magic.formulas import each_formula
from rules.magic.prose import in_braces
from rules.magic.spells import Change, Form, Spell

_FIRST = ("when", "at_least")


def write_toml(book: Book, comments: Mapping[str, str] | None = None) -> str:
    """`comments` go after the spell that has that name in lower case, or under "" at the top."""
    notes = comments or {}
    parts = [f"{notes.get('', '')}version = {VERSION}\n{_perils(book.perils)}"]
    parts += [_spell(spell) + notes.get(spell.name.casefold(), "") for spell in book.spells]
    return "\n".join(parts)


def comments_of(text: str, book: Book) -> dict[str, str]:
    """The whole-line comments of the TOML that `book` was read from, for `write_toml`."""
    top, *pieces = re.split(r"(?im)^[ \t]*\[\[[ \t]*spell[ \t]*\]\]", text.removeprefix("\ufeff"))
    names = [spell.name.casefold() for spell in book.spells]
    placed = zip(("", *names), (top, *pieces), strict=True)
    return {
        name: "".join(f"{line}\n" for line in re.findall(r"(?m)^[ \t]*(#[^\r\n]*)", piece))
        for name, piece in (placed if len(pieces) == len(names) else [("", text)])
    }


@lru_cache(maxsize=1024)
def _spell(spell: Spell) -> str:
    spell = with_texts(spell, _protected)
    forms = {"hero": spell.hero, "classic": spell.classic}
    tables = (f"[spell.{name}]\n{_lines(form)}" for name, form in forms.items() if form)
    return f"[[spell]]\n{_lines(spell)}{''.join(tables)}"


def _perils(perils: Perils) -> str:
    return _lines(perils_with_texts(perils, _protected))


def _protected(text: str) -> str:
    """Version 1 showed [dice]×10 as 3×10. Braces keep it so."""
    if in_braces(text) == text:
        return text
    return each_formula(text, lambda formula: f"{{{formula}}}")


def _lines(record: Spell | Form | Perils) -> str:
    return "".join(f"{pair}\n" for pair in _pairs(record))


def _pairs(record: Spell | Form | Perils | Change) -> Iterator[str]:
    for each in sorted(fields(record), key=lambda each: each.name not in _FIRST):
        value = getattr(record, each.name)
        if value != each.default and not isinstance(value, Form):
            yield f"{each.name} = {_value(value)}"


def _value(value: Any) -> str:
    if isinstance(value, Change):
        only_text = value == Change(text=value.text)
        return _value(value.text) if only_text else f"{{ {', '.join(_pairs(value))} }}"
    if isinstance(value, tuple) and isinstance(value[0], Change):
        return "[\n" + "".join(f"    {_value(each)},\n" for each in value) + "]"
    # JSON's strings, numbers and lists are TOML's, but for DEL. The reader turns a bare
    # no-break space into a plain one.
    written = json.dumps(value, ensure_ascii=False)
    return written.replace("\x7f", "\\u007f").replace("\xa0", "\\u00a0")
