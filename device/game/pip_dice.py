"""Pip dice at a table whose own dice have symbols."""

from collections.abc import Callable
from dataclasses import replace

from device.game.faces import die_seen
from models import DiceSet
from vision import Die, Doubt, Reading


def as_pip_dice(reading: Reading, own: DiceSet, read_any: Callable[[], Reading]) -> Reading | None:
    """The same dice by their pips, if the table's `own` set knew none of them and all have pips.

    `read_any` reads the picture again with every built-in mark.
    """
    strange = [die for die in reading.dice if not die.shape]
    if any(die.sure for die in strange):
        return None
    if not any(die.doubt is Doubt.UNKNOWN_MARK for die in strange):
        return None
    # A drawing that was never taught can pass for pips, so one die alone is asked about.
    if len(strange) < 2 and any(mark.examples for mark in own.marks):
        return None
    again, dice, clear = read_any().dice, [], False
    for die in reading.dice:
        if die.shape:
            dice.append(die)
            continue
        same = next((each for each in again if _apart(die, each) < die.size / 2), None)
        if same is None or not _has_pips(same):
            return None
        doubt = same.doubt if die.doubt in (Doubt.UNKNOWN_MARK, Doubt.UNCLEAR) else die.doubt
        dice.append(replace(same, doubt=doubt))
        clear |= same.sure
    return Reading(tuple(dice)) if clear else None


def doubting_pips(reading: Reading) -> Reading:
    """Pip dice that landed among symbols are asked about, and not counted as faces unseen."""
    if all(die.shape or _has_pips(die) for die in reading.dice):
        return reading
    return Reading(
        tuple(
            replace(die, doubt=die.doubt or Doubt.UNKNOWN_MARK) if _has_pips(die) else die
            for die in reading.dice
        )
    )


def _has_pips(die: Die) -> bool:
    return die_seen(die).has_pips


def _apart(one: Die, other: Die) -> float:
    return abs(complex(one.x - other.x, one.y - other.y))
