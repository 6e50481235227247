"""Teaching dice on the live camera."""

import secrets
import threading
from collections.abc import Mapping, Sequence
from math import dist
from typing import Literal

from calibration.dice.corrections import carried_over
from calibration.dice.examples import clear_dice, examples_of
from calibration.dice.lessons import Lesson, Naming
from calibration.dice.ready_sets import READY_SETS
from calibration.dice.repeats import has_twin, repeats
from calibration.dice.sets import TaughtSet, tidy_name
from calibration.dice.teaching import SelfTest, check_sides, teach
from calibration.stored import CalibrationError
from device.data_folder import DataFolder, StorageError
from device.rig.lesson_files import Answer, Answers, LessonFiles
from device.rig.rig import Rig
from device.rig.store import same_lesson
from models.numbered import SHAPES, numbered_side, taught_name
from models.pixels import Image
from rules import RuleError
from rules.faces import PIP_FACES
from rules.numbered import numbered_die
from rules.sentences import counted
from vision import Die, SeenThrow
from vision.video.tracks.settings import TRACKS

_PAUSED = "The game master is teaching new dice."


class Teaching:
    """While a lesson listens, the camera's throws go to it and not to the game.

    `version` rises with every change to its dice. `editing` names the set that it will replace.
    `misread` holds the mark that the self-test took each of some dice for. `saved_after` is the
    game's last event before a lesson was last saved. Each change is on disk before it is made.
    """

    def __init__(self, rig: Rig, folder: DataFolder) -> None:
        self._rig, self._files = rig, LessonFiles(folder)
        self.changing = threading.RLock()
        self.lesson: Lesson | None = None
        self.answers = Answers()
        self.editing = self.trouble = ""
        self.misread: dict[int, str] = {}
        self.saved_after = 0
        self.last_test: tuple[str, SelfTest] | None = None
        # Not from 0, or a page left open through a restart could take its groups for the latest.
        self.version = secrets.randbelow(10**9)
        self._last_dice: Sequence[Die] = ()
        try:
            self.lesson, self.editing = self._files.lesson()
            if self.lesson:
                self.answers = self._files.answers()
        except CalibrationError as error:
            self.trouble = f"The lesson that was open is not whole: {error}"

    @property
    def listening(self) -> bool:
        return self._rig.watcher.paused_by is self

    def begin(self, editing: str = "") -> None:
        """Start a lesson, or go on with the open one."""
        with self.changing:
            if self.lesson is None:
                if editing in READY_SETS:
                    raise CalibrationError("A built-in set cannot be changed. Teach a new one.")
                dice = self._rig.store.get(editing) if editing else None
                lesson = Lesson(dice.taught_marks, dice.built_in_marks) if dice else Lesson()
                self.open(lesson, first_answers(lesson, editing), editing)
            self._rig.watcher.pause(_PAUSED, self._take_throw, owner=self)

    def open(self, lesson: Lesson, answers: Answers, editing: str = "") -> None:
        """Take up a lesson that was prepared elsewhere."""
        with self.changing:
            if self.lesson:
                raise CalibrationError("A lesson is open already. Reload the page.")
            self._files.set_aside()
            self._files.keep_answers(answers)
            self._files.keep_lesson(lesson, editing)
            self.lesson, self.answers, self.editing = lesson, answers, editing
            self._last_dice, self.misread = (), {}
            self._changed()

    def take_tray(self) -> None:
        """Add the dice as they lie, for a throw that went unnoticed or dice turned by hand."""
        self._take_new(self._rig.watcher.picture(), self._rig.watcher.status.demo)

    def take_photo(self, picture: Image, name: str) -> None:
        if not (dice := clear_dice(picture)):
            raise CalibrationError(
                f"No dice were found in {name}. Try from closer, straight above."
            )
        self._add(
            examples_of(picture, dice),
            f"The dice in {name} are in the lesson already. Throw them again for another photo.",
        )

    def move(self, die: int, group: int | Literal["new"] | None) -> None:
        with self.changing:
            lesson = self._open().copy()
            lesson.move(die, lesson.next_group if group == "new" else group)
            self._keep(lesson)
            self.misread.pop(die, None)

    def answer(self, name: str | None, groups: Mapping[int, Answer]) -> None:
        with self.changing:
            answers = self.answers.changed(name, groups, self._open())
            self._files.keep_answers(answers)
            self.answers = answers

    def finish(self, anyway: bool = False) -> None:
        """Save the set and play with it. If it is refused, the lesson and the old set stay.

        Unless `anyway`, it is refused if its self-test misreads a die.
        """
        with self.changing, self._rig.changing:
            lesson, store = self._open(), self._rig.store
            names = self._names(lesson)
            dice, test = teach(self.answers.name, lesson.samples(names), lesson.built_in)
            old = self._edited_set(lesson)
            if not old or _sides(old) != _sides(dice):
                check_sides(dice.taught_marks, exactly=True)
            if not (anyway or (old and same_lesson(old, dice))):
                self._stop_for_misread_dice(test)
            if old:
                renamed = {
                    mark: tidy_name(names[group].mark) if group in names else None
                    for group, mark in enumerate(lesson.marks, start=1)
                }
                dice = carried_over(old, dice, renamed)
            if old and dice.name == old.name:
                self._rig.choose(store.put(dice).name)
            else:
                self._rig.adopt(dice)
            self.saved_after = self._rig.game.journal.next_id() - 1
            self.last_test = self._rig.dice.name, test
            self.end()

    def end(self) -> None:
        with self.changing:
            if self.lesson:
                self._files.delete()
            self.lesson = None
            self._changed()
            self.stop_listening()

    def stop_listening(self) -> None:
        if self.listening:
            self._rig.watcher.resume()

    def _edited_set(self, lesson: Lesson) -> TaughtSet | None:
        """The lesson has all its examples, so it can be saved even if the set has since gone."""
        try:
            dice = self._rig.store.get(self.editing) if self.editing else None
        except CalibrationError:
            return None
        return dice if dice and lesson.began_with(dice.taught_marks) else None

    def _names(self, lesson: Lesson) -> dict[int, Naming]:
        names = {}
        for group in lesson.groups:
            answer = self.answers.groups.get(group, Answer())
            if answer.face is None:
                raise CalibrationError(f"Tap what group {group} counts as, or leave it out.")
            if answer.face in SHAPES:
                names[group] = _numbered(group, answer.face, answer.mark.strip())
            elif answer.face:
                names[group] = Naming(answer.mark.strip() or answer.face, answer.face, answer.sides)
        return names

    def _stop_for_misread_dice(self, test: SelfTest) -> None:
        self.misread = {t.sample.die: t.read_as for t in test.trials if not t.right}
        self._changed()
        if self.misread:
            raise CalibrationError(
                f"Not saved yet: the self-test misread {counted(len(self.misread), 'example')}."
            )

    def _take_throw(self, seen: SeenThrow, demo: bool) -> None:
        try:
            self._take_new(seen.picture, demo)
        except (CalibrationError, StorageError) as error:
            self._changed(str(error))

    def _take_new(self, picture: Image, demo: bool) -> None:
        setup = self._rig.setup
        dice = clear_dice(picture, setup.tray if setup and not demo else None)
        if not dice:
            raise CalibrationError("No dice were found in the tray. Throw some, in good light.")
        with self.changing:
            moved = [
                example
                for die, example in zip(dice, examples_of(picture, dice), strict=True)
                if not (
                    any(
                        dist((die.x, die.y), (old.x, old.y)) < TRACKS.same_if_shaky * die.size
                        for old in self._last_dice
                    )
                    and has_twin(example, list(self._open().examples.values()))
                )
            ]
            self._add(moved, "These dice are in the lesson already. Throw them again.")
            self._last_dice = dice

    def _add(self, examples: Sequence[Image], if_none_is_new: str) -> None:
        with self.changing:
            lesson = self._open().copy()
            if not examples or repeats(examples, list(lesson.examples.values())):
                raise CalibrationError(if_none_is_new)
            lesson.add(examples)
            self._keep(lesson)

    def _open(self) -> Lesson:
        if self.lesson is None:
            raise CalibrationError("This lesson has ended. Reload the page.")
        return self.lesson

    def _keep(self, lesson: Lesson) -> None:
        self._files.keep_lesson(lesson, self.editing)
        self.lesson = lesson
        self._changed()

    def _changed(self, trouble: str = "") -> None:
        self.trouble = trouble
        self.version += 1


def first_answers(lesson: Lesson, editing: str) -> Answers:
    """The names that a lesson's groups have from the set that it was begun with."""
    groups = {}
    for group, each in lesson.names.items():
        face, mark = numbered_side(each.mark) or (each.face, each.mark)
        groups[group] = Answer(face=face, mark=mark, sides=each.sides)
    return Answers(name=editing, groups=groups) if editing else Answers(groups=groups)


def _numbered(group: int, shape: str, number: str) -> Naming:
    """An answer gives a numbered die's shape in place of a face."""
    try:
        die = numbered_die(shape, number)
    except RuleError as error:
        raise CalibrationError(f"Type the number that group {group} shows. {error}") from None
    return Naming(taught_name(shape, die.mark), die.face or PIP_FACES[die.mark])


def _sides(dice: TaughtSet) -> list[int | None]:
    return [mark.sides for mark in dice.taught_marks]
