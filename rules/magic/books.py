"""What one spellbook holds, and the checks on it."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Annotated, Any, TypeVar, cast

from rules.effects import Change
from rules.formulas import check_formula, check_text
from rules.limits import Name, RuleError, Text, Within, blaming
from rules.magic.spells import Form, Prose, Spell, SpellRow
from rules.magic.values import PIP_NAMES

VERSION = 3
# In UTF-8, which JSON's escapes can treble, and a request may have 3 MB.
MOST_BYTES = 1_000_000
MOST_TERMS = 100_000
MOST_SPELLS, MOST_MISHAPS, MOST_DOOMS = 500, 36, 10
MOST_SCHOOLS, MOST_CANTRIPS = 50, 20

T = TypeVar("T")
Check = Callable[[str, Collection[str]], None]
Mishaps = Annotated[tuple[Change, ...], Within(0, MOST_MISHAPS)]
Dooms = Annotated[tuple[Change, ...], Within(0, MOST_DOOMS)]
CantripText = Annotated[str, Within(1, 1000)]

_TEXTS = ("range", "target", "duration", "mishap", "text", "condition")
_FACES = ("dice", "skulls", "shields", "specials")
_THROWN = (*_FACES, *PIP_NAMES)
_KINDS_OF_FIELD = {
    "extra_dice": ("attack",),
    "amount": ("damage", "heal"),
    "against": ("challenge",),
}


@dataclass(frozen=True)
class Perils:
    """A book's backlash: one `mishap` text or a table of `mishaps`, and its `dooms` in order."""

    mishap: Text = ""
    mishaps: Mishaps = ()
    dooms: Dooms = ()

    def over(self, other: "Perils") -> "Perils":
        """With the mishaps or dooms of `other` where it has none."""
        mishaps = self if self.mishap or self.mishaps else other
        return replace(mishaps, dooms=self.dooms or other.dooms)


@dataclass(frozen=True)
class School:
    """A kind of wizard. Its `spells` are names in the spellbook. Its `cantrips` need no dice.

    Players know nothing of a `secret` one, unless a hero belongs to it.
    """

    name: Name
    spells: Annotated[tuple[Name, ...], Within(0, MOST_SPELLS)] = ()
    cantrips: Annotated[tuple[CantripText, ...], Within(0, MOST_CANTRIPS)] = ()
    perk: Prose = ""
    drawback: Prose = ""
    mishaps: Mishaps = ()
    dooms: Dooms = ()
    secret: bool = False

    @property
    def perils(self) -> Perils:
        return Perils(mishaps=self.mishaps, dooms=self.dooms)


@dataclass(frozen=True)
class Book:
    spells: Annotated[tuple[Spell, ...], Within(0, MOST_SPELLS)] = ()
    perils: Perils = Perils()
    schools: Annotated[tuple[School, ...], Within(0, MOST_SCHOOLS)] = ()


def terms_in(text: str) -> int:
    """Its numbers and opening brackets, which are what takes time to read."""
    return len(re.findall(r"(?i)[0-9]+|[\[({]|(?<![\[{])(?:dice|sum)", text))


def check_most(what: str, found: int, most: int) -> None:
    if found > most:
        raise RuleError(f"it has {found:,} {what}, and the most is {most:,}.")


def with_texts(record: T, rewrite: Callable[[str], str]) -> T:
    """A spell, a school or a book's perils, with every text that can hold a number rewritten."""

    def rewritten(value: Any, name: str = "") -> Any:
        if isinstance(value, tuple):
            return tuple(map(rewritten, value))
        if isinstance(value, Spell | Form | Change | Perils | School):
            return replace(value, **{key: rewritten(v, key) for key, v in vars(value).items()})
        return rewrite(value) if name in _TEXTS else value

    return cast(T, rewritten(record))


def check_book(book: Book) -> None:
    check_perils(book.perils)
    for school in book.schools:
        with blaming(f"School {school.name!r}"):
            check_perils(school.perils)
    for spell in book.spells:
        with blaming(f"Spell {spell.name!r}"):
            check_spell(spell)


@lru_cache(maxsize=2 * MOST_SPELLS)
def check_spell(spell: Spell, version: int = VERSION) -> None:
    """The texts of a spell that is marked with a doubt may hold any bracket."""
    texts = _any_text if spell.doubt else check_text
    thrown = _FACES if version == 1 else _THROWN
    for name in ("range", "target", "duration"):
        _check_field(texts, spell, name, ("dice",) if version == 1 else thrown)
    _check_field(check_formula, spell, "max_targets", ("dice",))
    _check_field(texts, spell, "mishap", thrown)
    _check_rows("risks", spell.risks, thrown, texts, opposed=False)
    with blaming("hero", "."):
        _check_form(spell.hero, thrown, texts)
    if spell.classic:
        with blaming("classic", "."):
            _check_form(spell.classic, (*_FACES, "sum") if version == 1 else _THROWN, texts)


def check_perils(perils: Perils, version: int = VERSION) -> None:
    known, texts = (_FACES, check_text) if version == 1 else (_THROWN, _any_text)
    if perils.mishap and perils.mishaps:
        raise RuleError("mishap and mishaps are both given; expected one text, or the table.")
    _check_field(texts, perils, "mishap", known)
    for name, changes in (("mishaps", perils.mishaps), ("dooms", perils.dooms)):
        for change in changes:
            with blaming(name):
                texts(change.text, known)
                _check_change(change, known, texts)


def _check_form(form: Form, known: tuple[str, ...], texts: Check) -> None:
    for name, kinds in _KINDS_OF_FIELD.items():
        if getattr(form, name) and form.kind not in kinds:
            expected = " or ".join(f'"{kind}"' for kind in kinds)
            raise RuleError(f"{name} has no use here; expected it only with kind = {expected}.")
        if form.kind in kinds and form.kind != "attack" and not getattr(form, name):
            raise RuleError(f'{name} is missing; kind = "{form.kind}" expects it.')
    if form.kind == "effect" and not (form.text or form.rows or form.effects):
        raise RuleError("text is missing; an effect expects a text, rows or effects.")
    if not form.save and (form.save_need or form.saved_damage != "none"):
        raise RuleError("save is missing; expected the stat that the target saves with.")
    _check_field(texts, form, "text", known)
    _check_field(partial(check_formula, dice=True), form, "amount", known)
    _check_field(check_formula, form, "extra_dice", ("dice",))
    _check_field(check_formula, form, "save_need", ("dice",))
    _check_rows("rows", form.rows, known, texts, form.kind in ("attack", "challenge"))
    for number, change in enumerate(form.effects, 1):
        with blaming(f"effects[{number}]", "."):
            _check_change(change, known, texts)


def _check_rows(
    name: str, rows: Sequence[SpellRow], known: tuple[str, ...], texts: Check, opposed: bool
) -> None:
    seen = set()
    for number, row in enumerate(rows, 1):
        with blaming(f"{name}[{number}]", "."):
            row_knows = (*known, "margin") if opposed and row.when == "margin" else known
            if row.when not in row_knows:
                raise RuleError(f"when should be one of {', '.join(known)}, not {row.when!r}.")
            if row.when == "margin" and row.on not in (None, "targets"):
                raise RuleError('on should be "targets", since each of them has its own margin.')
            if (row.when, row.at_least) in seen:
                raise RuleError("at_least repeats an earlier row; expected another number.")
            seen.add((row.when, row.at_least))
            _check_change(row, row_knows, texts)


def _check_change(change: Change, known: tuple[str, ...], texts: Check) -> None:
    for name in ("text", "condition"):
        _check_field(texts, change, name, known)
    change.check(known)


def is_sound_text(text: str) -> bool:
    try:
        check_text(text, _THROWN)
    except RuleError:
        return False
    return True


def _any_text(text: str, known: Collection[str]) -> None:
    pass


def _check_field(check: Check, owner: object, name: str, known: Collection[str]) -> None:
    if value := getattr(owner, name):
        with blaming(name):
            check(value, known)
