"""Keeps the dice set's corrections in step with the dice that players have fixed or confirmed."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from pathlib import PurePath

from calibration.dice.corrections import correction_for
from calibration.dice.sets import TaughtSet
from calibration.stored import CalibrationError
from device.game import GameState
from device.game.entries import shown_dice
from device.game.faces import as_counted
from device.game.shots import Shot, Spot
from device.rig.kept_dice import SHOWS_ITS_MARK, kept_examples
from device.rig.rig import Rig
from models.numbered import numbered_side, taught_name
from rules.table import DieFix, Throw, ThrowRecord, event_from_json
from vision import Doubt


@dataclass(frozen=True)
class _Fix:
    """`dice_set` read the die. `mark` is empty if the player told only the face."""

    throw: int
    dice_set: str | None
    picture: str
    spot: Spot
    read_as: str
    face: str
    mark: str


class Learning:
    """It compares the evening with how it last stood, so undoing a fix unlearns it too."""

    def __init__(self, rig: Rig) -> None:
        self._rig, self._seen = rig, rig.game.now
        self._swept: str | None = None
        self._fixes = dict(self._fixes_of(_fixed(self._seen, None), self._seen))

    def catch_up(self) -> None:
        with self._rig.changing:
            now, seen = self._rig.game.now, self._seen
            known = self._fixes if seen.number == now.number else {}
            throws = _fixed(now, seen)
            fixes = known
            if throws:
                fixes = {key: fix for key, fix in known.items() if fix.throw not in throws}
                fixes |= self._fixes_of(throws, now)
                self._learn(known, fixes)
            if self._swept != self._rig.dice.name:
                self._unlearn(self._left_behind(now, fixes))
            self._seen, self._fixes, self._swept = now, fixes, self._rig.dice.name

    def _learn(self, known: Mapping[str, _Fix], fixes: Mapping[str, _Fix]) -> None:
        self._unlearn({key for key, fix in known.items() if fixes.get(key) != fix})
        for key, fix in sorted(fixes.items()):
            if fix != known.get(key):
                self._amend(fix.dice_set, partial(self._with_fix, key, fix))

    def _unlearn(self, keys: set[str]) -> None:
        # A copy of the set, saved under another name, has the correction too.
        for name in self._rig.store.names() if keys else ():
            self._amend(name, partial(_without, keys))

    def _left_behind(self, now: GameState, fixes: Mapping[str, _Fix]) -> set[str]:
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

    def _fixes_of(self, throws: set[int], now: GameState) -> Iterator[tuple[str, _Fix]]:
        oldest = min(throws, default=now.evening.last_id + 1)
        records = (r for r in now.evening.records(by_id=True) if isinstance(r, ThrowRecord))
        for throw in takewhile(lambda each: each.id >= oldest, records):
            shot = now.stamps[throw.id].seen
            if throw.id in throws and shot and shot.picture and not shot.demo:
                yield from self._fixes_in(throw, shot, PurePath(shot.picture))

    def _fixes_in(
        self, throw: ThrowRecord, shot: Shot, picture: PurePath
    ) -> Iterator[tuple[str, _Fix]]:
        event = event_from_json(json.loads(self._rig.game.journal.body_of(throw.id)))
        assert isinstance(event, Throw)
        pairs = zip(event.dice, shown_dice(throw.dice, shot, {}), strict=False)
        for index, (read, now) in enumerate(pairs):
            was = read.face, read.mark, read.status, read.shape or None
            changed = was != (now.face, now.mark, now.status, now.shape)
            if changed and now.status == "sure" and now.spot:
                if now.spot.doubt_code not in SHOWS_ITS_MARK:
                    continue
                # A tap on a strange die's face sends its guessed mark too, which nobody checked.
                guessed = now.mark == read.mark and now.spot.doubt_code is Doubt.UNKNOWN_MARK
                taught_number = bool(shot.edition) and now.mark.isdigit()
                mark = "" if guessed and not taught_number else now.mark
                if now.shape and not numbered_side(mark := taught_name(now.shape, now.mark)):
                    continue
                fix = _Fix(
                    throw.id, shot.dice_set, picture.name, now.spot, read.mark, now.face, mark
                )
                yield f"{picture.stem}.{index}", fix


def _fixed(now: GameState, seen: GameState | None) -> set[int]:
    """The throws that were put right since `seen`, or whose fixes were undone."""
    if seen and seen.number == now.number:
        return _throws_of(now.evening.events_since(seen.evening))
    return _throws_of(event for _, event in now.evening.events())


def _throws_of(events: Iterable[object]) -> set[int]:
    return {event.throw for event in events if isinstance(event, DieFix)}


def _without(keys: set[str], dice: TaughtSet) -> TaughtSet:
    return replace(dice, corrections=tuple(c for c in dice.corrections if c.key not in keys))
