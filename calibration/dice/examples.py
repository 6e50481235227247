"""Cutting examples out of photos, with labels or without."""

from collections.abc import Iterable
from pathlib import Path

from calibration.dice.contact_sheet import SHEET_ENDING
from calibration.dice.teaching import Sample
from calibration.evaluate.labels import Label, LabelledPhoto
from calibration.evaluate.score import paired
from calibration.stored import CalibrationError
from models.inputs import Placement, cut_example
from models.pixels import Image
from vision import Die, PhotoError, Reading, Tray, read_photo
from vision.reader import find_dice

_PHOTO_ENDINGS = (
    *(".jpg", ".jpeg", ".jfif", ".png", ".webp", ".bmp"),
    *(".tif", ".tiff", ".heic", ".heif", ".avif"),
)
_LEAST_PROBABILITY = 0.6
_LEAST_FLAT = 0.4


def photos_in(folder: Path) -> list[Path]:
    try:
        files = sorted(folder.iterdir())
    except OSError as error:
        raise CalibrationError(f"{folder} cannot be read ({error.strerror}).") from None
    photos = [
        file
        for file in files
        if file.suffix.lower() in _PHOTO_ENDINGS
        and not file.name.startswith(".")
        and not file.name.endswith(SHEET_ENDING)
    ]
    if not photos:
        raise CalibrationError(f"{folder} has no photos; put JPEG, PNG or WebP files in it.")
    return photos


def clear_dice(picture: Image, tray: Tray | None = None) -> list[Die]:
    """The dice that lie flat and in full view, with no marks named, from top to bottom."""
    return [
        Die(seen.x, seen.y, seen.size, "", "", seen.probability, lean=seen.cube_lean)
        for seen in sorted(find_dice(picture, tray), key=lambda seen: seen.y)
        if seen.probability >= _LEAST_PROBABILITY
        and seen.placements[Placement.FLAT] >= _LEAST_FLAT * (1 - seen.placements[Placement.NO_DIE])
    ]


def examples_of(picture: Image, dice: Iterable[Die]) -> list[Image]:
    return [cut_example(picture, die.x, die.y, die.size) for die in dice]


def labelled_samples(
    photos: Iterable[LabelledPhoto], name: str
) -> tuple[list[Sample], list[Sample]]:
    """The samples to teach, and the labels at which no die was found. `name` is the label file's.

    A label only points at a die. The example is cut where the reader finds it, as it will in play.
    """
    found: list[Sample] = []
    unfound: list[Sample] = []
    for labelled in photos:
        if labelled.unplaced:
            raise CalibrationError(
                f"{name} line {labelled.line} gives a mark with no place; teaching needs each "
                "die's x, y and size, as 'skulltray read --json' prints them."
            )
        if labelled.dice:
            for sample, is_found in _samples(labelled, name):
                (found if is_found else unfound).append(sample)
    if not found:
        raise CalibrationError(
            f"No dice were found where {name} labels them; check its photos, x, y and size."
            if unfound
            else f"{name} labels no dice; give each photo's dice an x, y, size and mark."
        )
    marks = {sample.mark for sample in found}
    # Better a loosely cut example than a mark that is missing from the set.
    return found + [sample for sample in unfound if sample.mark not in marks], unfound


def _samples(labelled: LabelledPhoto, name: str) -> Iterable[tuple[Sample, bool]]:
    where = f"{name} line {labelled.line}"
    try:
        photo = read_photo(labelled.path)
    except PhotoError as error:
        raise CalibrationError(f"{where}: {error}") from None
    height, width = (side * photo.scale for side in photo.pixels.shape[:2])
    seen = Reading(
        tuple(Die(s.x, s.y, s.size, "", "", s.probability) for s in find_dice(photo.pixels))
    )
    for number, pair in enumerate(paired(labelled.dice, seen.scaled(photo.scale)), start=1):
        if not isinstance(label := pair.label, Label):
            continue
        if not (0 <= label.x <= width and 0 <= label.y <= height and 4 <= label.size <= 2 * width):
            raise CalibrationError(
                f"{where}, die {number} does not fit the photo, which is {width:.0f} by "
                f"{height:.0f}; give x, y and size in pixels of the upright photo."
            )
        place = pair.die or label
        x, y, size = (each / photo.scale for each in (place.x, place.y, place.size))
        origin = f"line {labelled.line}, die {number}"
        example = cut_example(photo.pixels, x, y, size)
        yield Sample(example, label.taught_name, label.face, None, origin), pair.die is not None
