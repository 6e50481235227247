"""Follows a camera that is held or bumped, by the corners of the background."""

import cv2
import numpy as np

from models.pixels import Floats, Image
from vision.video import settings
from vision.video.motion import above, without
from vision.video.observation import Shift

_WINDOW = 11
_FEWEST = 2


def warped(image: Image, shift: Shift, behind: Image) -> Image:
    """`image` moved by `shift`, with `behind` filling the border that this uncovers."""
    if shift == Shift():
        return image
    turn, offset = shift.turn, shift.offset
    matrix = np.array([[turn.real, -turn.imag, offset.real], [turn.imag, turn.real, offset.imag]])
    return cv2.warpAffine(
        image, matrix, image.shape[::-1], behind.copy(), borderMode=cv2.BORDER_TRANSPARENT
    )


class Anchors:
    """Corners spread over the `detail` plane of a background."""

    def __init__(self, detail: Image) -> None:
        self._detail, cell = detail, settings.ANCHOR_CELL_PIXELS
        strength = cv2.cornerMinEigenVal(detail, 5)
        rows, columns = ((side - _WINDOW) // cell for side in detail.shape)
        rows, columns = max(rows, 0), max(columns, 0)
        top, left = (detail.shape[0] - rows * cell) // 2, (detail.shape[1] - columns * cell) // 2
        inner = strength[top : top + rows * cell, left : left + columns * cell]
        cells = inner.reshape(rows, cell, columns, cell).swapaxes(1, 2).reshape(-1, cell * cell)
        index = np.flatnonzero(cells.max(1) > settings.ANCHOR_STRENGTH)
        best = cells[index].argmax(1)
        x = left + index % max(columns, 1) * cell + best % cell
        y = top + index // max(columns, 1) * cell + best // cell
        self._places = x + 1j * y

    @property
    def firm(self) -> bool:
        return len(self._places) >= 2 * settings.FIRM_ANCHORS

    def follow(self, detail: Image, shift: Shift, covered: Image, seconds: float) -> Shift:
        """From the background to `detail`. It stays `shift`, the last, unless corners agree."""
        found = self._followed(detail, shift, covered, seconds)
        if found != shift or shift == Shift():
            return found
        # A passing hand can drag the corners along. Drop that shift if having none fits better.
        nothing = np.zeros_like(covered)
        kept, undone = (self._mismatch(detail, each, nothing) for each in (shift, Shift()))
        return Shift() if undone < settings.BETTER_FIT * kept else shift

    def _followed(self, detail: Image, shift: Shift, covered: Image, seconds: float) -> Shift:
        guess = self._places * shift.turn + shift.offset
        height, width = detail.shape
        x, y = guess.real.astype(int).clip(0, width - 1), guess.imag.astype(int).clip(0, height - 1)
        # When the view was lost, everything seems covered.
        if cv2.countNonZero(covered) > 0.85 * covered.size:
            covered = np.zeros_like(covered)
        free = covered[y, x] == 0
        if (count := int(free.sum())) < _FEWEST:
            return shift
        before, guess = _pairs(self._places[free]), _pairs(guess[free])
        after, followed, error = cv2.calcOpticalFlowPyrLK(
            self._detail,
            detail,
            before,
            guess.copy(),
            winSize=(_WINDOW, _WINDOW),
            maxLevel=2,
            criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03),
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )
        good = (followed.ravel() > 0) & (error.ravel() < settings.ANCHOR_ERROR)
        held = np.hypot(*(after - guess)[good].T) < settings.LEAST_SHIFT_PIXELS
        if good.sum() < _FEWEST or held.mean() >= settings.HOLDING_SHARE:
            return shift
        matrix, agree = cv2.estimateAffinePartial2D(
            before[good], after[good], ransacReprojThreshold=0.6, maxIters=60
        )
        if matrix is None or agree.sum() < max(_FEWEST + 1, settings.AGREEING_SHARE * count):
            return shift
        found = Shift(complex(matrix[0, 0], matrix[1, 0]), complex(*matrix[:, 2]))
        jump = np.abs((found.turn - shift.turn) * self._places + found.offset - shift.offset).max()
        few = agree.sum() < settings.FIRM_ANCHORS
        if few and jump > settings.SWAY_PIXELS * seconds:
            return shift
        was, would_be = (self._mismatch(detail, each, covered) for each in (shift, found))
        return found if would_be < was * (settings.BETTER_FIT if few else 1) else shift

    def _mismatch(self, detail: Image, shift: Shift, covered: Image) -> float:
        apart = cv2.absdiff(warped(self._detail, shift, detail), detail)
        return cv2.countNonZero(without(above(apart, settings.CHANGE / 2), covered))


def _pairs(places: Floats) -> Floats:
    return np.column_stack([places.real, places.imag]).astype(np.float32)
