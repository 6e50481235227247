"""Real photos made worse, one way at a time. None of this shares code with the renderer."""

import cv2
import numpy as np

from calibration.evaluate.labels import Label
from calibration.evaluate.score import PhotoScore, Score, paired
from vision import read_photo

DIE = 56
"""Each photo is first scaled so that its dice are this wide."""


def _bytes(levels):
    return np.clip(levels, 0, 255).astype(np.uint8)


def _ramp(rng, picture, dice):
    """Each pixel's distance, in die widths, from a line across one die."""
    rows, columns = np.indices(picture.shape[:2], np.float32)
    angle, die = rng.uniform(0, 2 * np.pi), dice[rng.integers(len(dice))]
    return ((columns - die.x) * np.cos(angle) + (rows - die.y) * np.sin(angle))[..., None] / DIE


def _scaled(picture, dice, across, down):
    how = cv2.INTER_AREA if across < 1 else cv2.INTER_CUBIC
    return cv2.resize(picture, None, fx=across, fy=down, interpolation=how), [
        Label(x=d.x * across, y=d.y * down, size=d.size * (across * down) ** 0.5, mark=d.mark)
        for d in dice
    ]


def out_of_focus(rng, picture, dice):
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (11, 11)).astype(np.float32)
    return cv2.filter2D(picture, -1, disc / disc.sum()), dice


def shaken(rng, picture, dice):
    line = np.zeros((11, 11), np.float32)
    line[5] = 1
    line = cv2.warpAffine(line, cv2.getRotationMatrix2D((5, 5), rng.uniform(0, 180), 1), (11, 11))
    return cv2.filter2D(picture, -1, line / line.sum()), dice


def heavy_jpeg(rng, picture, dice):
    picture, dice = _scaled(picture, dice, 0.7, 0.7)
    return cv2.imdecode(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 10])[1], 1), dice


def dim_and_grainy(rng, picture, dice):
    return _bytes(picture * 0.2 + rng.normal(0, 4, picture.shape)), dice


def overexposed(rng, picture, dice):
    return _bytes(picture * 1.7), dice


def coloured_light(rng, picture, dice):
    return _bytes(picture * rng.permutation([0.25, 0.6, 1.1])), dice


def mains_flicker(rng, picture, dice):
    bands = np.sin(np.arange(len(picture)) * 5 / DIE + rng.uniform(0, 7))
    return _bytes(picture * (0.8 + 0.25 * bands[:, None, None])), dice


def hard_shadow(rng, picture, dice):
    return _bytes(picture * (1 - 0.65 * np.clip(_ramp(rng, picture, dice) * 12, 0, 1))), dice


def glare(rng, picture, dice):
    return _bytes(picture + 130 * np.exp(-((_ramp(rng, picture, dice) / 0.25) ** 2))), dice


def light_on_dark(rng, picture, dice):
    return 255 - picture, dice


def stretched(rng, picture, dice):
    return _scaled(picture, dice, 1.25, 1)


def tiny_dice(rng, picture, dice):
    """A die is 20 px wide."""
    return _scaled(picture, dice, 20 / DIE, 20 / DIE)


def cut_by_the_frame(rng, picture, dice):
    """The picture ends at the middle of its first die from the left."""
    left = round(min(die.x for die in dice))
    return picture[:, left:], [die.model_copy(update={"x": die.x - left}) for die in dice]


def half_covered(rng, picture, dice):
    """A card lies over half of the first die from the left."""
    covered = picture.copy()
    covered[:, : round(min(die.x for die in dice))] = rng.integers(30, 230, 3)
    return covered, dice


READABLE = (
    *(out_of_focus, shaken, heavy_jpeg, dim_and_grainy, overexposed, coloured_light),
    *(mains_flicker, hard_shadow, glare, light_on_dark, stretched, tiny_dice),
)
HALF_SEEN = (cut_by_the_frame, half_covered)


def made_worse(labelled, hardship):
    """The picture and its labels."""
    photo = read_photo(labelled.path)
    scale = DIE / np.median([die.size for die in labelled.dice])
    picture, _ = _scaled(photo.pixels, [], scale * photo.scale, scale * photo.scale)
    _, dice = _scaled(photo.pixels[:32, :32], labelled.dice, scale, scale)
    return hardship(np.random.default_rng(labelled.line), picture, dice)


def score_under(hardship, reader, photos):
    scores = []
    for labelled in photos:
        picture, dice = made_worse(labelled, hardship)
        scores.append(PhotoScore(labelled, paired(dice, reader.read(picture))))
    return Score(tuple(scores))
