"""Sorting unlabelled dice into groups that look alike, for a person to name."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass

import numpy as np

from calibration.dice.teaching import Sample
from calibration.stored import CalibrationError
from models import Mark
from models.pixels import Floats, Image
from vision.marks.features import features_of
from vision.marks.few_shot import SAME_DRAWING
from vision.marks.tints import Cue, added_distance

MOST_DICE = 300
# These err towards more groups: naming one mark twice is quicker than sorting out a mixture.
_SAME_MARK_RANGE = 0.12, 0.2
_BEYOND_NEIGHBOURS = 0.085
_SAME_BODY, _OTHER_INK = 0.5, 1.3


@dataclass(frozen=True)
class Naming:
    """What a group is called and counts as. Groups of one name become one mark."""

    mark: str
    face: str | None = None
    sides: int | None = None


class Lesson:
    """Dice and groups are numbered from 1, and keep their numbers as more dice are added."""

    def __init__(self, marks: Sequence[Mark] = (), built_in: Sequence[Mark] = ()) -> None:
        """`marks` are those of a set to be taught more. They are the first groups, with `names`.

        Their examples are the first `taught` dice, and there is room for `MOST_DICE` more.
        The `built_in` marks need no examples, and go into the set beside what is taught.
        """
        self.examples: dict[int, Image] = {}
        self.group_of: dict[int, int | None] = {}
        self.names: dict[int, Naming] = {}
        self.marks, self.built_in = [mark.name for mark in marks], built_in
        self._last_group = 0
        self._apart = np.zeros((0, 0), np.float32)
        for mark in marks:
            group = self._new_group()
            self.names[group] = Naming(mark.name, mark.face, mark.sides)
            for example in mark.examples:
                self.group_of[self._admit(example)] = group
        self.taught = len(self.examples)

    @classmethod
    def resumed(
        cls, dice: Sequence[tuple[Image, int | None]], marks: list[str], taught: int, groups: int
    ) -> "Lesson":
        """`dice` are each an example and its group, and `groups` the highest number given out."""
        lesson = cls()
        for example, group in dice:
            lesson.group_of[lesson._admit(example)] = group
        lesson.marks, lesson.taught = marks, min(taught, len(dice))
        lesson._last_group = max([groups, *lesson.groups])
        return lesson

    def copy(self) -> "Lesson":
        lesson = copy(self)
        lesson.examples, lesson.group_of = dict(self.examples), dict(self.group_of)
        return lesson

    def began_with(self, marks: Sequence[Mark]) -> bool:
        """Whether these are the very marks that it teaches more of."""
        own = [example.tobytes() for example in list(self.examples.values())[: self.taught]]
        theirs = [example.tobytes() for mark in marks for example in mark.examples]
        return (self.marks, own) == ([mark.name for mark in marks], theirs)

    @property
    def groups(self) -> dict[int, list[int]]:
        groups: dict[int, list[int]] = {}
        for die, group in self.group_of.items():
            if group is not None:
                groups.setdefault(group, []).append(die)
        return dict(sorted(groups.items()))

    @property
    def left_out(self) -> list[int]:
        return [die for die, group in self.group_of.items() if group is None]

    def add(self, examples: Sequence[Image]) -> None:
        """Each new die joins the group that it looks like, or starts one."""
        if len(self.examples) - self.taught + len(examples) > MOST_DICE:
            raise CalibrationError(
                f"A lesson holds {MOST_DICE} dice. Name the groups, or use fewer."
            )
        if not examples:
            return
        new = [self._admit(example) for example in examples]
        self._measure()
        settled = self.groups
        clusters = [*settled.values(), *([die] for die in new)]
        clusters = _join(clusters, len(settled), self._with_colour(), self._same_mark())
        fresh = sorted(clusters[len(settled) :], key=len, reverse=True)
        numbers = [*settled, *(self._new_group() for _ in fresh)]
        for group, dice in zip(numbers, clusters[: len(settled)] + fresh, strict=True):
            self.group_of |= dict.fromkeys(sorted(dice), group)

    def move(self, die: int, group: int | None) -> None:
        """The next free number makes a new group, and `None` leaves the die out."""
        if die not in self.examples:
            raise CalibrationError(f"There is no die {die}; they are 1 to {len(self.examples)}.")
        if group == self.next_group:
            self._new_group()
        self.check_group(group)
        self.group_of[die] = group

    @property
    def next_group(self) -> int:
        return self._last_group + 1

    def samples(self, names: Mapping[int, Naming]) -> list[Sample]:
        """The dice of the named groups."""
        for group in names:
            self.check_group(group)
        return [
            Sample(self.examples[die], name.mark, name.face, name.sides, f"die {die}", die)
            for group, dice in self.groups.items()
            if (name := names.get(group))
            for die in dice
        ]

    def _admit(self, example: Image) -> int:
        self.examples[die := len(self.examples) + 1] = example
        return die

    def _measure(self) -> None:
        """Each new die against all before it. A set's own examples need no comparing."""
        features = [features_of(example) for example in self.examples.values()]
        measured = max(len(self._apart) - 1, self.taught)
        self._apart = np.pad(self._apart, (0, len(features) + 1 - len(self._apart)))
        for die in range(measured + 1, len(features) + 1):
            apart = features[die - 1].distances(features[:die])
            self._apart[die, 1 : die + 1] = self._apart[1 : die + 1, die] = apart

    def _with_colour(self) -> Floats:
        """How unlike every two dice are, where ink may be all that tells two marks apart.

        Dice of mixed colours have inks to match, so another ink means another mark only if it is
        seen with the same drawing on dice of one colour.
        """
        points = np.array([features_of(each).tints for each in self.examples.values()], np.float32)
        tints = np.array([np.linalg.norm(points - each, axis=2) for each in points])
        inks, apart = tints[..., [Cue.DYE, Cue.PAINT]].min(2), self._apart.copy()
        # A set's own examples have not been compared.
        twins = (apart[1:, 1:] > 0) & (apart[1:, 1:] < SAME_DRAWING)
        by_ink = (twins & (tints[..., Cue.BODY] < _SAME_BODY) & (inks > _OTHER_INK)).any(1)
        # Glare can change one die's ink, so most dice with that drawing must show a difference.
        by_ink = 2 * (twins & by_ink).sum(1) > twins.sum(1)
        apart[1:, 1:] += added_distance(inks) * np.logical_or.outer(by_ink, by_ink)
        return apart

    def _same_mark(self) -> float:
        """How unlike one mark's dice may be. In sharp pictures, finer differences are real."""
        apart = self._apart[1:, 1:]
        neighbours = (apart + np.eye(len(apart)))[self.taught :].min(axis=1)
        return float(np.clip(np.median(neighbours) + _BEYOND_NEIGHBOURS, *_SAME_MARK_RANGE))

    def check_group(self, group: int | None) -> None:
        if group is not None and not 1 <= group <= self._last_group:
            raise CalibrationError(f"There is no group {group}; they are 1 to {self._last_group}.")

    def _new_group(self) -> int:
        self._last_group += 1
        return self._last_group


def _join(
    clusters: list[list[int]], settled: int, dice_apart: Floats, reach: float
) -> list[list[int]]:
    """Average linkage. The first `settled` clusters may be named already, so they stay apart."""
    shares = np.zeros((len(clusters), len(dice_apart)))
    for row, dice in zip(shares, clusters, strict=True):
        row[dice] = 1 / len(dice)
    apart = shares @ dice_apart @ shares.T
    apart[:settled, :settled] = np.inf
    np.fill_diagonal(apart, np.inf)
    while apart.min() <= reach:
        kept, gone = sorted(divmod(int(apart.argmin()), len(apart)))
        weights = len(clusters[kept]), len(clusters[gone])
        apart[kept] = apart[:, kept] = np.average(apart[[kept, gone]], axis=0, weights=weights)
        apart[gone] = apart[:, gone] = np.inf
        clusters[kept], clusters[gone] = clusters[kept] + clusters[gone], []
    return [cluster for cluster in clusters if cluster]
