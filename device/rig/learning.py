"""Keeps the dice set's corrections in step with the dice that players have fixed or confirmed."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePath

from calibration.dice.corrections import correction_for
from calibration.dice.sets import TaughtSet
from calibration.stored import CalibrationError
from device.game import Moment
from device.game.entries import Entry
from device.game.faces import as_counted
from device.game.shots import Shot, Spot
from device.rig.kept_dice import SHOWS_ITS_MARK, kept_examples
from device.rig.rig import Rig
from rules.table import Throw, event_from_json
from vision import Doubt


@dataclass(frozen=True)
class _Fix:
    """`dice_set` read the die. `mark` is empty if the player told only the face."""

    dice_set: str | None
    picture: str
    spot: Spot
    read_as: str
    face: str
    mark: str


class Learning:
    """It compares the evening with how it last stood, so undoing a fix unlearns it too."""

    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._evening = rig.game.now.number
        self._as_read: dict[int, Throw] = {}
        self._fixes = dict(self._present_fixes(rig.game.now))

    def catch_up(self) -> None:
        with self._rig.changing:
            now = self._rig.game.now
            if self._evening != now.number:
                self._evening, self._as_read, self._fixes = now.number, {}, {}
            fixes = dict(self._present_fixes(now))
            undone = {key for key, fix in self._fixes.items() if fixes.get(key) != fix}
            if undone := undone | self._left_behind(now, fixes):
                # A copy of the set, saved under another name, has the correction too.
                for name in self._rig.store.names():
                    self._amend(name, partial(_without, undone))
            for key, fix in sorted(fixes.items()):
                if fix != self._fixes.get(key):
                    self._amend(fix.dice_set, partial(self._with_fix, key, fix))
            self._fixes = fixes

    def _left_behind(self, now: Moment, fixes: Mapping[str, _Fix]) -> set[str]:
        """Tonight's corrections that have no fix: the program was stopped just after an undo."""
        keys = {each.key for each in self._rig.dice.corrections} - fixes.keys()
        shots = (stamp.seen for stamp in list(now.stamps.values()) if keys)
        tonight = {shot.picture.partition(".")[0] for shot in shots if shot and shot.picture}
        return {key for key in keys if key.partition(".")[0] in tonight}

    def _amend(self, name: str | None, change: Callable[[TaughtSet], TaughtSet]) -> None:
        # A set that was deleted or is damaged has nothing to learn.
        with suppress(CalibrationError):
            self._rig.amend(change, name)

    def _with_fix(self, key: str, fix: _Fix, dice: TaughtSet) -> TaughtSet:
        if fix.dice_set is None and all(mark.name != fix.read_as for mark in dice.marks):
            return dice
        examples = kept_examples(self._rig.game.pictures, fix.picture, [fix.spot])
        if not examples:
            return dice
        # A fix names a face as the table's rules count it, which may not be as the set does.
        counted = replace(dice, marks=as_counted(dice.marks, self._rig.game.now.table))
        new = correction_for(counted, key, examples[0], fix.face, fix.mark)
        return dice.corrected(new) if new else dice

    def _present_fixes(self, now: Moment) -> Iterator[tuple[str, _Fix]]:
        for entry in now.view(master=True).entries():
            shot = now.stamps[entry.id].seen
            if shot and shot.picture and not shot.demo:
                yield from self._fixes_in(entry, shot, PurePath(shot.picture))

    def _fixes_in(self, entry: Entry, shot: Shot, picture: PurePath) -> Iterator[tuple[str, _Fix]]:
        if entry.id not in self._as_read:
            event = event_from_json(json.loads(self._rig.game.journal.body_of(entry.id)))
            assert isinstance(event, Throw)
            self._as_read[entry.id] = event
        pairs = zip(self._as_read[entry.id].dice, entry.dice, strict=False)
        for index, (read, now) in enumerate(pairs):
            changed = (read.face, read.mark, read.status) != (now.face, now.mark, now.status)
            if changed and now.status == "sure" and now.spot:
                if now.spot.doubt_code not in SHOWS_ITS_MARK:
                    continue
                # A tap on a strange die's face sends its guessed mark too, which nobody checked.
                guessed = now.mark == read.mark and now.spot.doubt_code is Doubt.UNKNOWN_MARK
                taught_number = bool(shot.edition) and now.mark.isdigit()
                mark = "" if guessed and not taught_number else now.mark
                fix = _Fix(shot.dice_set, picture.name, now.spot, read.mark, now.face, mark)
                yield f"{picture.stem}.{index}", fix


def _without(keys: set[str], dice: TaughtSet) -> TaughtSet:
    return replace(dice, corrections=tuple(c for c in dice.corrections if c.key not in keys))
