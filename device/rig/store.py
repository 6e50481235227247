"""The dice sets and the tray that a table keeps in its data folder."""

import hashlib
import re
from dataclasses import replace
from itertools import count
from pathlib import Path

from calibration.dice.files import read_set, set_to_bytes
from calibration.dice.ready_sets import READY_SETS, ready_set
from calibration.dice.sets import LONGEST_NAME, TaughtSet
from calibration.stored import CalibrationError
from calibration.tray.files import read_tray, tray_to_bytes
from calibration.tray.measure import TraySetup
from device.data_folder import DataFolder, delete_file, write_file

_MOST_SETS = 30


class RigStore:
    """A ready set has a file only once it has corrections."""

    def __init__(self, folder: DataFolder) -> None:
        self._sets = folder.path / "dice"
        self._tray = folder.path / "tray.json"

    def own_sets(self) -> tuple[list[TaughtSet], dict[str, str]]:
        """The taught and imported sets, and by its name what is wrong with any other file."""
        sets, troubles = [], {}
        for path in sorted(self._sets.glob("*.json")):
            try:
                dice = read_set(path)
            except CalibrationError as error:
                troubles[path.name] = str(error)
            else:
                if dice.name not in READY_SETS and path == self._path(dice.name):
                    sets.append(dice)
        return sets, troubles

    def names(self) -> list[str]:
        """Of the sets that have a file."""
        ready = [name for name in READY_SETS if self._has(name)]
        return [*ready, *(dice.name for dice in self.own_sets()[0])]

    def _has(self, name: str) -> bool:
        return self._path(name).exists()

    def get(self, name: str) -> TaughtSet:
        if self._has(name):
            return read_set(self._path(name))
        if ready := ready_set(name):
            return ready
        raise CalibrationError(f"There is no dice set '{name[:LONGEST_NAME]}'. Choose another.")

    def add(self, dice: TaughtSet, newer: bool = True) -> TaughtSet:
        """Never over another set: a name that is taken gets a number.

        A set that is here already is not added again, but has the corrections of both. Where
        they disagree or are too many, those of `dice` hold if it is the `newer`.
        """
        for number in count(1):
            name = dice.name if number == 1 else f"{dice.name[: LONGEST_NAME - 3].strip()} {number}"
            if name not in READY_SETS and not self._has(name):
                break
            try:
                there = self.get(name)
            except CalibrationError:
                continue  # A damaged file keeps its name until it is deleted.
            if same_lesson(there, dice):
                old, new = (there, dice) if newer else (replace(dice, name=name), there)
                return self.put(old.merged(new.corrections))
        if not dice.taught_marks:
            raise CalibrationError(f"The set '{dice.name}' has no examples. Teach it again.")
        if len(self.own_sets()[0]) >= _MOST_SETS:
            raise CalibrationError(f"A table keeps {_MOST_SETS} dice sets. Delete one first.")
        return self.put(replace(dice, name=name))

    def put(self, dice: TaughtSet) -> TaughtSet:
        if dice.name in READY_SETS and not dice.corrections:
            self.remove(dice.name)
        else:
            write_file(self._path(dice.name), set_to_bytes(dice))
        return dice

    def remove(self, name: str) -> None:
        delete_file(self._path(name))

    def remove_damaged(self, file: str) -> None:
        if file not in self.own_sets()[1]:
            raise CalibrationError("That file is gone, or can be read after all. Reload the page.")
        delete_file(self._sets / file)

    def tray(self) -> TraySetup | None:
        return read_tray(self._tray) if self._tray.exists() else None

    def keep_tray(self, setup: TraySetup | None) -> None:
        if setup:
            write_file(self._tray, tray_to_bytes(setup))
        else:
            delete_file(self._tray)

    def _path(self, name: str) -> Path:
        """Whatever the name holds, the file's name is plain, and differs for every name."""
        digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:8]
        return (
            self._sets / f"{re.sub('[^a-z0-9]+', '-', name.lower())[:LONGEST_NAME]}-{digest}.json"
        )


def same_lesson(one: TaughtSet, other: TaughtSet) -> bool:
    def pictures(dice: TaughtSet) -> list[bytes]:
        return [example.tobytes() for mark in dice.marks for example in mark.examples]

    return one.marks == other.marks and pictures(one) == pictures(other)
