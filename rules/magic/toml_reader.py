"""Reading a spellbook from TOML. docs/reference.md describes the versions."""

import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, TypeVar

from rules.codec import from_json
from rules.limits import RuleError, Text, Within, blaming
from rules.magic import books
from rules.magic.books import MOST_BYTES, VERSION, Book, Perils, School, check_most
from rules.magic.prose import in_braces
from rules.magic.spells import Spell

Entry = TypeVar("Entry", Spell, School)

_FORMULA_FIELDS = frozenset(
    ("extra_dice", "amount", "max_targets", "save_need", "harm", "heal", "rounds", "bonus")
)
_VERSION_1_KEYS = frozenset(
    {"version", "mishap", "dooms", "spell", "name", "range", "target", "duration", "max_targets"}
    | {"hero", "classic", "kind", "text", "extra_dice", "amount", "against", "needs_hit", "rows"}
    | {"when", "at_least", "condition"}
)
_PERILS = ("mishap", "mishaps", "dooms")
_LISTS_OF_CHANGES = ("mishaps", "dooms", "effects")
STRING_OR_COMMENT = (
    r'''(?s:"""(?:[^\\]|\\.)*?(?:"{3,5}|\\?\Z)|\'\'\'.*?(?:'{3,5}|\Z)'''
    r"""|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|\#[^\n]*)"""
)
_OUTSIZE = re.compile(r"(?:\.[ \t]*+[\w-]++[ \t]*+){8}|(?<![\w-])[\w-]{100}")


@dataclass(frozen=True)
class _Top:
    version: int = 1
    mishap: Text = ""
    mishaps: tuple[Any, ...] = ()
    dooms: tuple[Any, ...] = ()
    spell: Annotated[tuple[Any, ...], Within(0, books.MOST_SPELLS)] = ()
    school: Annotated[tuple[Any, ...], Within(0, books.MOST_SCHOOLS)] = ()


def check_length(text: str) -> None:
    check_most("bytes", len(text.encode(errors="replace")), MOST_BYTES)


def check_terms(text: str) -> None:
    check_most("numbers and brackets", books.terms_in(text), books.MOST_TERMS)


def plain_toml(text: str) -> str:
    """Without what an editor, or copying from the manual or a chat, adds to it."""
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")).replace("\xa0", " ")
    text = re.sub(r"\A(\s*)```\w*|```\s*\Z", lambda fence: fence[1] or "", text)
    # To TOML, [[Spell]] and [spell.hero] would be unrelated tables.
    header = r"(?im)^[ \t]*\[\[?[ \t]*(?:spell|school)\b[\w. \t]*\]"
    return re.sub(header, lambda m: m[0].lower(), text)


def field_name(key: str) -> str:
    return key.lower().replace("-", "_")


@lru_cache(maxsize=8)
def read_toml(text: str) -> Book:
    """With no version given, a book is of version 1 if it can be, and so reads as it always did."""
    with blaming("Spellbook"):
        data = _parse(text)
        version = data.get("version")
        if version not in (None, 1, 2, VERSION):
            raise RuleError(f"version should be 1 to {VERSION}, not {version!r:.20}.")
        for kind in (each for each in ("spell", "school") if isinstance(data.get(each), dict)):
            raise RuleError(f"each {kind} should start with [[{kind}]], in double brackets.")

    def latest() -> Book:
        with blaming("Spellbook"):
            check_terms(text)
        return _book(data, VERSION)

    if version in (2, VERSION):
        return latest()
    try:
        return _book(data, 1)
    except RuleError as error:
        if version is None:
            return latest()
        hint = ""
        with suppress(RuleError):
            latest()
            hint = f" It reads with version = {VERSION} at the top."
        raise RuleError(f"{error}{hint}") from None


def _book(data: dict[str, Any], version: int) -> Book:
    with blaming("Spellbook"):
        top: _Top = from_json(_Top, data)
        perils: Perils = from_json(Perils, {k: v for k, v in data.items() if k in _PERILS})
        if version > 1:
            perils = books.with_texts(perils, in_braces)
        books.check_perils(perils, version)
    spells = _entries("spell", top.spell, lambda entry: _spell(entry, version))
    schools = _entries("school", top.school, read_school)
    for key in _new_keys(data) if version == 1 else ():
        raise RuleError(f"Spellbook: version 1 has no {key}.")
    return Book(spells, perils, schools)


def _entries(kind: str, data: tuple[Any, ...], read: Callable[[Any], Entry]) -> tuple[Entry, ...]:
    entries: dict[str, Entry] = {}
    for number, each in enumerate(data, 1):
        title = each.get("name") if isinstance(each, dict) else None
        with blaming(f"{kind.title()} {repr(title[:60]) if isinstance(title, str) else number}"):
            entry = read(each)
            if entries.setdefault(entry.name.casefold(), entry) is not entry:
                raise RuleError(f"name is used twice; expected each {kind} to have its own.")
    return tuple(entries.values())


def read_school(entry: Any) -> School:
    school: School = books.with_texts(from_json(School, entry), in_braces)
    books.check_perils(school.perils)
    return school


def _spell(entry: Any, version: int) -> Spell:
    spell: Spell = from_json(Spell, entry)
    if version == 1 and any(form and form.kind == "heal" for form in (spell.hero, spell.classic)):
        raise RuleError('version 1 has no kind = "heal".')
    if version > 1:
        spell = books.with_texts(spell, in_braces)
    books.check_spell(spell, version)
    return spell


def _new_keys(data: Any) -> Iterator[str]:
    if isinstance(data, dict):
        yield from (key for key in data if key not in _VERSION_1_KEYS and key != "type")
    if isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from _new_keys(each)


def _parse(text: str) -> dict[str, Any]:
    check_length(text)
    text = plain_toml(text)
    _check_sizes(text)
    try:
        data: dict[str, Any] = _tidy(tomllib.loads(text))
    except RecursionError:
        raise RuleError("its lists are nested too deeply.") from None
    except RuleError:
        raise
    except ValueError as error:
        raise RuleError(_syntax_mistake(text, str(error))) from None
    return data


def _check_sizes(text: str) -> None:
    """tomllib's memory grows with the square of a dotted key's length."""
    bare = re.sub(STRING_OR_COMMENT, lambda found: "s " + "\n" * found[0].count("\n"), text)
    if found := _OUTSIZE.search(bare):
        line = bare.count("\n", 0, found.start()) + 1
        raise RuleError(f"line {line} has a key or a number that is far too long.")


def _syntax_mistake(text: str, message: str) -> str:
    place = re.search(r"at line (\d+)", message)
    lines = text.split("\n")[: int(place[1]) if place else None]
    pieces = re.split(r"(?i)\[\[[ \t]*(spell|school)[ \t]*\]\]", "\n".join(lines))
    kind, last = ["spell", *pieces][-2:]
    name = re.search(r"""(?im)^[ \t]*name[ \t]*=[ \t]*["']([^"'\n]{1,60})["']""", last)
    where = f" in {kind} {name[1]!r}" if name else ""
    line = f": {lines[-1].strip()[:80]!r}" if place else ""
    hint = ' Use straight quotes ("), not curly ones.' if set("“”") & set(lines[-1]) else ""
    return f"not valid TOML{where}. {message[:200]}{line}.{hint}"


def _tidy(data: Any, key: str = "") -> Any:
    """Forgive the letter case of keys, a bare number for a formula and a bare text for a row."""
    if isinstance(data, list):
        rows = key in _LISTS_OF_CHANGES
        return [{"text": each} if rows and isinstance(each, str) else _tidy(each) for each in data]
    if not isinstance(data, dict):
        return str(data) if key in _FORMULA_FIELDS and type(data) is int else data
    tidied = {}
    for written, value in data.items():
        name = field_name(written)
        if name in tidied:
            raise RuleError(f"{name:.60} is given twice, in different spellings; expected it once.")
        tidied[name] = _tidy(value, name)
    return tidied
