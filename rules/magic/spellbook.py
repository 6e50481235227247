"""A table's spellbook: the built-in spells, its own TOML, and the spells saved since."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from importlib.resources import files
from typing import Annotated

from rules.limits import RuleError, Within, blaming
from rules.magic.books import (
    MOST_SCHOOLS,
    MOST_SPELLS,
    Book,
    Perils,
    School,
    check_book,
    check_most,
)
from rules.magic.spells import Spell
from rules.magic.toml_reader import check_length, check_terms, read_toml


def no_such_school(name: str) -> RuleError:
    return RuleError(f"The spellbook has no school called {name!r}.")


def no_such_spell(name: str) -> RuleError:
    return RuleError(f"The spellbook has no spell called {name!r}.")


@cache
def built_in_text() -> str:
    return files("rules.magic").joinpath("spellbook.toml").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Spellbook:
    """The table's `own` text laid over the `base` that shipped when the evening began.

    Once spells have been saved one at a time, `edited` stands in for what `own` says, so that
    a replay writes no TOML. `former_names` then gives a renamed spell's name in `own`, casefolded.
    """

    own: str = ""
    base: str = field(default_factory=built_in_text, repr=False)
    edited: Book | None = field(default=None, kw_only=True, repr=False)
    former_names: Annotated[Mapping[str, str], Within(0, MOST_SPELLS)] = field(
        default_factory=dict, kw_only=True, repr=False
    )

    def __post_init__(self) -> None:
        read_toml(self.base)
        read_toml(self.own)
        if self.edited:
            check_book(self.edited)
        for school in self.schools:
            for name in (each for each in school.spells if not self.has(each)):
                raise RuleError(f"School {school.name!r}: {no_such_spell(name)}")

    @cached_property
    def own_book(self) -> Book:
        return self.edited or read_toml(self.own)

    @cached_property
    def text(self) -> str:
        """The table's own spells as the file that people share."""
        if not self.edited:
            return self.own
        # Loaded only now, as most evenings edit no spell.
        from rules.magic.toml_writer import write_toml

        return write_toml(self.edited, self.own, self.former_names)

    @cached_property
    def spells(self) -> tuple[Spell, ...]:
        return tuple(self._by_name.values())

    @property
    def schools(self) -> tuple[School, ...]:
        return self.own_book.schools

    def school(self, name: str) -> School | None:
        return next((s for s in self.schools if s.name.casefold() == name.casefold()), None)

    def perils_for(self, school: School | None) -> Perils:
        """A school's mishaps and dooms, or else the book's, or else the built-in ones."""
        perils = self.own_book.perils.over(self.built_in_perils)
        return school.perils.over(perils) if school else perils

    @cached_property
    def built_in_perils(self) -> Perils:
        return read_toml(self.base).perils

    @property
    def mishap(self) -> str:
        return self.own_book.perils.mishap

    @property
    def dooms(self) -> tuple[str, ...]:
        return tuple(doom.text for doom in self.own_book.perils.dooms)

    def spell(self, name: str) -> Spell:
        if spell := self._by_name.get(name.casefold()):
            return spell
        raise no_such_spell(name)

    def has(self, name: str) -> bool:
        return name.casefold() in self._by_name

    def is_public(self, name: str) -> bool:
        return self.has(name) and name.casefold() not in self.secrets

    def is_own(self, name: str) -> bool:
        return name.casefold() in self._own

    def family(self, spell: Spell) -> str:
        """The name of the entry that it is listed under: its own, unless it is a variant."""
        shipped = _shipped_families().get(spell.name.casefold(), "")
        parent = self._by_name.get((spell.variant_of or shipped).casefold())
        return parent.name if parent else spell.name

    @cached_property
    def secrets(self) -> frozenset[str]:
        """The casefolded names of the secret spells."""
        return frozenset(key for key, spell in self._own.items() if spell.secret)

    def with_text(self, text: str) -> "Spellbook":
        """A spell of which the text does not say whether it is secret stays as it was."""
        book = Spellbook(text, self.base)
        kept = (_as_secret_as(self._own.get(key), each) for key, each in book._own.items())
        changed = [each for each in kept if each != book.spell(each.name)]
        return book.with_edits(changed) if changed else book

    def with_edits(
        self,
        save: Iterable[Spell],
        remove: Collection[str] = (),
        perils: Perils | None = None,
        renamed: Mapping[str, str] | None = None,
    ) -> "Spellbook":
        """A saved spell takes the place of the table's own one that has or had its name."""
        saved = {each.name.casefold(): each for each in save}
        moved = {old.casefold(): new.casefold() for old, new in (renamed or {}).items()}
        gone = {*map(str.casefold, remove), *(old for old in moved if moved[old] not in saved)}
        kept = {moved.get(key, key): key for key in self._own if key not in gone}
        spells = {key: self._own[old] for key, old in kept.items()}
        spells |= {key: _as_secret_as(spells.get(key), each) for key, each in saved.items()}
        origins = {key: self.former_names.get(old, old) for key, old in kept.items()}
        former = {key: old for key, old in origins.items() if key != old}
        names = {each.name.casefold(): each.name for each in read_toml(self.base).spells}
        names |= {key: each.name for key, each in spells.items()}
        now = {old: names[new] for old, new in moved.items() if new in saved}

        def relisted(school: School) -> School:
            listed = (now.get(each.casefold(), each) for each in school.spells)
            return replace(
                school, spells=tuple(each for each in listed if each.casefold() in names)
            )

        schools = tuple(map(relisted, self.schools))
        edited = Book(tuple(spells.values()), perils or self.own_book.perils, schools)
        return replace(self, edited=edited, former_names=former)

    def with_schools(self, save: Iterable[School], remove: Collection[str] = ()) -> "Spellbook":
        """A saved school takes the place of the one that has its name."""
        gone = set(map(str.casefold, remove))
        kept = (each for each in self.schools if each.name.casefold() not in gone)
        schools = {each.name.casefold(): each for each in (*kept, *save)}
        return replace(self, edited=replace(self.own_book, schools=tuple(schools.values())))

    def check_size(self) -> None:
        """Its file must be one that can be opened again."""
        with blaming("The spellbook would be too big, so leave some spells out or remove some"):
            check_most("spells", len(self._own), MOST_SPELLS)
            check_most("schools", len(self.schools), MOST_SCHOOLS)
            check_length(self.text)
            check_terms(self.text)

    @cached_property
    def _by_name(self) -> dict[str, Spell]:
        return {each.name.casefold(): each for each in read_toml(self.base).spells} | self._own

    @cached_property
    def _own(self) -> dict[str, Spell]:
        return {each.name.casefold(): each for each in self.own_book.spells}


def _as_secret_as(old: Spell | None, new: Spell) -> Spell:
    return replace(new, secret=old.secret) if old and new.secret is None else new


@cache
def _shipped_families() -> dict[str, str]:
    """For a built-in variant that an older evening holds, or that a table has replaced."""
    return {spell.name.casefold(): spell.variant_of for spell in read_toml(built_in_text()).spells}
