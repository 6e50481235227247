"""Keeps the dice set's corrections in step with the dice that players have fixed or confirmed."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath

from calibration.dice.corrections import correction_for
from calibration.dice.sets import Correction, TaughtSet
from device.game.entries import Entry
from device.game.shots import Spot
from device.rig.rig import Rig
from models.inputs import cut_example
from rules.table import Throw, event_from_json
from vision import Doubt, PhotoError, read_photo

# A cocked or half-hidden die would make a misleading example.
_DOUBTS_OF_THE_MARK = (None, Doubt.UNCLEAR, Doubt.UNKNOWN_MARK)


@dataclass(frozen=True)
class _Fix:
    throw: int
    picture: str
    spot: Spot
    face: str
    mark: str


class Learning:
    """It compares the evening with how it last stood, so undoing a fix unlearns it too."""

    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._evening = rig.game.now.number
        self._as_read: dict[int, Throw] = {}
        self._fixes = dict(self._present_fixes())

    def catch_up(self) -> None:
        with self._rig.changing:
            if self._evening != self._rig.game.now.number:
                self._evening, self._as_read, self._fixes = self._rig.game.now.number, {}, {}
            fixes = dict(self._present_fixes())
            self._rig.amend(lambda dice: self._amended(dice, fixes))
            self._fixes = fixes

    def _amended(self, dice: TaughtSet, fixes: dict[str, _Fix]) -> TaughtSet:
        for key in sorted(fixes.keys() | self._fixes.keys()):
            if (fix := fixes.get(key)) != self._fixes.get(key):
                dice = dice.without(key)
                if fix and fix.throw >= self._rig.since and (new := self._lesson(dice, key, fix)):
                    dice = dice.corrected(new)
        return dice

    def _lesson(self, dice: TaughtSet, key: str, fix: _Fix) -> Correction | None:
        try:
            file = self._rig.game.pictures.find(fix.picture)
            picture = read_photo(file).pixels if file else None
        except PhotoError:
            return None
        if picture is None:
            return None
        example = cut_example(picture, fix.spot.x, fix.spot.y, max(1, fix.spot.size))
        return correction_for(dice, key, example, fix.face, fix.mark)

    def _present_fixes(self) -> Iterator[tuple[str, _Fix]]:
        for entry in self._rig.game.now.entries(master=True):
            if entry.source in ("camera", "photo") and entry.picture and entry.picture.url:
                yield from self._fixes_in(entry, PurePath(entry.picture.url))

    def _fixes_in(self, entry: Entry, picture: PurePath) -> Iterator[tuple[str, _Fix]]:
        if entry.id not in self._as_read:
            event = event_from_json(json.loads(self._rig.game.journal.body_of(entry.id)))
            assert isinstance(event, Throw)
            self._as_read[entry.id] = event
        pairs = zip(self._as_read[entry.id].dice, entry.dice, strict=False)
        for index, (read, now) in enumerate(pairs):
            changed = (read.face, read.mark, read.status) != (now.face, now.mark, now.status)
            if (
                changed
                and now.status == "sure"
                and now.spot
                and now.spot.doubt_code in _DOUBTS_OF_THE_MARK
            ):
                yield (
                    f"{picture.stem}.{index}",
                    _Fix(entry.id, picture.name, now.spot, now.face, now.mark),
                )
