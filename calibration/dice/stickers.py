"""Stickers for the stones game's dice, and the dice set that reads them."""

import io
from collections.abc import Mapping
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import PIL.Image
import PIL.ImageDraw
import PIL.ImageFont

from models import DiceSet, Mark
from models.inputs import cut_example
from models.pixels import Image
from models.scenes.materials import plain_cube
from models.scenes.renderer import UP, Pose, Renderer, rotation, tipped
from models.scenes.stamps import SIDE

USUAL_MILLIMETRES = 12
# Strokes in a unit square. No letter is another one turned, so colour is only for people.
_STROKES = {
    "X": (((0.27, 0.23), (0.73, 0.77)), ((0.73, 0.23), (0.27, 0.77))),
    "Y": (((0.26, 0.23), (0.5, 0.52), (0.74, 0.23)), ((0.5, 0.52), (0.5, 0.79))),
    "Z": (((0.29, 0.24), (0.71, 0.24), (0.29, 0.76), (0.71, 0.76)),),
}
_INKS = {"X": (160, 20, 20), "Y": (10, 90, 40), "Z": (20, 45, 150)}
_PEN = 0.14
_DOTS_PER_MM = 400 / 25.4
_PAGE_MM = 210, 297
# What both A4 and US Letter printers reach.
_PRINTED_MM = 15, 42, 195, 264
_GAP_MM = 2


def sticker_sheet(dice: Mapping[str, str], millimetres: float = USUAL_MILLIMETRES) -> bytes:
    """A PDF. `dice` gives each die's letter and the ability on each of its sides."""
    page = PIL.Image.new("RGB", (_dots(_PAGE_MM[0]), _dots(_PAGE_MM[1])), "white")
    left, top, right, bottom = _PRINTED_MM
    pitch = millimetres + _GAP_MM
    strip = 6 + 6 * pitch
    across, down = int((right - left) // strip), int((bottom - top) // pitch)
    _write(page, left, 18, 7, "Stones dice")
    _write(page, left, 27, 3.4, f"Print at actual size: each sticker is {millimetres:g} mm wide.")
    _write(page, left, 32, 3.4, "Each strip is one die. Choose the dice set 'stones' to read them.")
    letters = list(dice) * (across * down // len(dice))
    rows = -(-len(letters) // across)
    for place, letter in enumerate(letters):
        x, y = left + place // rows * (right - left) / across, top + place % rows * pitch
        _write(page, x, y + millimetres / 2, 5, letter)
        for side, ability in enumerate(dice[letter]):
            sticker = _sticker(ability, letter, _dots(millimetres))
            page.paste(sticker, (_dots(x + 6 + side * pitch), _dots(y)))
    file = io.BytesIO()
    page.save(file, "PDF", resolution=_DOTS_PER_MM * 25.4, quality=92, title="Stones dice")
    return file.getvalue()


@cache
def stones_set() -> DiceSet:
    """Its examples are drawn: stickers of a few sizes, on pale dice and on dark ones."""
    looks = [(share, body) for share in (0.62, 0.76, 0.9) for body in (235, 60)]
    return DiceSet(
        "stones",
        tuple(
            Mark(ability, ability, None, tuple(_example(ability, *look) for look in looks))
            for ability in _STROKES
        ),
    )


def sticker_on_side(ability: str, share: float, body: tuple[int, int, int]) -> Image:
    """A die's side, as the renderer takes it, with a sticker across `share` of it."""
    side = PIL.Image.new("RGB", (4 * SIDE, 4 * SIDE), body[::-1])
    width = round(share * side.width)
    side.paste(_sticker(ability, "A", width), ((side.width - width) // 2,) * 2)
    return np.asarray(side.reduce(4))[:, :, ::-1]


def _example(ability: str, share: float, body: int) -> Image:
    sides = np.tile(sticker_on_side(ability, share, (body,) * 3), (1, 6, 1))
    cube = replace(plain_cube(np.zeros(3), np.zeros(3)), body=sides, sphere=1.68, gloss=0.1)
    lamp = tipped(np.array([0.3, 0.2])) @ UP
    renderer = Renderer(np.full((160, 160, 3), 120, np.uint8), np.zeros(2), 0, (lamp,), 0.7, 0.2)
    picture, (drawn,) = renderer.draw(
        [Pose(cube, np.full(2, 80.0), 64, rotation((0, 0, share * 9)))]
    )
    return cut_example(picture, drawn.centre[0], drawn.centre[1], 64)


def _sticker(ability: str, letter: str, dots: int) -> PIL.Image.Image:
    pixels = np.full((dots, dots, 3), 255, np.uint8)
    strokes = [np.round(np.array(line) * dots).astype(np.int32) for line in _STROKES[ability]]
    cv2.polylines(pixels, strokes, False, _INKS[ability], round(_PEN * dots), cv2.LINE_AA)
    sticker = PIL.Image.fromarray(pixels)
    pen = PIL.ImageDraw.Draw(sticker)
    pen.rounded_rectangle((0, 0, dots - 1, dots - 1), dots / 8, outline="#bbb", width=2)
    # Faint, so that players can tell their dice apart and the camera ignores it.
    pen.text((0.89 * dots, 0.5 * dots), letter, "#999", PIL.ImageFont.load_default(dots / 7), "mm")
    return sticker


def _write(page: PIL.Image.Image, x: float, y: float, height: float, words: str) -> None:
    font = PIL.ImageFont.load_default(_dots(height))
    PIL.ImageDraw.Draw(page).text((_dots(x), _dots(y)), words, "black", font, "lm")


def _dots(millimetres: float) -> int:
    return round(millimetres * _DOTS_PER_MM)
