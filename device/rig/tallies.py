"""The dice that the camera has seen thrown with one set, for testing their fairness."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise

from calibration.dice.ready_sets import READY_SETS
from calibration.dice.sets import TaughtSet
from device.game import Game, history
from device.game.entries import Entry
from device.game.shots import Shot

MOST_THROWS = 20_000
_Landed = list[tuple[str, str]]


@dataclass
class Tally:
    """Dice as `judge_fairness` takes them, and how many throws were left out for each reason.

    The `numbered` ones are as `judge_shapes` takes them. Every set reads those.
    """

    dice: _Landed = field(default_factory=list)
    numbered: _Landed = field(default_factory=list)
    other_sets: int = 0
    other_sources: int = 0


def camera_dice(game: Game, dice: TaughtSet, tonight: bool, or_auto: bool = False) -> Tally:
    """With `or_auto`, also the evenings on which `auto` read these dice and no others."""
    entries = game.now.view(master=True).entries() if tonight else history.throws(game, master=True)
    tally = Tally()
    unattributed: dict[int, list[_Landed]] = defaultdict(list)
    shots = _camera_shots(game, islice(entries, MOST_THROWS), tally)
    for this, earlier in pairwise(chain(shots, [None])):
        assert this
        entry, shot = this
        before = shot.lay_in(earlier[1]) if shot.counted and earlier else set()
        landed, numbered = _landed(entry, before)
        tally.numbered += numbered
        if numbered and not landed:
            continue
        if _read_with(shot, dice):
            tally.dice += landed
        elif shot.dice_set is None or (or_auto and shot.dice_set == "auto"):
            unattributed[entry.evening].append(landed)
        else:
            tally.other_sets += 1
    fitting = _fitting(list(unattributed.values()), dice)
    tally.dice += chain(*fitting)
    tally.other_sets += sum(map(len, unattributed.values())) - len(fitting)
    return tally


def _camera_shots(
    game: Game, entries: Iterable[Entry], tally: Tally
) -> Iterator[tuple[Entry, Shot]]:
    for entry in entries:
        seen = game.journal.seen_in(entry.id) if entry.source == "camera" else None
        try:
            yield entry, Shot.model_validate_json(seen or "")
        except ValueError:
            tally.other_sources += 1


def _read_with(shot: Shot, dice: TaughtSet) -> bool:
    return shot.dice_set == dice.name if dice.name in READY_SETS else shot.edition == dice.edition


def _landed(entry: Entry, counted_before: set[int]) -> tuple[_Landed, _Landed]:
    """A die that was thrown again did land, and leaving it out would be a bias."""
    landed, numbered = [], []
    for index, die in enumerate(entry.dice):
        if (die.counts or die.status == "replaced") and index not in counted_before:
            known = die.status == "sure" or not (die.counts or (die.spot and die.spot.doubt_code))
            if die.shape:
                numbered.append((die.shape, die.mark if known else ""))
            else:
                landed.append((die.mark, die.face) if known else ("", ""))
    return landed, numbered


def _fitting(evenings: list[list[_Landed]], dice: TaughtSet) -> list[_Landed]:
    """Whole evenings are taken or left, since picking throws by their marks would be a bias."""
    own = {mark.name for mark in dice.as_taught.marks}

    def marks_in(throws: list[_Landed]) -> set[str]:
        return {mark for throw in throws for mark, _ in throw if mark}

    fitting = [throw for evening in evenings if marks_in(evening) <= own for throw in evening]
    # A mark that they never show may have been taught since.
    return fitting if dice.name in READY_SETS or marks_in(fitting) == own else []
