"""Which dice and tray the table is read with."""

import threading
from collections.abc import Callable
from dataclasses import replace

from calibration.dice.ready_sets import READY_SETS
from calibration.dice.sets import TaughtSet
from calibration.stored import CalibrationError
from calibration.tray.measure import TraySetup
from device.cameras import DemoCamera
from device.cameras.drift_monitor import DriftMonitor
from device.data_folder import DataFolder
from device.game import Game
from device.readers import Readers
from device.rig.store import RigStore
from device.watcher import Watcher


class Rig:
    """Each change is on disk before it is used."""

    def __init__(
        self, folder: DataFolder, game: Game, readers: Readers, watcher: Watcher, demo: DemoCamera
    ) -> None:
        self.store, self.game, self.watcher = RigStore(folder), game, watcher
        self._readers, self._demo = readers, demo
        self.changing = threading.RLock()
        self.dice = TaughtSet(readers.dice_set.name, readers.dice_set.marks)
        self.setup: TraySetup | None = None

    def restore(self, dice: TaughtSet | None = None, setup: TraySetup | None = None) -> None:
        """Take up what was given for this run, or else what was last chosen.

        A stored file that cannot be read is reported to the table, which plays on without it.
        """
        if dice:
            self.dice = self.store.add(dice, newer=False)
        try:
            self.dice = self.dice if dice else self.store.chosen()
        except CalibrationError as error:
            self.game.warn(f"Reading with the {self.dice.name} dice set, because {error}")
        try:
            self.setup = setup or self.store.tray()
        except CalibrationError as error:
            self.game.warn(f"Reading with no tray, because {error}")
        self._use()

    def choose(self, name: str) -> None:
        with self.changing:
            dice = self.store.get(name)
            self.store.choose(name)
            self.dice = dice
            self._use()

    def adopt(self, dice: TaughtSet) -> None:
        with self.changing:
            self.choose(self.store.add(dice).name)

    def delete(self, name: str, even_in_use: bool = False) -> None:
        with self.changing:
            if name in READY_SETS or (name == self.dice.name and not even_in_use):
                raise CalibrationError(f"The set '{name}' is built in or in use, so it stays.")
            if name == self.dice.name:
                self.choose("auto")
            self.store.remove(name)

    def amend(self, change: Callable[[TaughtSet], TaughtSet], name: str | None = None) -> None:
        """Change the corrections of a set, or else of the one in use."""
        with self.changing:
            before = self.store.get(name) if name and name != self.dice.name else self.dice
            if (dice := change(before)) != before:
                self.store.put(dice)
                if before is self.dice:
                    self.dice = dice
                    self._readers.relearn(dice.dice_set)

    def forget(self, key: str | None) -> None:
        """Take back one correction, or with `None` all of them."""
        self.amend(lambda dice: dice.without(key) if key else replace(dice, corrections=()))

    def keep_tray(self, setup: TraySetup | None) -> None:
        with self.changing:
            self.store.keep_tray(setup)
            self.setup = setup
            self._use()

    def _use(self) -> None:
        setup = self.setup
        self._readers.use(self.dice.dice_set, setup.tray if setup else None)
        self._demo.dice_set = self._readers.dice_set
        self.watcher.start_afresh()
        self.watcher.monitor = DriftMonitor(setup) if setup else None
        self.watcher.hold_settings(setup.camera if setup else None)
        self.game.changes.announce()
