"""Judges the throws that a settler reported against those that were made."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from vision import SeenThrow


class ThrowVerdict(StrEnum):
    """The first four are of a labelled throw; the others, of a report that matches none."""

    RIGHT = "right"
    ASKED = "asked"
    WRONG = "wrong"
    LOST = "lost"
    PHANTOM = "phantom"
    NEEDLESS_QUESTION = "needless_question"


@dataclass(frozen=True)
class Report:
    """What scoring needs of a `SeenThrow`, whose picture is too large to keep."""

    time: float
    marks: tuple[str, ...]
    sure: bool

    @classmethod
    def of(cls, throw: SeenThrow) -> "Report":
        marks = tuple(sorted(die.mark for die in throw.reading.dice))
        return cls(throw.time, marks, throw.reading.sure)


@dataclass(frozen=True)
class JudgedThrow:
    """A labelled throw and its report. A lost throw has no `report`, and a phantom no `label`."""

    label: tuple[str, ...] | None
    report: Report | None

    @property
    def verdict(self) -> ThrowVerdict:
        if self.report is None:
            return ThrowVerdict.LOST
        if self.label is None:
            return ThrowVerdict.PHANTOM if self.report.sure else ThrowVerdict.NEEDLESS_QUESTION
        if not self.report.sure:
            return ThrowVerdict.ASKED
        exact = sorted(self.label) == sorted(self.report.marks)
        return ThrowVerdict.RIGHT if exact else ThrowVerdict.WRONG

    def as_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict.value,
            "label": self.label and list(self.label),
            "read": self.report and list(self.report.marks),
            "time": self.report and round(self.report.time, 2),
        }


def judge_throws(labels: Sequence[Sequence[str]], reports: Sequence[Report]) -> list[JudgedThrow]:
    """Align reports with labels, keeping the order of both.

    The alignment has the most pairs with the very same marks; then the most pairs; then the most
    dice in common; then the most sure reports paired.
    """
    wanted = [Counter(label) for label in labels]
    read = [Counter(report.marks) for report in reports]
    # best[i][j] is the merit of the best alignment of labels[i:] with reports[j:].
    best = [[(0, 0, 0, 0)] * (len(read) + 1) for _ in range(len(wanted) + 1)]

    def if_paired(i: int, j: int) -> tuple[int, int, int, int]:
        exact, pairs, dice, sure = best[i + 1][j + 1]
        common = (wanted[i] & read[j]).total()
        same = common == len(labels[i]) == len(reports[j].marks)
        return exact + same, pairs + 1, dice + common, sure + reports[j].sure

    for i in reversed(range(len(wanted))):
        for j in reversed(range(len(read))):
            best[i][j] = max(if_paired(i, j), best[i + 1][j], best[i][j + 1])

    judged, i, j = [], 0, 0
    while i < len(wanted) or j < len(read):
        if i < len(wanted) and j < len(read) and best[i][j] == if_paired(i, j):
            judged.append(JudgedThrow(tuple(labels[i]), reports[j]))
            i, j = i + 1, j + 1
        elif i < len(wanted) and best[i][j] == best[i + 1][j]:
            judged.append(JudgedThrow(tuple(labels[i]), None))
            i += 1
        else:
            judged.append(JudgedThrow(None, reports[j]))
            j += 1
    return judged


def tally(judged: Iterable[JudgedThrow]) -> dict[str, int]:
    """`throws` is the sum of `right`, `asked`, `wrong` and `lost`."""
    counts = Counter(each.verdict for each in judged)
    labelled = {verdict.value: counts[verdict] for verdict in list(ThrowVerdict)[:4]}
    return {
        "throws": sum(labelled.values()),
        **labelled,
        "phantoms": counts[ThrowVerdict.PHANTOM],
        "needless_questions": counts[ThrowVerdict.NEEDLESS_QUESTION],
    }
