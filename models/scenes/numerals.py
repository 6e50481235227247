"""Numbers as dice makers print them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image as PillowImage
from PIL import ImageDraw, ImageFont

from models.pixels import Image
from models.scenes.paint import between, pick, turned
from models.scenes.stamps import SIDE

# A digit is `_HEIGHT` px high, with `_MARGIN` above and below it for tails and underlines.
_HEIGHT, _MARGIN = 40, 14
_ROWS = _HEIGHT + 2 * _MARGIN
_BASE = _HEIGHT + _MARGIN


def digits_of(font: ImageFont.FreeTypeFont) -> list[Image]:
    """Masks of 0 to 9, blurred so that a threshold makes them bolder or finer."""
    digits = []
    for digit in "0123456789":
        sheet = PillowImage.new("L", (3 * round(font.size),) * 2)
        ImageDraw.Draw(sheet).text((font.size, font.size), digit, 255, font)
        ink = sheet.crop(sheet.getbbox())
        size = max(2, round(ink.width * _HEIGHT / ink.height)), _HEIGHT
        padded = np.pad(np.asarray(ink.resize(size)), ((_MARGIN, _MARGIN), (3, 3)))
        digits.append(cv2.GaussianBlur(padded, (0, 0), 1.3))
    return digits


@cache
def plain_digits() -> list[Image]:
    """In the font that comes with Pillow."""
    font = ImageFont.load_default(80)
    assert isinstance(font, ImageFont.FreeTypeFont)
    return digits_of(font)


@cache
def _bar() -> Image:
    return cv2.GaussianBlur(
        np.pad(np.full((_HEIGHT, 5), 255, np.uint8), ((_MARGIN, _MARGIN), (5, 5))), (0, 0), 1.3
    )


@dataclass(frozen=True)
class Typeface:
    """`six` says how a lone 6 or 9 is told from the other: "dot", "line" or not at all.

    `second` is the size of a number's second digit beside its first, as on some tens dice.
    """

    digits: Sequence[Image]
    weight: float = 100
    breadth: float = 1
    six: str = "dot"
    second: float = 1

    @classmethod
    def random(cls, rng: Generator, fonts: Sequence[Sequence[Image]], shape: str) -> "Typeface":
        digits = list(pick(rng, fonts) if fonts else plain_digits())
        if rng.random() < 0.12:
            digits[1] = _bar()
        unmarked = {"d6": 0.45, "d8": 0.3}.get(shape, 0.04)
        return cls(
            digits,
            weight=rng.triangular(30, 95, 135),
            breadth=between(rng, 0.75, 1.15),
            six="" if rng.random() < unmarked else pick(rng, ("dot", "line")),
            second=pick(rng, (1, 1, rng.uniform(0.65, 0.9))) if shape == "d100" else 1,
        )

    def _text(self, number: str) -> Image:
        digits = [self.digits[int(digit)] for digit in number]
        if len(digits) > 1 and self.second < 1:
            small = cv2.resize(digits[1], None, fx=self.second, fy=self.second)
            above = (_ROWS - len(small)) // 2
            digits[1] = np.pad(small, ((above, _ROWS - len(small) - above), (0, 0)))
        text = np.hstack(digits)
        if number in ("6", "9") and self.six == "line":
            text[_BASE + 5 : _BASE + 10, 4:-4] = 230
        elif number in ("6", "9") and self.six == "dot":
            text = np.pad(text, ((0, 0), (6, 10)))
            cv2.circle(text, (text.shape[1] - 7, _BASE - 3), 4, (255,), -1)
        return text

    def stamp(
        self, number: str, height: float, widest: float, angle: float = 0, rise: float = 0
    ) -> Image:
        """Turned by `angle` and moved `rise` towards its own top. Lengths are in stamp pixels."""
        text = self._text(number)
        down = height / _HEIGHT * (0.9 if len(number) > 1 else 1)
        across = min(down * self.breadth, widest / max(text.shape[1] - 6, _HEIGHT * 0.6))
        linear = turned(np.diag([across, down]), angle).T
        middle = (np.array(text.shape[::-1]) - 1) / 2 + (0, rise / down)
        matrix = np.column_stack([linear, SIDE / 2 - 0.5 - linear @ middle])
        soft = cv2.warpAffine(text, matrix, (SIDE, SIDE))
        gain = 127 / min(self.weight, 55)
        return cv2.addWeighted(soft, gain, soft, 0, 127 - gain * self.weight)
