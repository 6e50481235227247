"""Numbered dice on the page: the rolls on offer, the numbers to tap, and what a total can do."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from device.game.entries import Entry
from device.game.visibility import TableView
from device.web.play.choices import Chip
from device.web.play.tools import Tool, opens, sends
from rules.numbered import NUMBER, SHAPES, TENS, marks_of, shape_name
from rules.rolls import SavedRoll, need_words, read_notation
from rules.table import Ask, Attach, BaseSide, Roll, Sheet, UseTotal, as_json

_COMMON_SUMS = {"2d6": "2d6", "3d6": "3d6", "Advantage": "2d20kh1", "Disadvantage": "2d20kl1"}


class NumberRow(NamedTuple):
    shape: str
    name: str
    marks: tuple[str, ...]


@dataclass(frozen=True)
class NumberFixes:
    """The numbers of its `own` shape, the shapes that `also` have its number, and all `others`."""

    own: NumberRow | None
    also: list[NumberRow]
    others: list[NumberRow]


def row_of(shape: str) -> NumberRow:
    return NumberRow(shape, shape_name(shape), marks_of(shape))


def number_fixes(entry: Entry, index: int, view: TableView) -> NumberFixes:
    """A missed die is likeliest to be of a shape that its request lacks, or like the others."""
    die = entry.dice[index] if index < len(entry.dice) else None
    if die:
        shapes = [die.shape or ("d6" if entry.kind == "numbers" and die.mark.isdigit() else "")]
    else:
        shapes = [shape for p in view.queue if p.request == entry.request for shape in p.shapes]
        shapes += [each.shape or "" for each in entry.dice]
    own = next(filter(None, shapes), "")
    others = [row_of(shape) for shape in SHAPES if shape != own]
    also = [row for row in others if die and own and die.mark in row.marks]
    return NumberFixes(row_of(own) if own else None, also, others)


def roller(view: TableView, by: int | None) -> dict[str, Any]:
    """The side of a roll that this phone asks for."""
    if view.master:
        return {"name": "Game master"}
    character = view.character(by)
    return {"who": by} if character and character.sheet else {}


def roll_chips(view: TableView, by: int | None) -> list[Chip]:
    """Those of the phone's own sheet come first."""
    sheet = character.sheet if (character := view.character(by)) else None
    own = [Chip(r.name, as_json(r), _words(r)) for r in sheet.rolls] if sheet else []
    return own + [Chip(label, {"notation": sum}) for label, sum in _COMMON_SUMS.items()]


def saved_rolls(sheet: Sheet) -> list[Tool]:
    return [
        sends(
            "d20-icon",
            f"{each.name} · {_words(each)}",
            Ask(Roll(each.notation, BaseSide(sheet.id), each.need, each.at_most, each.name)),
            then="table",
        )
        for each in sheet.rolls
    ]


def notation_of(entry: Entry) -> str:
    """The roll that its dice would answer."""
    shapes = _shapes_in(entry)
    shapes["d10"] -= min(shapes["d10"], shapes[TENS])
    return "+".join(f"{n if n > 1 else ''}{shape}" for shape, n in (+shapes).items() if shape)


def total_tools(view: TableView, throw: int) -> list[Tool]:
    total = view.usable_total(throw)
    if not total or total < 0:
        return []
    harm = opens("attack", "Damage…", f"throws/{throw}/damage")
    heal = opens("heart", "Heal…", f"throws/{throw}/healing")
    return [tool for tool, heals in ((harm, False), (heal, True)) if targets(view, throw, heals)]


def targets(view: TableView, throw: int, heal: bool) -> list[Tool]:
    """The likeliest first: monsters for damage, and the wounded for healing."""
    here = (c for c in view.characters if c.present and (heal or not c.health.gone))
    ranked = sorted(here, key=lambda c: (c.monster, not c.can_heal) if heal else (not c.monster,))
    uses = ((each.name, UseTotal(throw, each.id, heal)) for each in ranked)
    return [sends("", name, use, then="table") for name, use in uses if view.allows(use)]


def for_a_waiting_roll(view: TableView, entry: Entry) -> list[Tool]:
    """For a plain throw that has the right shapes, as it may once it has been fixed."""
    waiting = (p for p in view.queue if p.shapes and (p.secret or not entry.secret))
    fits = (p for p in waiting if _shapes_in(entry) <= Counter(p.shapes))
    offers = ((p, Attach(entry.id, p.request)) for p in fits)
    return [sends("tick", f"Count it for {p.name}", e) for p, e in offers if view.allows(e)][:1]


def passed_by(view: TableView, entry: Entry) -> list[str]:
    """Says why a plain throw has left the request waiting."""
    prompt, ready = view.next_up(), view.fight and view.fight.ready_id
    if not prompt or prompt.state != "throw" or prompt.request == ready or entry.secret:
        return []
    if not (prompt.shapes or any(die.face == NUMBER for die in entry.dice)):
        return []
    wanted = prompt.wanted if prompt.shapes else "six-sided dice"
    return [f"Not counted for {prompt.name}, who is to throw {wanted}."]


def _shapes_in(entry: Entry) -> Counter[str]:
    counted = (die for die in entry.dice if die.counts)
    return Counter(die.shape or ("d6" if die.mark in marks_of("d6") else "") for die in counted)


def _words(roll: SavedRoll) -> str:
    dice = str(read_notation(roll.notation))
    return ", ".join(filter(None, (dice, need_words(roll.need, roll.at_most))))
