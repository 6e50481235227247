"""The colour of a die's body, and which dice are of one colour."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from models.inputs import EXAMPLE_SIDE
from models.pixels import Floats, Image

# Radii in pixels of an example, in which a top's radius is 16. A mark may cover all but the rim, so
# the rim has most weight.
_RING_WEIGHTS = {5: 0.3, 8.5: 0.5, 11.5: 0.7, 13.5: 1.3, 14.8: 1.3}
_POINTS_ON_A_RING = 24
_POINTS = np.outer(
    list(_RING_WEIGHTS), np.exp(2j * np.pi * np.arange(_POINTS_ON_A_RING) / _POINTS_ON_A_RING)
).ravel() + (EXAMPLE_SIDE - 1) / 2 * (1 + 1j)
_XS, _YS = np.array([[_POINTS.real], [_POINTS.imag]], np.float32)
_WEIGHTS = np.repeat(list(_RING_WEIGHTS.values()), _POINTS_ON_A_RING).astype(np.float32)
_MIDDLE = slice(EXAMPLE_SIDE // 2 - 9, EXAMPLE_SIDE // 2 + 9)
_GREY = np.full(3, 1 / 3, np.float32)
_GLARE_SHARE, _ALIKE = 0.2, 0.16

# A channel far below the brightest is mostly glare and noise.
VEIL_SHARE, NOISE = 0.1, 5
# Fitted to rendered dice: the difference of tint, and ratio of brightness, at which two dice stop
# being one colour. Only brightness tells black from white, so it counts most between greys.
_SAME_TINT, _SAME_SHADE, _VIVID = 0.27, 2.0, 1.4
# The weight of brightness when two dice's inks are unlike, unknown and alike. A black die has pale
# ink, and a white one in deep shade has not.
_SHADE_WEIGHTS = np.array([1.6, 1, 0.4])
_PLAIN_INK = 0.15
_COLOUR_WHEEL = np.exp(2j * np.pi * np.arange(3) / 3)
_PALETTE_SIZE, _PALETTE_STEP = 24, 0.15
# The light may have changed since a colour was remembered.
_FARTHEST = 1.6
_CLEAR_RATIO, _LEAST_LEAD = 0.7, 0.2


def body_colour(example: Image) -> str:
    """As "#rrggbb": the commonest colour round the mark of an example (see `cut_example`)."""
    blue, green, red = np.rint(body_pixel(example)).astype(int)
    return f"#{red:02x}{green:02x}{blue:02x}"


def body_pixel(example: Image) -> Floats:
    """`body_colour` as blue, green and red."""
    pixels = cv2.remap(example, _XS, _YS, cv2.INTER_LINEAR)[0].astype(np.float32)
    levels = np.log(pixels + _GLARE_SHARE * pixels.max() + NOISE)
    squares = (levels**2).sum(1)
    apart = (squares[:, None] + squares - 2 * levels @ levels.T) / 3
    votes = np.exp(-apart / _ALIKE**2) * _WEIGHTS
    nearby = votes[votes.sum(1).argmax()]
    return np.asarray(nearby @ pixels / nearby.sum())


def ink_shade(example: Image) -> int:
    """1 if an example's mark is lighter than its body, -1 if darker, and 0 if it shows neither."""
    rim = np.sort(
        cv2.remap(example, _XS, _YS, cv2.INTER_LINEAR)[0, -2 * _POINTS_ON_A_RING :] @ _GREY
    )
    inner, body = example[_MIDDLE, _MIDDLE] @ _GREY, rim[_POINTS_ON_A_RING] + NOISE
    lighter, darker = (
        math.log((inner.max() + NOISE) / body),
        math.log(body / (inner.min() + NOISE)),
    )
    return int(np.sign(lighter - darker)) if abs(lighter - darker) > _PLAIN_INK else 0


def colour_distance(one: str, other: str) -> float:
    """Under 1 for dice that pass for one colour.

    Light multiplies each channel of both alike, so ratios are compared, and a dim or tinted lamp
    changes little. Shade may fall on only one of them, so brightness counts for less than tint.
    """
    return float(_distances([one, other])[0, 1])


def colour_groups(colours: Sequence[str], most: int, inks: Sequence[int] = ()) -> list[int]:
    """A number for each colour, equal for those alike, counting from 0 for the darkest group.

    There are at most `most` groups, and fewer where the dice have fewer colours. `inks`, the
    `ink_shade` of each die, help to tell shade from a dark colour.
    """
    if most < 1:
        raise ValueError(f"dice cannot be put in {most} groups")
    apart = _distances(colours, inks)
    np.fill_diagonal(apart, np.inf)
    groups = {index: [index] for index in range(len(colours))}
    while len(groups) > 1 and (len(groups) > most or apart.min() < 1):
        one, other = divmod(int(apart.argmin()), len(colours))
        # Two groups are as far apart as their dice are on average.
        sizes = len(groups[one]), len(groups[other])
        apart[one] = apart[:, one] = np.average(apart[[one, other]], axis=0, weights=sizes)
        apart[other] = apart[:, other] = np.inf
        groups[one] += groups.pop(other)
    lightness = np.array([_channels(each).sum() for each in colours])
    ordered = sorted(groups.values(), key=lambda group: lightness[group].mean())
    numbers = {index: number for number, group in enumerate(ordered) for index in group}
    return [numbers[index] for index in range(len(colours))]


def typical_colour(colours: Sequence[str]) -> str:
    """The medoid of one or more colours."""
    return colours[int(_distances(colours).sum(1).argmin())]


def palette_of(colours: Sequence[str]) -> tuple[str, ...]:
    """A few colours that stand for all of these."""
    kept: list[str] = []
    for colour in colours:
        if len(kept) < _PALETTE_SIZE and distance_to_palette(colour, kept) > _PALETTE_STEP:
            kept.append(colour)
    return tuple(kept)


def distance_to_palette(colour: str, palette: Sequence[str]) -> float:
    return float(_distances([colour, *palette])[0, 1:].min(initial=np.inf))


def which_colour(colour: str | None, remembered: tuple[str, str]) -> int | None:
    """0 or 1 for the remembered colour that this is, or None if it might be either, or neither."""
    if colour is None:
        return None
    distances = [colour_distance(colour, each) for each in remembered]
    near, far = sorted(distances)
    clear = near < _FARTHEST and near + _LEAST_LEAD < _CLEAR_RATIO * far
    return distances.index(near) if clear else None


def _distances(colours: Sequence[str], inks: Sequence[int] = ()) -> Floats:
    """The matrix of `colour_distance` between every two."""
    channels = np.array([_channels(each) for each in colours]).reshape(-1, 3) + NOISE
    brightest = channels.max(1, keepdims=True)
    tints = np.log(channels / brightest + VEIL_SHARE) @ _COLOUR_WHEEL
    vividness = np.minimum.outer(abs(tints), abs(tints)) / _VIVID
    shade = np.log(brightest / brightest.T) / np.log(_SAME_SHADE) / (1 + vividness)
    if inks:
        shade *= _SHADE_WEIGHTS[np.outer(inks, inks) + 1]
    return np.asarray(np.hypot(abs(tints[:, None] - tints) / _SAME_TINT, shade))


def _channels(colour: str) -> Floats:
    return np.array(list(bytes.fromhex(colour.removeprefix("#"))), float)
