"""What is kept of a picture: the part with the dice in it, and where each die lies."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import BaseModel, model_validator

from device.journal import Pictures
from models import DiceSet
from vision import Die, Doubt, SeenThrow, Tray
from vision.photos import encode_jpeg
from vision.video.deciding.reasons import Code

_LONG_SIDE = 1024
_MARGIN_IN_DICE = 1.5
_LEAST_WIDTH_IN_DICE = 7
_SHAPE = 3 / 2
# Version 1 stored only these words. They stay as they are, however a doubt is worded today.
_VERSION_1_DOUBTS = {
    "its mark is hard to read": Doubt.UNCLEAR,
    "its mark is not in this dice set": Doubt.UNKNOWN_MARK,
    "it may not be a die": Doubt.MAYBE_NOT_A_DIE,
    "it looks cocked": Doubt.COCKED,
    "it seems to lie on another die": Doubt.STACKED,
    "it is partly hidden": Doubt.HIDDEN,
    "it had barely stopped": Doubt.MOVING,
    "it may be an earlier die that was knocked": Doubt.KNOCKED,
}


class Spot(BaseModel, frozen=True):
    """A die's top side, in pixels of the kept picture.

    `doubt_code` is why it is not sure, and `doubt` the same in words, which are only for showing.
    """

    x: int
    y: int
    size: int
    doubt: str | None = None
    doubt_code: Doubt | None = None
    colour: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_version_1(cls, stored: Any) -> Any:
        if isinstance(stored, dict) and "doubt_code" not in stored:
            return stored | {"doubt_code": _VERSION_1_DOUBTS.get(str(stored.get("doubt")))}
        return stored


class Shot(BaseModel, frozen=True):
    """`dice` are in the throw's order. `picture` is None if the disk had no room for it.

    `dice_set` and `edition` say which set read the dice. Version 1 did not store them.
    `crop` is the left, top and width of the kept part, in pixels of the whole picture, and
    `counted` says that the dice were not seen to land, but counted as they lay.
    """

    picture: str | None
    width: int
    height: int
    dice: tuple[Spot, ...]
    leftovers: tuple[Spot, ...] = ()
    demo: bool = False
    dice_set: str | None = None
    edition: str = ""
    crop: tuple[int, int, int] | None = None
    counted: bool = False

    def lay_in(self, earlier: "Shot") -> set[int]:
        """Which of its dice were already there in an `earlier` shot by the same camera."""
        before = [place for place, _ in earlier._places((*earlier.dice, *earlier.leftovers))]
        return {
            index
            for index, (place, size) in enumerate(self._places(self.dice))
            if any(abs(place - other) < size / 2 for other in before)
        }

    def _places(self, spots: Sequence[Spot]) -> Iterator[tuple[complex, float]]:
        if self.crop:
            left, top, width = self.crop
            scale = width / self.width
            yield from (
                (complex(left + s.x * scale, top + s.y * scale), s.size * scale) for s in spots
            )


def was_counted(seen: SeenThrow) -> bool:
    return any(reason.code is Code.COUNTED for reason in seen.why)


def keep_shot(
    pictures: Pictures, seen: SeenThrow, dice_set: DiceSet, tray: Tray | None, demo: bool
) -> Shot:
    """Only the crop reaches the disk, so no page or backup can show the room."""
    image, dice, leftovers = seen.picture, seen.reading.dice, seen.leftovers
    left, top, right, bottom = _frame([*dice, *leftovers], image.shape[1], image.shape[0])
    crop = image[top:bottom, left:right]
    if tray and tray.outline and not seen.whole_view:
        crop = crop * tray.in_picture(image).mask()[top:bottom, left:right, None]
    scale = min(1.0, _LONG_SIDE / max(crop.shape[:2]))

    def spot(die: Die) -> Spot:
        x, y, size = (round(each * scale) for each in (die.x - left, die.y - top, die.size))
        words = die.doubt.words if die.doubt else None
        return Spot(x=x, y=y, size=size, doubt=words, doubt_code=die.doubt, colour=die.colour)

    return Shot(
        picture=pictures.add(encode_jpeg(crop, _LONG_SIDE, quality=82)),
        width=round(crop.shape[1] * scale),
        height=round(crop.shape[0] * scale),
        dice=tuple(map(spot, dice)),
        leftovers=tuple(map(spot, leftovers)),
        demo=demo,
        dice_set=dice_set.name,
        edition=dice_set.edition,
        crop=(left, top, right - left),
        counted=was_counted(seen),
    )


def _frame(dice: Sequence[Die], width: int, height: int) -> tuple[int, int, int, int]:
    """A box round the dice, as near to the page's shape as the picture allows."""
    size = max(die.size for die in dice)
    xs, ys = [die.x for die in dice], [die.y for die in dice]
    margins = 2 * _MARGIN_IN_DICE * size
    across, down = max(xs) - min(xs) + margins, max(ys) - min(ys) + margins
    across = max(across, down * _SHAPE, _LEAST_WIDTH_IN_DICE * size)
    left, right = _span((min(xs) + max(xs)) / 2, across, width)
    top, bottom = _span((min(ys) + max(ys)) / 2, max(down, min(across, width) / _SHAPE), height)
    return left, top, right, bottom


def _span(middle: float, length: float, limit: int) -> tuple[int, int]:
    whole = max(1, min(round(length), limit))
    start = max(0, min(round(middle - whole / 2), limit - whole))
    return start, start + whole
