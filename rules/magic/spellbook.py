"""A table's spellbook: the built-in spells, its own TOML, and the spells saved since."""

from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from importlib.resources import files

from rules.limits import RuleError
from rules.magic.books import (
    MOST_CHARACTERS,
    MOST_SPELLS,
    MOST_TERMS,
    Book,
    Perils,
    check_book,
    terms_in,
)
from rules.magic.spells import Spell
from rules.magic.toml_reader import read_toml
from rules.magic.toml_writer import comments_of, write_toml


@cache
def built_in_text() -> str:
    return files("rules.magic").joinpath("spellbook.toml").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Spellbook:
    """The table's `own` text laid over the `base` that shipped when the evening began.

    Once spells have been saved one at a time, `edited` stands in for what `own` says.
    """

    own: str = ""
    base: str = field(default_factory=built_in_text, repr=False)
    edited: Book | None = field(default=None, kw_only=True, repr=False)

    def __post_init__(self) -> None:
        read_toml(self.base)
        read_toml(self.own)
        if self.edited:
            check_book(self.edited)

    @cached_property
    def own_book(self) -> Book:
        return self.edited or read_toml(self.own)

    @property
    def text(self) -> str:
        """The table's own spells as the file that people share."""
        if not self.edited:
            return self.own
        return write_toml(self.edited, comments_of(self.own, read_toml(self.own)))

    @cached_property
    def spells(self) -> tuple[Spell, ...]:
        return tuple(self._by_name.values())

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
        raise RuleError(f"The spellbook has no spell called {name!r}.")

    def is_own(self, name: str) -> bool:
        return name.casefold() in self._own_names

    def family(self, spell: Spell) -> str:
        """The name of the entry that it is listed under: its own, unless it is a variant."""
        shipped = _shipped_families().get(spell.name.casefold(), "")
        parent = self._by_name.get((spell.variant_of or shipped).casefold())
        return parent.name if parent else spell.name

    def with_edits(
        self, save: tuple[Spell, ...], remove: tuple[str, ...], perils: Perils | None
    ) -> "Spellbook":
        """A saved spell takes the place of the table's own one of that name."""
        gone = {name.casefold() for name in remove}
        kept = (each for each in self.own_book.spells if each.name.casefold() not in gone)
        spells = {each.name.casefold(): each for each in (*kept, *save)}
        return replace(self, edited=Book(tuple(spells.values()), perils or self.own_book.perils))

    def check_size(self) -> None:
        """Its file must be one that can be opened again."""
        text = self.text
        sizes = {
            "spells": (len(self.own_book.spells), MOST_SPELLS),
            "characters": (len(text), MOST_CHARACTERS),
            "numbers and brackets": (terms_in(text), MOST_TERMS),
        }
        for what, (size, most) in sizes.items():
            if size > most:
                raise RuleError(
                    f"The spellbook would have {size:,} {what}, and the most is {most:,}. "
                    "Leave some spells out, or remove some."
                )

    @cached_property
    def _by_name(self) -> dict[str, Spell]:
        both = read_toml(self.base).spells + self.own_book.spells
        return {spell.name.casefold(): spell for spell in both}

    @cached_property
    def _own_names(self) -> frozenset[str]:
        return frozenset(spell.name.casefold() for spell in self.own_book.spells)


@cache
def _shipped_families() -> dict[str, str]:
    """For a built-in variant that an older evening holds, or that a table has replaced."""
    return {spell.name.casefold(): spell.variant_of for spell in read_toml(built_in_text()).spells}
