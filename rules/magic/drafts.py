"""Spells as people write or paste them, made ready to save."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count

from rules.effects import Change
from rules.limits import RuleError
from rules.magic import books
from rules.magic.adapting import adapted, as_condition, proposed, proposed_peril
from rules.magic.books import Book, Perils, School
from rules.magic.list_lines import LONGEST_NAME, STATS
from rules.magic.lists import Entry, read_list
from rules.magic.prose import with_formulas
from rules.magic.spellbook import Spellbook
from rules.magic.spells import LONGEST_TEXT, Form, Spell
from rules.magic.toml_reader import read_toml
from rules.pastes import Line, Paste, check_count

# A list within these fits an empty book, with all that saving adds to it.
MOST_CHARACTERS, MOST_TERMS = 200_000, 10_000

_TOML = re.compile(
    r"(?im)^[ \t\ufeff]*(?:\[\[? *(?:spell|school) *\]|(?:version|mishaps?|dooms|spell)[ \t]*=)"
)
_INSTANT = ("0", "instant", "instantaneous", "-", "–", "—")
# A spell's leaves room for the words that adapting adds.
_LONGEST_SPELL, _LONGEST_ROW = LONGEST_TEXT - 200, 1000


@dataclass(frozen=True)
class Draft:
    """A spell as it was written, or a mishap, doom or other row, and the `lines` that gave it.

    Its rule is answered under `key`, with a sentence that gives one, "text" or "skip".
    """

    kind: str
    read: Spell | Change
    key: str
    lines: Sequence[Line] = ()
    school: str = ""


@dataclass(frozen=True)
class Pasted:
    """`book` is ready to save. A TOML spellbook has no `paste`."""

    book: Book
    drafts: Sequence[Draft]
    paste: Paste | None = None


def read_pasted(text: str, answers: Mapping[str, str] | None = None) -> Pasted:
    """A TOML spellbook, or a list in prose with the game master's `answers` about it."""
    answers, names, drafts = answers or {}, set[str](), list[Draft]()
    if _TOML.search(text):
        book = read_toml(text)
        gone = [each.name for each in book.spells if answers.get(each.name) == "skip"]
        kept = Spellbook(text).with_edits((), gone).own_book if gone else book
        return Pasted(kept, [Draft("spell", each, each.name) for each in book.spells])
    check_count("characters", len(text), MOST_CHARACTERS)
    check_count("numbers and brackets", books.terms_in(text), MOST_TERMS)
    paste, entries = read_list(text, answers)
    check_count("spells", sum(each.kind == "spell" for each in entries), books.MOST_SPELLS)
    for entry in entries:
        drafts += _drafts(entry, answers, names)
    wanted = [each for each in drafts if answers.get(each.key) != "skip"]
    spells = tuple(adapted(each.read) for each in wanted if isinstance(each.read, Spell))
    named = dict.fromkeys(each.school for each in wanted if each.school)
    check_count("schools", len(named), books.MOST_SCHOOLS)
    schools = tuple(_school(name, wanted) for name in named)
    return Pasted(Book(spells, _school("", wanted).perils, schools), drafts, paste)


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
    name = change.condition or as_condition(spell)
    return replace(change, condition=name) if change.has_terms else change


def _understood(spell: Spell, doubts: list[str]) -> Spell:
    """Any bracket that a spellbook would refuse is a doubt here."""

    def braced(text: str) -> str:
        text, found = with_formulas(text) if text else ("", [])
        doubts.extend(found)
        return text

    spell = books.with_texts(spell, braced)
    texts = (spell.range, spell.target, spell.duration, spell.hero.text)
    if not doubts and not all(map(books.is_sound_text, texts)):
        doubts = ["Some brackets were left as they are written."]
    return replace(spell, doubt=" ".join(list(dict.fromkeys(doubts))[:5]))


def _drafts(entry: Entry, answers: Mapping[str, str], names: set[str]) -> list[Draft]:
    """A mishap or doom that is numbered "1-2" is two."""
    first, kind = entry.lines[0], entry.kind
    rule = answers.get(key := f"{first.key}-rule", "")
    read = _spell(entry, rule, names) if kind == "spell" else _row(kind, entry.text, rule)
    what = f"characters in the {kind} of line {first.number}"
    text = read.hero.text if isinstance(read, Spell) else read.text
    check_count(what, len(text), _LONGEST_SPELL if kind == "spell" else _LONGEST_ROW)
    for line in entry.lines:
        line.use = f"the spell {read.name}" if isinstance(read, Spell) else f"a {kind}"
    rows = entry.first.rows if kind in ("mishap", "doom") else 1
    return [Draft(kind, read, key, entry.lines, entry.school)] * rows


def _spell(entry: Entry, rule: str, names: set[str]) -> Spell:
    doubts, name, text, line = [], entry.first.name, entry.text, entry.lines[0]
    if not 0 < len(name) <= LONGEST_NAME:
        doubts.append("Its name is too long." if name else "No name was found for it.")
        text = f"{name} {text}".strip()
        words = text.translate(dict.fromkeys(b"[]{}")).split() or ["Nameless"]
        name = " ".join(words[:4])[:40].strip(" .,:;") + "…"
    elif not text:
        doubts.append("No text was found for it.")
    if doubts and line.answer != "spell" and rule != "skip":
        line.question, line.choices = f"{doubts[0]} Is it a spell?", {"spell": "A spell"}
    if name.casefold() in names:
        doubts.append("Its name is used twice.")
        others = (f"{name[: LONGEST_NAME - 7].strip()} ({n})" for n in count(2))
        name = next(each for each in others if each.casefold() not in names)
    names.add(name.casefold())
    range_, target, duration = stats = [entry.first.stats.get(each, "") for each in STATS]
    check_count(f"characters in the stats of line {line.number}", len("".join(stats)), 400)
    duration = "instant" if duration.casefold() in _INSTANT else duration
    spell = Spell(name, range_, target, Form(text=text or name), duration=duration)
    spell = _understood(spell, doubts)
    ruled = replace(spell, hero=proposed(spell, _wording(spell.hero.text, rule)))
    with suppress(RuleError):
        books.check_spell(adapted(ruled))
        return ruled
    return replace(spell, doubt=spell.doubt or "Its numbers were not understood.")


def _row(kind: str, text: str, rule: str) -> Change:
    with suppress(RuleError):
        if kind in ("mishap", "doom"):
            change = proposed_peril(text := with_formulas(text)[0], _wording(text, rule))
            books.check_perils(Perils(mishaps=(change,)))
            return change
    return Change(text=text)


def _wording(text: str, rule: str) -> str:
    return "" if rule in ("text", "skip") else with_formulas(rule[:200])[0] or text


def _school(name: str, drafts: Sequence[Draft]) -> School:
    def rows(kind: str, most: int) -> tuple[Change, ...]:
        found = tuple(d.read for d in own if d.kind == kind and isinstance(d.read, Change))
        check_count(f"{kind}s", len(found), most)
        return found

    own = [each for each in drafts if each.school == name]
    spells = tuple(each.read.name for each in own if isinstance(each.read, Spell))
    perk, drawback = ("\n".join(row.text for row in rows(k, 9)) for k in ("perk", "drawback"))
    cantrips = tuple(each.text for each in rows("cantrip", books.MOST_CANTRIPS) if each.text)
    perils = rows("mishap", books.MOST_MISHAPS), rows("doom", books.MOST_DOOMS)
    return School(name, spells, cantrips, perk, drawback, *perils)
