"""Spellbooks: TOML text, read and checked."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.resources import files
from typing import Annotated, Any

from rules.codec import from_json
from rules.limits import RuleError, Text, Within
from rules.magic.formulas import check_formula, check_text
from rules.magic.spells import Form, Spell

VERSION = 1
MOST_CHARACTERS = 200_000
_FORMULA_FIELDS = ("extra_dice", "amount", "max_targets")
_FIELD_OF_KIND = {"attack": "extra_dice", "damage": "amount", "challenge": "against"}
_THROWN = ("dice", "skulls", "shields", "specials")


@dataclass(frozen=True)
class _Pages:
    version: int = VERSION
    mishap: Text = ""
    dooms: Annotated[tuple[Text, ...], Within(0, 10)] = ()
    spell: Annotated[tuple[Any, ...], Within(0, 500)] = ()


@cache
def built_in_text() -> str:
    return files("rules.magic").joinpath("spellbook.toml").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Spellbook:
    """The table's `own` text laid over the `base` that shipped when the evening began."""

    own: str = ""
    base: str = field(default_factory=built_in_text, repr=False)

    def __post_init__(self) -> None:
        _read(self.base)
        _read(self.own)

    @property
    def spells(self) -> tuple[Spell, ...]:
        both = _read(self.base).spell + _read(self.own).spell
        return tuple({spell.name.casefold(): spell for spell in both}.values())

    @property
    def mishap(self) -> str:
        return _read(self.own).mishap or _read(self.base).mishap

    @property
    def dooms(self) -> tuple[str, ...]:
        return _read(self.own).dooms or _read(self.base).dooms

    def spell(self, name: str) -> Spell:
        for spell in self.spells:
            if spell.name.casefold() == name.casefold():
                return spell
        raise RuleError(f"The spellbook has no spell called {name!r}.")


@lru_cache(maxsize=16)
def _read(text: str) -> _Pages:
    with _blaming("Spellbook"):
        data = _parse(text)
        if data.get("version", VERSION) != VERSION:
            raise RuleError(f"version should be {VERSION}, not {data['version']!r}.")
        if isinstance(data.get("spell"), dict):
            raise RuleError("each spell should start with [[spell]], in double brackets.")
        pages: _Pages = from_json(_Pages, data)
        for name, words in (("mishap", pages.mishap), *(("dooms", each) for each in pages.dooms)):
            with _blaming(name):
                check_text(words, _THROWN)
    spells: dict[str, Spell] = {}
    for number, entry in enumerate(pages.spell, 1):
        title = entry.get("name") if isinstance(entry, dict) else None
        with _blaming(f"Spell {title[:60]!r}" if isinstance(title, str) else f"Spell {number}"):
            spell: Spell = from_json(Spell, entry)
            _check_spell(spell)
            if spells.setdefault(spell.name.casefold(), spell) is not spell:
                raise RuleError("name is used twice; expected each spell to have its own.")
    return _Pages(VERSION, pages.mishap, pages.dooms, tuple(spells.values()))


def _parse(text: str) -> dict[str, Any]:
    if len(text) > MOST_CHARACTERS:
        raise RuleError(f"it has {len(text):,} characters, and the most is {MOST_CHARACTERS:,}.")
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")).replace("\xa0", " ")
    # Text copied from the manual or a chat brings its code fence along.
    text = re.sub(r"\A(\s*)```\w*|```\s*\Z", lambda fence: fence[1] or "", text)
    try:
        data: dict[str, Any] = _tidy(tomllib.loads(_lower_headers(text)))
    except RecursionError:
        raise RuleError("its lists are nested too deeply.") from None
    except RuleError:
        raise
    except ValueError as error:
        raise RuleError(_syntax_mistake(text, str(error))) from None
    return data


def _lower_headers(text: str) -> str:
    """To TOML, [[Spell]] and [spell.hero] would be unrelated tables."""
    return re.sub(r"(?im)^[ \t]*\[\[?[ \t]*spell\b[\w. \t]*\]", lambda m: m[0].lower(), text)


def _syntax_mistake(text: str, message: str) -> str:
    place = re.search(r"at line (\d+)", message)
    lines = text.split("\n")[: int(place[1]) if place else None]
    last_spell = re.split(r"(?i)\[\[\s*spell\s*\]\]", "\n".join(lines))[-1]
    name = re.search(r"""(?im)^\s*name\s*=\s*["']([^"'\n]{1,60})["']""", last_spell)
    where = f" in spell {name[1]!r}" if name else ""
    line = f": {lines[-1].strip()[:80]!r}" if place else ""
    hint = ' Use straight quotes ("), not curly ones.' if set("“”") & set(lines[-1]) else ""
    return f"not valid TOML{where}. {message}{line}.{hint}"


def _tidy(data: Any, key: str = "") -> Any:
    """Forgive the letter case of keys, and a bare number where a formula goes."""
    if isinstance(data, list):
        return [_tidy(each) for each in data]
    if not isinstance(data, dict):
        return str(data) if key in _FORMULA_FIELDS and type(data) is int else data
    tidied = {}
    for written, value in data.items():
        name = written.lower().replace("-", "_")
        if name in tidied:
            raise RuleError(f"{name} is given twice, in different spellings; expected it once.")
        tidied[name] = _tidy(value, name)
    return tidied


def _check_spell(spell: Spell) -> None:
    for name in ("range", "target", "duration"):
        _check_field(check_text, spell, name, ("dice",))
    _check_field(check_formula, spell, "max_targets", ("dice",))
    _check_field(check_text, spell, "mishap", _THROWN)
    with _blaming("hero", "."):
        _check_form(spell.hero, _THROWN)
    if spell.classic:
        with _blaming("classic", "."):
            _check_form(spell.classic, (*_THROWN, "sum"))


def _check_form(form: Form, known: tuple[str, ...]) -> None:
    for kind, name in _FIELD_OF_KIND.items():
        if getattr(form, name) and form.kind != kind:
            raise RuleError(f'{name} has no use here; expected it only with kind = "{kind}".')
        if form.kind == kind != "attack" and not getattr(form, name):
            raise RuleError(f'{name} is missing; kind = "{kind}" expects it.')
    if form.kind == "effect" and not (form.text or form.rows):
        raise RuleError("text is missing; an effect expects a text or rows.")
    _check_field(check_text, form, "text", known)
    _check_field(check_formula, form, "amount", known)
    _check_field(check_formula, form, "extra_dice", ("dice",))
    opposed = form.kind in ("attack", "challenge")
    for number, row in enumerate(form.rows, 1):
        with _blaming(f"rows[{number}]", "."):
            row_knows = (*known, "margin") if opposed and row.when == "margin" else known
            if row.when not in row_knows:
                raise RuleError(f"when should be one of {', '.join(known)}, not {row.when!r}.")
            if any(
                (r.when, r.at_least) == (row.when, row.at_least) for r in form.rows[: number - 1]
            ):
                raise RuleError("at_least repeats an earlier row; expected another number.")
            _check_field(check_text, row, "text", row_knows)
            _check_field(check_text, row, "condition", row_knows)


def _check_field(
    check: Callable[[str, Collection[str]], None], owner: object, name: str, known: Collection[str]
) -> None:
    if value := getattr(owner, name):
        with _blaming(name):
            check(value, known)


@contextmanager
def _blaming(place: str, joint: str = ": ") -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise RuleError(f"{place}{joint}{error}") from None
