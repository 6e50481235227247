"""Which dice and tray the table is read with."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from calibration.dice.ready_sets import READY_SETS, ready_set
from calibration.dice.sets import TaughtSet
from calibration.stored import CalibrationError
from calibration.tray.measure import TraySetup
from device.cameras import DemoCamera
from device.cameras.drift_monitor import DriftMonitor
from device.data_folder import DataFolder, StorageError
from device.game import Game
from device.game.faces import can_show
from device.game.presets import dice_set_of, preset_of, presets
from device.readers import Readers
from device.rig.store import RigStore
from device.watcher import Watcher
from rules.table import ChangeSettings, Settings, Table


class Rig:
    """It follows the campaign's dice set. Each change is on disk before it is used."""

    def __init__(
        self, folder: DataFolder, game: Game, readers: Readers, watcher: Watcher, demo: DemoCamera
    ) -> None:
        self.store, self.game, self.watcher = RigStore(folder), game, watcher
        self._readers, self._demo = readers, demo
        self.changing = threading.RLock()
        given = readers.dice_set
        self.dice = TaughtSet(given.name, given.marks + given.numbered)
        self.setup: TraySetup | None = None
        # The set that was given for this run, and the campaign's own at the time.
        self._given: tuple[TaughtSet, str] | None = None
        self._followed: tuple[str, str] | None = None
        game.listeners.append(self._follow)

    def restore(self, dice: TaughtSet | None = None, setup: TraySetup | None = None) -> None:
        """Take up what was given for this run, or else what the table had.

        A stored file that cannot be read is reported to the table, which plays on without it.
        """
        if dice:
            self._given = self.store.add(dice, newer=False), dice_set_of(self._settings)
        try:
            self.setup = setup or self.store.tray()
        except CalibrationError as error:
            self.game.warn(f"Reading with no tray, because {error}")
        self._follow(afresh=True)

    def choose(self, name: str | None) -> None:
        """`None` is the set that comes with the table's game."""
        with self.changing:
            own = name is None or self.store.get(name).name == preset_of(self._settings).dice_set
            if (chosen := "" if own else name) != self._settings.dice_set:
                self.game.play(None, lambda _: ChangeSettings({"dice_set": chosen}))
            self._given = None
            self._follow(afresh=True)

    def dice_for(self, settings: Settings) -> str:
        """The `dice_set` for another game: the campaign's, if those dice will do for it."""
        name = self._settings.dice_set
        with suppress(CalibrationError):
            return name if name and _will_do(self.store.get(name), settings) else ""
        return ""

    def adopt(self, dice: TaughtSet) -> None:
        with self.changing:
            before, name = self.store.names(), self.store.add(dice).name
            try:
                self.choose(name)
            except StorageError:
                if name not in before:
                    self.store.remove(name)
                raise

    def delete(self, name: str, even_in_use: bool = False) -> None:
        with self.changing:
            if name in READY_SETS or (name == self.dice.name and not even_in_use):
                raise CalibrationError(f"The set '{name}' is built in or in use, so it stays.")
            if name == self.dice.name:
                self.choose(None)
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

    @property
    def _settings(self) -> Settings:
        return self.game.now.table.settings

    def _wanted(self) -> tuple[str, str]:
        """The set to read with, and the one to fall back on."""
        settings = self._settings
        name, own = dice_set_of(settings), preset_of(settings).dice_set
        if given := self._given:
            name = given[0].name if name == given[1] or _will_do(given[0], settings) else name
        return name, own

    def _follow(self, afresh: bool = False) -> None:
        if self._wanted() == self._followed and not afresh:
            return
        with self.changing:
            name, own = self._followed = self._wanted()
            if name == self.dice.name and not afresh:
                return
            try:
                self.dice = self.store.get(name)
            except CalibrationError as error:
                self.dice = ready_set(own) or self.dice
                self.game.warn(f"Reading with the {self.dice.name} dice set. {error}")
            self._use()

    def _use(self) -> None:
        setup = self.setup
        self._readers.use(self.dice.dice_set, setup.tray if setup else None)
        self._demo.dice_set = self._readers.dice_set
        self.watcher.start_afresh()
        self.watcher.monitor = DriftMonitor(setup) if setup else None
        self.watcher.hold_settings(setup.camera if setup else None)
        self.game.changes.announce()


def _will_do(dice: TaughtSet, settings: Settings) -> bool:
    """Dice that were taught, or plain pip dice, serve any game whose faces they can show."""
    boxed = any(each.dice_set == dice.name for each in presets().values())
    game = next(each for each in Table.games.each if each.name == settings.game)
    return not boxed and can_show(dice.marks, game.dice.kinds[0], Table(settings))
