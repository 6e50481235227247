"""The open lesson on disk, so that neither a reload nor a restart loses any of it."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import BaseModel, Field

from calibration import stored
from calibration.dice.files import Example
from calibration.dice.lessons import MOST_DICE, Lesson
from calibration.dice.sets import LONGEST_NAME, MOST_EXAMPLES, MOST_MARKS, MOST_SIDES
from device.data_folder import DataFolder, delete_file, trying_to, write_file
from models import Mark

_MOST_TAUGHT = MOST_MARKS * MOST_EXAMPLES
Text = Annotated[str, Field(max_length=LONGEST_NAME)]
Group = Annotated[int, Field(ge=1, le=100_000)]


class Answer(BaseModel, frozen=True):
    """An empty `face` leaves the group out, and a missing one has not been answered."""

    face: Text | None = None
    mark: Text = ""
    sides: int | None = Field(default=None, ge=1, le=MOST_SIDES)


class Answers(BaseModel, frozen=True):
    """What the game master has tapped and typed so far. `name` is the set's."""

    name: Text = "Our dice"
    groups: dict[Group, Answer] = Field(default_factory=dict)

    def changed(self, name: str | None, groups: Mapping[int, Answer], lesson: Lesson) -> "Answers":
        """Only the fields that were set change, so two phones can name groups together."""
        answered = dict(self.groups)
        for group, given in groups.items():
            lesson.check_group(group)
            changes = given.model_dump(exclude_unset=True)
            answered[group] = answered.get(group, Answer()).model_copy(update=changes)
        return Answers(name=self.name if name is None else name, groups=answered)


class _LessonDie(BaseModel):
    group: Group | None
    example: Example


class _LessonFile(BaseModel):
    editing: Text
    marks: list[Text] = Field(max_length=MOST_MARKS)
    built_in: dict[Text, Text] = Field(default_factory=dict, max_length=MOST_MARKS)
    taught: int = Field(ge=0, le=_MOST_TAUGHT)
    last_group: int = Field(ge=0, le=100_000)
    dice: list[_LessonDie] = Field(max_length=_MOST_TAUGHT + MOST_DICE)


class LessonFiles:
    """The answers have a file of their own, as they change with every letter typed."""

    def __init__(self, folder: DataFolder) -> None:
        self._dice = folder.path / "lesson.json"
        self._answers = folder.path / "lesson-answers.json"

    def lesson(self) -> tuple[Lesson | None, str]:
        """Any open lesson, and the name of the set that it will replace."""
        if not self._dice.exists():
            return None, ""
        data = stored.read_stored(self._dice)
        file = stored.parse(data, str(self._dice), "lesson", _LessonFile, "serve")
        dice = [(die.example, die.group) for die in file.dice]
        lesson = Lesson.resumed(dice, file.marks, file.taught, file.last_group)
        lesson.built_in = [Mark(*each) for each in file.built_in.items()]
        return lesson, file.editing

    def answers(self) -> Answers:
        data = stored.read_stored(self._answers)
        return stored.parse(data, str(self._answers), "lesson-answers", Answers, "serve")

    def keep_lesson(self, lesson: Lesson, editing: str) -> None:
        dice = [
            {"group": lesson.group_of[die], "example": stored.picture_to_text(example)}
            for die, example in lesson.examples.items()
        ]
        content = {"editing": editing, "marks": lesson.marks, "taught": lesson.taught}
        content |= {"built_in": {mark.name: mark.face for mark in lesson.built_in}}
        content |= {"last_group": lesson.next_group - 1, "dice": dice}
        write_file(self._dice, stored.dump("lesson", content, 2 if lesson.built_in else 1))

    def keep_answers(self, answers: Answers) -> None:
        write_file(self._answers, stored.dump("lesson-answers", answers.model_dump()))

    def delete(self) -> None:
        delete_file(self._dice)
        delete_file(self._answers)

    def set_aside(self) -> None:
        """For a lesson that could not be read: a later release may yet open it."""
        for path in filter(lambda each: each.exists(), (self._dice, self._answers)):
            with trying_to(f"move {path} aside"):
                path.replace(path.with_suffix(".unreadable"))
