"""The dice that the camera has seen thrown with one set, for testing their fairness."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from calibration.dice.ready_sets import READY_SETS
from calibration.dice.sets import TaughtSet
from device.game import Game, history
from device.game.entries import Entry
from device.game.shots import Shot

MOST_THROWS = 20_000


@dataclass
class Tally:
    """Dice as `judge_fairness` takes them, and how many throws were left out for each reason."""

    dice: list[tuple[str, str]] = field(default_factory=list)
    other_sets: int = 0
    other_sources: int = 0


def camera_dice(game: Game, dice: TaughtSet, tonight: bool, or_auto: bool = False) -> Tally:
    """With `or_auto`, also the evenings on which `auto` read these dice and no others."""
    entries = game.now.view(master=True).entries() if tonight else history.throws(game, master=True)
    tally = Tally()
    unattributed: dict[int, list[Entry]] = defaultdict(list)
    for entry in islice(entries, MOST_THROWS):
        seen = game.journal.seen_in(entry.id) if entry.source == "camera" else None
        shot = None
        with suppress(ValueError):
            shot = Shot.model_validate_json(seen) if seen else None
        if shot is None:
            tally.other_sources += 1
        elif _read_with(shot, dice):
            tally.dice += _shown(entry)
        elif shot.dice_set is None or (or_auto and shot.dice_set == "auto"):
            unattributed[entry.evening].append(entry)
        else:
            tally.other_sets += 1
    fitting = _fitting(list(unattributed.values()), dice)
    tally.dice += [die for entry in fitting for die in _shown(entry)]
    tally.other_sets += sum(map(len, unattributed.values())) - len(fitting)
    return tally


def _read_with(shot: Shot, dice: TaughtSet) -> bool:
    return shot.dice_set == dice.name if dice.name in READY_SETS else shot.edition == dice.edition


def _shown(entry: Entry) -> list[tuple[str, str]]:
    return [
        (die.mark, die.face) if die.status == "sure" else ("", "")
        for die in entry.dice
        if die.counts
    ]


def _fitting(evenings: list[list[Entry]], dice: TaughtSet) -> list[Entry]:
    """Whole evenings are taken or left, since picking throws by their marks would be a bias."""
    own = {mark.name for mark in dice.marks}

    def marks_in(entries: list[Entry]) -> set[str]:
        return {mark for entry in entries for mark, _ in _shown(entry) if mark}

    fitting = [entry for evening in evenings if marks_in(evening) <= own for entry in evening]
    # A mark that they never show may have been taught since.
    return fitting if dice.name in READY_SETS or marks_in(fitting) == own else []
