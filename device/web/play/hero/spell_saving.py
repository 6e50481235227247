"""Turning what a phone saves into an event that keeps what other phones saved meanwhile.

A form holds a fingerprint of each thing as it `was` when the form opened.
"""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.codec import as_json
from rules.magic.drafts import Pasted, alternatives
from rules.magic.spellbook import Spellbook
from rules.magic.spells import Spell
from rules.magic.toml_reader import read_toml
from rules.sentences import listed
from rules.table import EditSpellbook, HeroSheet, SetSpellbook, Table

# Keys that no spell has, since a name is neither empty nor starts with a space.
_TEXT, _PERILS = "", " perils"

Fingerprints = Mapping[str, str]


class ClashError(Exception):
    """Saving would overwrite what someone else saved."""


def fingerprints(book: Spellbook, only: str | None = None) -> Fingerprints:
    """Of the table's own book, or `only` of the spell with that name."""
    spells = {each.name.casefold(): each for each in book.own_book.spells}
    if only is not None:
        return {key: _print(each) for key, each in spells.items() if key == only.casefold()}
    parts = {**spells, _TEXT: book.text, _PERILS: book.own_book.perils}
    return {key: _print(each) for key, each in parts.items()}


def one_spell(
    book: Spellbook, spell: Spell, old_name: str, was: Fingerprints, overwrite: bool
) -> EditSpellbook:
    names = {name.casefold(): name for name in (old_name, spell.name) if name}
    now = {key: mark for name in names for key, mark in fingerprints(book, name).items()}
    mine = fingerprints(book.with_edits((spell,)), spell.name)
    _check(names, was, now, mine, overwrite)
    renamed = old_name != spell.name and book.is_own(old_name)
    return EditSpellbook((spell,), renamed={old_name: spell.name} if renamed else {})


def whole_text(
    book: Spellbook, text: str, was: Fingerprints, overwrite: bool
) -> SetSpellbook | EditSpellbook:
    written, now = read_toml(text), fingerprints(book)
    if was.get(_TEXT) == now[_TEXT]:
        return SetSpellbook(text)
    mine = fingerprints(book.with_text(text))
    changed = {key for key in (*was, *mine) if key != _TEXT and was.get(key) != mine.get(key)}
    names = {s.name.casefold(): s.name for s in (*book.own_book.spells, *written.spells)}
    names[_PERILS] = "the mishaps and dooms"
    _check({key: name for key, name in names.items() if key in changed}, was, now, mine, overwrite)
    return EditSpellbook(
        save=tuple(each for each in written.spells if each.name.casefold() in changed),
        remove=tuple(names[key] for key in now if key in changed and key not in mine),
        perils=written.perils if _PERILS in changed else None,
    )


def pasted_spells(
    table: Table, pasted: Pasted, choices: Sequence[str], with_perils: bool, secret: bool
) -> EditSpellbook:
    """Each of `choices` is a way to work, or "skip", then a colon and the spell's name.

    A paste never reveals a secret spell, and its `secret` tick takes no spell from a hero.
    """
    ways = {name: way for way, _, name in (each.partition(":") for each in choices)}
    heroes = (each for each in table.sheets if isinstance(each, HeroSheet) and not each.monster)
    book, known = table.spellbook, {name.casefold() for each in heroes for name in each.spells}
    # Their variants are secret or public with them.
    parents = {each.name.casefold() for each in pasted.spells if ways.get(each.name) != "skip"}
    spells = []
    for spell in pasted.spells:
        if (way := ways.get(spell.name, "proposed")) == "skip":
            continue
        form = alternatives(spell.hero).get(way, spell.hero)
        spell, key = pasted.finished(replace(spell, hero=form)), spell.name.casefold()
        was_secret = book.has(key) and book.spell(key).secret
        ticked = secret and key not in known and spell.variant_of.casefold() not in parents
        spells.append(replace(spell, secret=True) if was_secret or ticked else spell)
    perils = pasted.perils.over(book.own_book.perils) if with_perils else None
    return EditSpellbook(tuple(spells), perils=perils)


def _check(
    names: Mapping[str, str],
    was: Fingerprints,
    now: Fingerprints,
    mine: Fingerprints,
    overwrite: bool,
) -> None:
    clashes = [
        n for key, n in names.items() if now.get(key) not in (None, was.get(key), mine.get(key))
    ]
    if clashes and not overwrite:
        raise ClashError(f"Not saved: the spellbook now has another version of {listed(clashes)}.")


def _print(record: object) -> str:
    return hashlib.sha256(json.dumps(as_json(record)).encode()).hexdigest()[:12]
