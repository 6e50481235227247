"""Teaching dice on the live camera."""

import threading
from collections.abc import Mapping, Sequence

from calibration.dice.examples import clear_dice, examples_of
from calibration.dice.lessons import Lesson, Naming
from calibration.dice.ready_sets import READY_SETS
from calibration.dice.teaching import SelfTest, teach
from calibration.stored import CalibrationError
from device.rig.rig import Rig
from models.pixels import Image
from vision import Die, SeenThrow
from vision.video.tracker import same_place

_PAUSED = "The game master is teaching new dice."


class Teaching:
    """While a lesson listens, the camera's throws go to it and not to the game.

    `version` rises with every change. `editing` names the set that the lesson will replace.
    """

    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self.changing = threading.RLock()
        self.lesson: Lesson | None = None
        self.editing = self.trouble = ""
        self.last_test: tuple[str, SelfTest] | None = None
        self.version = 0
        self._last_dice: Sequence[Die] = ()

    @property
    def listening(self) -> bool:
        return self._rig.intake.watcher.paused_by is self

    def begin(self, editing: str = "") -> None:
        """Start a lesson, or go on with the open one."""
        with self.changing:
            if self.lesson is None:
                if editing in READY_SETS:
                    raise CalibrationError("A built-in set cannot be changed. Teach a new one.")
                marks = self._rig.store.get(editing).dice_set.marks if editing else ()
                self.lesson, self.editing, self._last_dice = Lesson(marks), editing, ()
                self._changed()
            self._rig.intake.watcher.pause(_PAUSED, self._take_throw, owner=self)

    def take_tray(self) -> None:
        """Add the dice as they lie, for a throw that went unnoticed or dice turned by hand."""
        watcher = self._rig.intake.watcher
        picture = watcher.picture()
        if picture is None:
            raise CalibrationError(f"The camera gives no picture. {watcher.status.words}")
        self._take_new(picture, watcher.status.demo)

    def take_photo(self, picture: Image, name: str) -> None:
        if not (dice := clear_dice(picture)):
            raise CalibrationError(
                f"No dice were found in {name}. Try from closer, straight above."
            )
        self._add(examples_of(picture, dice))

    def move(self, die: int, group: int | None) -> None:
        with self.changing:
            self._open().move(die, group)
            self._changed()

    def finish(self, name: str, names: Mapping[int, Naming]) -> None:
        """Save the set and play with it. If it is refused, the lesson and the old set stay."""
        with self.changing, self._rig.changing:
            dice, test = teach(name, self._open().samples(names))
            if dice.name == self.editing:
                self._rig.choose(self._rig.store.put(dice).name)
            else:
                self._rig.adopt(dice)
            self.last_test = self._rig.dice.name, test
            self.end()

    def end(self) -> None:
        with self.changing:
            self.lesson = None
            self._changed()
            if self.listening:
                self._rig.intake.watcher.resume()

    def _take_throw(self, seen: SeenThrow, demo: bool) -> None:
        try:
            self._take_new(seen.picture, demo)
        except CalibrationError as error:
            self._changed(str(error))

    def _take_new(self, picture: Image, demo: bool) -> None:
        setup = self._rig.setup
        dice = clear_dice(picture, setup.tray if setup and not demo else None)
        if not dice:
            raise CalibrationError("No dice were found in the tray. Throw some, in good light.")
        with self.changing:
            # The same die twice would make the set's test of itself look better than it is.
            new = [
                example
                for die, example in zip(dice, examples_of(picture, dice), strict=True)
                if not (
                    any(same_place(die, old) for old in self._last_dice)
                    and self._open().has(example)
                )
            ]
            if not new:
                raise CalibrationError("These dice are in the lesson already. Throw them again.")
            self._add(new)
            self._last_dice = dice

    def _add(self, examples: Sequence[Image]) -> None:
        with self.changing:
            self._open().add(examples)
            self._changed()

    def _open(self) -> Lesson:
        if self.lesson is None:
            raise CalibrationError("This lesson has ended. Reload the page.")
        return self.lesson

    def _changed(self, trouble: str = "") -> None:
        self.trouble = trouble
        self.version += 1
