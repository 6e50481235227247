"""Spells as people write or paste them, made ready to save."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from textwrap import wrap

from rules.effects import Change
from rules.limits import RuleError
from rules.magic import books
from rules.magic.adapting import adapted, as_condition, proposed
from rules.magic.books import Perils
from rules.magic.list_lines import LONGEST_NAME
from rules.magic.lists import SpellEntry, SpellList, read_list
from rules.magic.prose import with_formulas
from rules.magic.spells import LONGEST_TEXT, Form, Spell
from rules.magic.toml_reader import read_toml

# A list within these fits an empty book, with all that saving adds to it.
MOST_CHARACTERS, MOST_LINES, MOST_TERMS = 200_000, 5_000, 10_000

_TOML = re.compile(
    r"(?im)^[ \t\ufeff]*(?:\[\[?[ \t]*spell[ \t]*\]|(?:version|mishaps?|dooms|spell)[ \t]*=)"
)
_INSTANT = ("0", "instant", "instantaneous", "-", "–", "—")
_LONGEST_PART = 1000
# Room for the braces and the words that adapting adds.
_LONGEST_PASTED = LONGEST_TEXT - 200


@dataclass(frozen=True)
class Pasted:
    """`spells` are as they were written, each with its proposal. `finished` makes them ready."""

    spells: tuple[Spell, ...]
    perils: Perils
    left_out: tuple[str, ...] = ()
    from_toml: bool = False

    def finished(self, spell: Spell) -> Spell:
        return spell if self.from_toml and spell in self.spells else adapted(spell)


def read_pasted(text: str) -> Pasted:
    """A TOML spellbook, or a list in prose. Only size, or a mistake in TOML, is refused."""
    if _TOML.search(text):
        book = read_toml(text)
        return Pasted(book.spells, book.perils, from_toml=True)
    _check_count("characters", len(text), MOST_CHARACTERS)
    _check_count("lines", sum(bool(line.strip()) for line in text.splitlines()), MOST_LINES)
    _check_count("numbers and brackets", books.terms_in(text), MOST_TERMS)
    found = read_list(text)
    perils = Perils(
        mishaps=_table(found, "mishaps", books.MOST_MISHAPS),
        dooms=_table(found, "dooms", books.MOST_DOOMS),
    )
    _check_count("spells", len(found.entries), books.MOST_SPELLS)
    spells = tuple(_told_apart([each for entry in found.entries for each in _spells(entry)]))
    return Pasted(spells, perils, tuple(found.left_out))


def alternatives(proposal: Form) -> dict[str, Form]:
    """The ways in which a pasted spell may be made to work, the proposed one first."""
    if not proposal.text:
        return {"proposed": proposal}
    words = Form(text=proposal.text)
    others = {
        "text": words,
        "unsaved": replace(proposal, save="", save_need="", saved_damage="none"),
        "attack": replace(words, kind="attack"),
        "damage": replace(words, kind="damage", amount="[dice]"),
        "heal": replace(words, kind="heal", amount="[dice]"),
        "heal-sum": replace(words, kind="heal", amount="[sum]"),
    }
    ways = {proposal: "proposed"}
    for way, form in others.items():
        ways.setdefault(form, way)
    return {way: form for form, way in ways.items()}


def written(spell: Spell) -> Spell:
    """A spell from a form, with its arithmetic found and what does not go with its kind cleared."""
    form = spell.hero
    form = replace(
        form,
        extra_dice=form.extra_dice if form.kind == "attack" else "",
        amount=(form.amount or "[dice]") if form.kind in ("damage", "heal") else "",
        against=form.against if form.kind == "challenge" else "",
        save_need=form.save_need if form.save else "",
        saved_damage=form.saved_damage if form.save else "none",
        effects=tuple(_named(c, spell.name) for c in form.effects if c != Change(on=c.on)),
    )
    spell = adapted(_understood(replace(spell, hero=form, doubt=""), []))
    books.check_spell(spell)
    return spell


def _named(change: Change, spell: str) -> Change:
    """A condition that was given no name takes the spell's."""
    needs_one = change.has_terms
    return (
        replace(change, condition=change.condition or as_condition(spell)) if needs_one else change
    )


def _understood(spell: Spell, doubts: list[str]) -> Spell:
    def braced(text: str) -> str:
        text, found = with_formulas(text) if text else ("", [])
        doubts.extend(found)
        return text

    return _marked(books.with_texts(spell, braced), doubts)


def _marked(spell: Spell, doubts: list[str]) -> Spell:
    """Any bracket that a spellbook would refuse is a doubt here."""
    texts = (spell.range, spell.target, spell.duration, spell.hero.text)
    if not doubts and not all(map(books.is_sound_text, texts)):
        doubts = ["Some brackets were left as they are written."]
    return replace(spell, doubt=" ".join(list(dict.fromkeys(doubts))[:5]))


def _spells(entry: SpellEntry) -> Iterator[Spell]:
    """One, unless its text is too long for one."""
    doubts, name, text = [], entry.name, entry.text
    if not 0 < len(name) <= LONGEST_NAME:
        doubts.append("Its name is too long." if name else "No name was found for it.")
        text = f"{name} {text}".strip()
        name = _first_words(text or "Nameless spell")
    stats = {label: words for label, words in entry.stats.items() if len(words) < _LONGEST_PART / 4}
    text = " ".join([*(entry.stats[label] for label in entry.stats if label not in stats), text])
    if not (text := text.strip()):
        doubts.append("No text was found for it.")
    duration = stats.get("duration", "")
    duration = "instant" if duration.casefold() in _INSTANT else duration
    spell = Spell(name, stats.get("range", ""), stats.get("target", ""), Form(text=text or name))
    spell = _understood(replace(spell, duration=duration), doubts)
    if len(spell.hero.text) <= _LONGEST_PASTED:
        yield _with_proposal(spell)
        return
    for part in wrap(spell.hero.text, _LONGEST_PASTED, replace_whitespace=False):
        doubt = "It is too long for one spell, and is kept in parts."
        yield replace(spell, hero=Form(text=part.strip() or name), doubt=doubt)


def _with_proposal(spell: Spell) -> Spell:
    with_it = replace(spell, hero=proposed(spell))
    try:
        books.check_spell(adapted(with_it))
    except RuleError:
        return replace(spell, doubt=spell.doubt or "Its numbers were not understood.")
    return with_it


def _first_words(text: str) -> str:
    words = re.sub(r"[\[\]{}]", "", text[:200]).split()
    return " ".join(words[:4])[:40].strip(" .,:;") + "…"


def _told_apart(spells: Sequence[Spell]) -> Iterator[Spell]:
    taken, given = {spell.name.casefold() for spell in spells}, set()
    numbers = {name: count(2) for name in taken}
    for spell in spells:
        if (key := spell.name.casefold()) in given:
            names = (f"{spell.name[: LONGEST_NAME - 7].strip()} ({n})" for n in numbers[key])
            name = next(each for each in names if each.casefold() not in taken)
            spell = replace(
                spell, name=name, doubt=f"Its name is used twice. {spell.doubt}".strip()
            )
            taken.add(name.casefold())
        given.add(key)
        yield spell


def _table(found: SpellList, name: str, most: int) -> tuple[Change, ...]:
    """One that a book cannot hold is left out."""
    rows = found.tables.get(name, [])
    if len(rows) <= most:
        changes = tuple(Change(text=with_formulas(row)[0]) for row in rows)
        if all(len(each.text) <= _LONGEST_PART for each in changes):
            return changes
    found.left_out += dict.fromkeys(rows)
    return ()


def _check_count(what: str, found: int, most: int) -> None:
    if found > most:
        raise RuleError(
            f"The list has {found:,} {what}, and the most is {most:,}: paste it in parts."
        )
