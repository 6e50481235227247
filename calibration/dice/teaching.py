"""From named pictures of dice to a dice set, and how well that set does on them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from calibration.dice.ready_sets import READY_SETS
from calibration.dice.sets import MOST_EXAMPLES, MOST_SIDES, TaughtSet, tidy_name
from calibration.stored import CalibrationError
from models import BUILT_IN_SETS, Mark
from models.numbered import numbered_side
from models.pixels import Image
from vision.marks.features import features_of
from vision.marks.few_shot import FewShot

_MOST_TESTED_A_MARK = 2 * MOST_EXAMPLES
_ENOUGH_EXAMPLES = 3
_SIDES_OF_A_DIE = 6


@dataclass(frozen=True)
class Sample:
    """One die and what it was called. `origin` says where it came from, for messages.

    `die` is its number, if it is a lesson's.
    """

    example: Image = field(compare=False, repr=False)
    mark: str
    face: str | None = None
    sides: int | None = None
    origin: str = ""
    die: int = 0


@dataclass(frozen=True)
class Trial:
    """How a die was read by the set without that die in it."""

    sample: Sample
    read_as: str
    sure: bool

    @property
    def right(self) -> bool:
        return self.read_as == self.sample.mark


@dataclass(frozen=True)
class SelfTest:
    """A mark with one example has no trial, as nothing would be left to read it by."""

    trials: tuple[Trial, ...]
    examples: Counter[str]

    @property
    def summary(self) -> str:
        if not self.trials:
            return "Each mark has one example, so the set could not test itself."
        right = sum(trial.right for trial in self.trials)
        unsure = sum(not trial.sure for trial in self.trials)
        return (
            f"In a test on these dice, it read {right} of {len(self.trials)} right "
            f"and was unsure of {unsure or 'none'}."
        )

    @property
    def advice(self) -> list[str]:
        confused: dict[tuple[str, str], list[str]] = {}
        for trial in self.trials:
            if not trial.right:
                confused.setdefault((trial.sample.mark, trial.read_as), []).append(
                    trial.sample.origin
                )
        lines = [
            f"It takes '{mark}' for '{other}' ({'; '.join(origins[:4])}). Check those dice."
            for (mark, other), origins in confused.items()
        ]
        return [*lines, self.wants] if self.wants else lines

    @property
    def wants(self) -> str:
        few = [f"'{mark}'" for mark, n in self.examples.items() if n < _ENOUGH_EXAMPLES]
        return f"More examples of {', '.join(few)} would make it surer." if few else ""


def teach(
    name: str, samples: Sequence[Sample], built_in: Sequence[Mark] = ()
) -> tuple[TaughtSet, SelfTest]:
    """The set also reads the `built_in` marks. Raises `CalibrationError` if there is no set."""
    by_mark: dict[str, list[Sample]] = {}
    for sample in samples:
        by_mark.setdefault(tidy_name(sample.mark), []).append(sample)
    name = tidy_name(name)
    # Under a built-in set's name, its examples would pass for mere corrections of that set.
    name = f"our {name}" if name in READY_SETS else name
    if not built_in and all(map(numbered_side, by_mark)):
        built_in = BUILT_IN_SETS["auto"].marks
    untaught = [mark for mark in built_in if by_mark and mark.name not in by_mark]
    dice = TaughtSet(name, (*(_mark(*each) for each in by_mark.items()), *untaught))
    few_shot, trials = FewShot(dice.dice_set), []
    for mark in dice.marks:
        if len({example.tobytes() for example in mark.examples}) < 2:
            continue
        for sample in _spread_out(by_mark[mark.name], _MOST_TESTED_A_MARK):
            die = features_of(sample.example)
            guess = few_shot.judge(few_shot.distances(die, without=die))
            trials.append(Trial(replace(sample, mark=mark.name), guess.mark, guess.doubt is None))
    return dice, SelfTest(tuple(trials), Counter({m: len(own) for m, own in by_mark.items()}))


def check_sides(marks: Sequence[Mark], exactly: bool = False) -> None:
    """Wrong numbers of sides would have fair dice called biased.

    With `exactly`, a set that gives every mark's must account for the whole die.
    """
    total = sum(mark.sides or 0 for mark in marks)
    short = exactly and total < _SIDES_OF_A_DIE and all(mark.sides for mark in marks)
    if total > _SIDES_OF_A_DIE or short:
        given = ", ".join(f"{mark.name} {mark.sides}" for mark in marks[:7] if mark.sides)
        raise CalibrationError(
            f"The sides add up to {total} ({given}), and a die has {_SIDES_OF_A_DIE}. Give each "
            "mark's sides on one die, or give none."
        )


def _mark(name: str, samples: Sequence[Sample]) -> Mark:
    faces = {tidy_name(each.face): each.origin for each in samples if each.face}
    if len(faces) > 1:
        both = " and as ".join(f"'{face}' ({origin})" for face, origin in list(faces.items())[:2])
        raise CalibrationError(f"The mark '{name}' counts as {both}. Give it one face.")
    sides = {each.sides for each in samples if each.sides is not None}
    if len(sides) > 1 or not all(1 <= number <= MOST_SIDES for number in sides):
        raise CalibrationError(f"Give '{name}' one number of sides, from 1 to {_SIDES_OF_A_DIE}.")
    examples = tuple(each.example for each in _spread_out(samples, MOST_EXAMPLES))
    return Mark(name, next(iter(faces), name), next(iter(sides), None), examples)


def _spread_out(samples: Sequence[Sample], most: int) -> list[Sample]:
    """At most `most`, evenly spaced, so that they cover every photo's light and position."""
    kept = min(most, len(samples))
    return [samples[place * len(samples) // kept] for place in range(kept)]
