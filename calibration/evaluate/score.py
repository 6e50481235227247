"""Measures a reader against labelled photos."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import starmap, zip_longest
from typing import Any

from calibration.evaluate.labels import Label, LabelledPhoto, MarkLabel
from vision import Die, Reader, Reading, read_photo

_PAIRING_REACH = 0.6


@dataclass(frozen=True)
class Pair:
    """A label and the die read there. A missed die has no `die`, and a phantom no `label`."""

    label: MarkLabel | None
    die: Die | None

    @property
    def right(self) -> bool:
        return bool(self.label and self.die and self.label.names(self.die))

    @property
    def place(self) -> Label | Die | None:
        return self.label if isinstance(self.label, Label) else self.die


@dataclass(frozen=True)
class PhotoScore:
    photo: LabelledPhoto
    pairs: tuple[Pair, ...]

    @property
    def exact(self) -> bool:
        return all(pair.right for pair in self.pairs)

    @property
    def asked(self) -> bool:
        return any(pair.die and not pair.die.sure for pair in self.pairs)

    @property
    def silently_wrong(self) -> bool:
        return not self.exact and not self.asked


@dataclass(frozen=True)
class Score:
    photos: tuple[PhotoScore, ...]

    def as_json(self) -> dict[str, Any]:
        """Counts are whole numbers; the last four figures are shares, from 0 to 1."""
        pairs = [pair for photo in self.photos for pair in photo.pairs]
        right = sum(pair.right for pair in pairs)
        photos = max(len(self.photos), 1)
        return {
            "photos": len(self.photos),
            "dice": sum(pair.label is not None for pair in pairs),
            "right": right,
            "wrong": sum(bool(pair.label and pair.die) for pair in pairs) - right,
            "missed": sum(pair.die is None for pair in pairs),
            "phantoms": sum(pair.label is None for pair in pairs),
            "dice_right": right / len(pairs) if pairs else 1.0,
            "exact": sum(photo.exact for photo in self.photos) / photos,
            "asked": sum(photo.asked for photo in self.photos) / photos,
            "silently_wrong": sum(photo.silently_wrong for photo in self.photos) / photos,
        }


def paired(
    labels: Sequence[Label], reading: Reading, unplaced: Sequence[MarkLabel] = ()
) -> tuple[Pair, ...]:
    """Pair dice with labels, nearest first, within 0.6 of the label's size; the rest by mark."""
    distances = sorted(
        (math.hypot(label.x - die.x, label.y - die.y), at_label, at_die)
        for at_label, label in enumerate(labels)
        for at_die, die in enumerate(reading.dice)
    )
    unpaired = dict(enumerate(reading.dice))
    found: dict[int, Die] = {}
    for distance, at_label, at_die in distances:
        near = distance <= _PAIRING_REACH * labels[at_label].size
        if near and at_label not in found and at_die in unpaired:
            found[at_label] = unpaired.pop(at_die)
    return (
        *(Pair(label, found.get(index)) for index, label in enumerate(labels)),
        *_paired_by_mark(unplaced, list(unpaired.values())),
    )


def _paired_by_mark(labels: Sequence[MarkLabel], dice: list[Die]) -> Iterator[Pair]:
    """Where too many dice show a mark, the least confident are taken to be the mistakes."""
    unmatched = []
    for label in labels:
        if alike := [die for die in dice if label.names(die)]:
            dice.remove(surest := max(alike, key=lambda die: die.confidence))
            yield Pair(label, surest)
        else:
            unmatched.append(label)
    yield from starmap(Pair, zip_longest(unmatched, dice))


def score_photo(reader: Reader, labelled: LabelledPhoto) -> PhotoScore:
    """Raises `PhotoError` if the photo cannot be read."""
    photo = read_photo(labelled.path)
    reading = reader.read(photo.pixels).scaled(photo.scale)
    return PhotoScore(labelled, paired(labelled.dice, reading, labelled.unplaced))
