"""A lesson made from throws already played, with a proposed answer for each group."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from calibration.dice.lessons import Lesson
from calibration.dice.proposals import propose_faces
from calibration.dice.ready_sets import READY_SETS
from calibration.dice.repeats import repeats
from calibration.dice.sets import TaughtSet
from device.game.entries import ShownDie
from device.journal import Pictures
from device.rig.kept_dice import kept_examples
from device.rig.lesson_files import Answer, Answers
from device.rig.teaching import first_answers
from device.rig.unknown_marks import Thrown, unknown_share
from models.pixels import Image

# Where less than this is unknown, they are the taught dice with a side that was missed.
_OTHER_DICE = 0.5
# Three groups that hold this much of the art are taken for the die's three marks.
_THREE_MARKS = 0.75


@dataclass(frozen=True)
class Offer:
    """`editing` names the set that it adds to, if any. `guessed` means that the faces could well
    be in another order.
    """

    lesson: Lesson
    answers: Answers
    editing: str
    guessed: bool

    @property
    def groups(self) -> dict[int, list[int]]:
        """The dice that come from the throws, the commonest first."""
        lesson = self.lesson
        new = {g: [die for die in dice if die > lesson.taught] for g, dice in lesson.groups.items()}
        return {g: new[g] for g in sorted(new, key=lambda g: -len(new[g])) if new[g]}


def offer_from(run: list[Thrown], pictures: Pictures, dice: TaughtSet, hero: bool) -> Offer | None:
    """Faces are proposed only for the `hero` game. `None` if the pictures are gone."""
    taught = dice.name not in READY_SETS
    editing = dice.name if taught and unknown_share(run) < _OTHER_DICE else ""
    lesson = Lesson(dice.taught_marks if editing else (), dice.built_in_marks)
    examples: list[Image] = []
    shown: list[ShownDie] = []
    for thrown in run:
        wanted = [(die, spot) for die, spot in thrown.dice if spot.doubt_code or not editing]
        cut = kept_examples(pictures, thrown.picture, [spot for _, spot in wanted])
        if cut and not repeats(cut, [*lesson.examples.values(), *examples]):
            examples += cut
            shown += [die for die, _ in wanted]
    if not examples:
        return None
    lesson.add(examples)
    answers = dict(first_answers(lesson, editing).groups)
    new = {
        group: [shown[die - lesson.taught - 1] for die in members]
        for group, members in lesson.groups.items()
        if group not in answers
    }
    for group, members in new.items():
        if answer := _known_answer(members, dice):
            answers[group] = answer
    guessed = False
    if hero and not editing and (art := _three_marks(new, answers)):
        told = {group: answers[group].face or "" for group in art if group in answers}
        pictured = {group: [lesson.examples[die] for die in lesson.groups[group]] for group in art}
        faces, clear = propose_faces(pictured, told)
        answers |= {group: Answer(face=face) for group, face in faces.items()}
        guessed = bool(faces) and not clear
    # A die by itself is as likely a bad cut as a mark. If it is a mark, it goes on being doubted.
    strays = {group: Answer(face="") for group, members in new.items() if len(members) == 1}
    name = editing or Answers().name
    return Offer(lesson, Answers(name=name, groups=strays | answers), editing, guessed)


def _known_answer(members: Sequence[ShownDie], dice: TaughtSet) -> Answer | None:
    """The number that the reader is sure of, or else the face that players gave these dice."""
    settled = [die for die in members if die.status == "sure"]
    read = [die.mark for die in settled if die.spot and not die.spot.doubt_code]
    faces = {mark.name: mark.face for mark in dice.marks}
    number = _most_of(read, len(members))
    if number and number.isdigit() and number in faces:
        return Answer(face=faces[number], mark=number)
    told = [die.face for die in settled if die.spot and die.spot.doubt_code and not die.mark]
    face = _most_of(told, len(told))
    return Answer(face=face) if face else None


def _most_of(names: Iterable[str], total: int) -> str | None:
    return next((name for name, n in Counter(names).most_common(1) if 2 * n > total), None)


def _three_marks(groups: dict[int, list[ShownDie]], answers: dict[int, Answer]) -> list[int]:
    art = [group for group in groups if not answers.get(group, Answer()).mark]
    art.sort(key=lambda group: -len(groups[group]))
    sizes = [len(groups[group]) for group in art]
    return art[:3] if len(art) >= 3 and sum(sizes[:3]) >= _THREE_MARKS * sum(sizes) else []
