"""Turning what a phone saves into an event that keeps what other phones saved meanwhile.

A form holds a fingerprint of each thing as it `was` when the form opened.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import replace

from rules.codec import as_json
from rules.magic.books import Book, School
from rules.magic.spellbook import Spellbook
from rules.magic.spells import Spell
from rules.sentences import listed
from rules.table import EditSpellbook, SetSpellbook

# No spell's name starts with a space.
_PERILS, _SCHOOL = " perils", " school "

Fingerprints = Mapping[str, str]


class ClashError(Exception):
    """Saving would overwrite what someone else saved."""


def fingerprints(book: Spellbook, only: str | None = None) -> Fingerprints:
    """Of the table's own book, or `only` of the spell with that name."""
    spells = {each.name.casefold(): each for each in book.own_book.spells}
    if only is not None:
        return {key: _print(each) for key, each in spells.items() if key == only.casefold()}
    parts = {**spells, _PERILS: book.own_book.perils}
    schools = {_school_key(each.name): _print(each) for each in book.schools}
    return {key: _print(each) for key, each in parts.items()} | schools


def school_prints(book: Spellbook, *names: str) -> Fingerprints:
    return {_school_key(each.name): _print(each) for each in map(book.school, names) if each}


def one_school(
    book: Spellbook, school: School, old_name: str, reveal: bool, was: Fingerprints, overwrite: bool
) -> EditSpellbook:
    names = {_school_key(name): name for name in (old_name, school.name) if name}
    mine = {_school_key(school.name): _print(school)}
    _check(names, was, school_prints(book, *names.values()), mine, overwrite)
    taught = set(map(str.casefold, school.spells if reveal else ()))
    secrets = (each for each in book.spells if each.secret)
    shown = (s for s in secrets if {s.name.casefold(), book.family(s).casefold()} & taught)
    return EditSpellbook(
        tuple(replace(each, secret=False) for each in shown),
        schools=(school,),
        removed_schools={old_name: school.name} if old_name not in ("", school.name) else {},
    )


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
    book: Spellbook, text: str, secret: bool, was: Fingerprints, overwrite: bool
) -> SetSpellbook:
    """What others changed meanwhile is written into `text`."""
    written = book.with_text(text)
    now, mine = fingerprints(book), fingerprints(written)
    changed = {key for key in (*was, *mine) if was.get(key) != mine.get(key)}
    names = {s.name.casefold(): s.name for s in (*book.own_book.spells, *written.own_book.spells)}
    names[_PERILS] = "the mishaps and dooms"
    names |= {_school_key(each.name): each.name for each in (*book.schools, *written.schools)}
    _check({key: name for key, name in names.items() if key in changed}, was, now, mine, overwrite)
    theirs = [key for key in names if key not in changed and now.get(key) != mine.get(key)]
    save = [book.spell(key) for key in theirs if book.is_own(key)]
    save += _hidden(book, written.own_book.spells) if secret else ()
    perils = book.own_book.perils if _PERILS in theirs else None
    if save or theirs:
        written = written.with_edits(save, [key for key in theirs if key not in now], perils)
        schools = [each for each in book.schools if _school_key(each.name) in theirs]
        gone = [names[key] for key in theirs if key.startswith(_SCHOOL) and key not in now]
        written = written.with_schools(schools, gone)
    return SetSpellbook(written.text)


def pasted_spells(book: Spellbook, pasted: Book, with_perils: bool, secret: bool) -> EditSpellbook:
    # What another table has revealed says nothing of this one.
    spells = {each.name: replace(each, secret=each.secret or None) for each in pasted.spells}
    spells |= {each.name: each for each in _hidden(book, spells.values()) if secret}
    perils = pasted.perils.over(book.own_book.perils) if with_perils else None
    return EditSpellbook(tuple(spells.values()), perils=perils, schools=pasted.schools)


def _hidden(book: Spellbook, spells: Iterable[Spell]) -> list[Spell]:
    """Those that are new to the book and do not say, as secrets."""
    return [replace(s, secret=True) for s in spells if s.secret is None and not book.has(s.name)]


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


def _school_key(name: str) -> str:
    return _SCHOOL + name.casefold()


def _print(record: object) -> str:
    return hashlib.sha256(json.dumps(as_json(record)).encode()).hexdigest()[:12]
