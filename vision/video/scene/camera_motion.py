"""Follows a camera that is held or bumped, by the corners of the background."""

import cv2
import numpy as np

from models.pixels import Floats, Image
from vision.video.observation import Shift
from vision.video.scene.difference import Planes, above, without
from vision.video.scene.settings import CAMERA, CHANGE

_FEWEST = 2


def warped(image: Image, shift: Shift, behind: Image, how: int = cv2.INTER_LINEAR) -> Image:
    """`image` moved by `shift`, with `behind` filling the border that this uncovers."""
    if shift == Shift():
        return image
    turn, offset = shift.turn, shift.offset
    matrix = np.array([[turn.real, -turn.imag, offset.real], [turn.imag, turn.real, offset.imag]])
    size = image.shape[::-1]
    return cv2.warpAffine(image, matrix, size, behind.copy(), how, cv2.BORDER_TRANSPARENT)


def aligned(planes: Planes, shift: Shift, now: Planes) -> Planes:
    """What an arm hides is warped again and again, so its levels and detail are kept sharp."""
    ways = cv2.INTER_CUBIC, cv2.INTER_CUBIC, cv2.INTER_LINEAR, cv2.INTER_LINEAR
    return tuple(warped(a, shift, b, how) for a, b, how in zip(planes, now, ways, strict=False))


class Anchors:
    """Corners spread over the `detail` plane of a background."""

    def __init__(self, detail: Image) -> None:
        self._detail, cell = detail, CAMERA.cell
        strength = cv2.cornerMinEigenVal(detail, 5)
        rows, columns = ((side - CAMERA.window) // cell for side in detail.shape)
        rows, columns = max(rows, 0), max(columns, 0)
        top, left = (detail.shape[0] - rows * cell) // 2, (detail.shape[1] - columns * cell) // 2
        inner = strength[top : top + rows * cell, left : left + columns * cell]
        cells = inner.reshape(rows, cell, columns, cell).swapaxes(1, 2).reshape(-1, cell * cell)
        index = np.flatnonzero(cells.max(1) > CAMERA.strength)
        best = cells[index].argmax(1)
        x = left + index % max(columns, 1) * cell + best % cell
        y = top + index // max(columns, 1) * cell + best // cell
        self._places = x + 1j * y
        self.firm = len(self._places) >= 2 * CAMERA.firm
        """Whether any moving of the camera would be noticed."""

    def follow(
        self, detail: Image, shift: Shift, covered: Image, seconds: float, steady: bool
    ) -> Shift:
        """From the background to `detail`. It stays `shift`, the last, unless corners agree."""
        found = self._followed(detail, shift, covered, seconds, steady)
        if found != shift or shift == Shift():
            return found
        # A passing hand can drag the corners along. Drop that shift if having none fits better.
        nothing = np.zeros_like(covered)
        kept, undone = (self._mismatch(detail, each, nothing) for each in (shift, Shift()))
        return Shift() if undone < CAMERA.better_fit * kept else shift

    def _followed(
        self, detail: Image, shift: Shift, covered: Image, seconds: float, steady: bool
    ) -> Shift:
        guess = self._places * shift.turn + shift.offset
        height, width = detail.shape
        x, y = guess.real.astype(int).clip(0, width - 1), guess.imag.astype(int).clip(0, height - 1)
        # When the view was lost, everything seems covered.
        if cv2.countNonZero(covered) > CAMERA.all_covered * covered.size:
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
            winSize=(CAMERA.window, CAMERA.window),
            maxLevel=2,
            criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03),
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )
        good = (followed.ravel() > 0) & (error.ravel() < CAMERA.error)
        held = np.hypot(*(after - guess)[good].T) < CAMERA.least_shift
        if good.sum() < _FEWEST or held.mean() >= CAMERA.holding:
            return shift
        matrix, agree = cv2.estimateAffinePartial2D(
            before[good], after[good], ransacReprojThreshold=CAMERA.tolerance, maxIters=60
        )
        if matrix is None or agree.sum() < max(_FEWEST + 1, CAMERA.agreeing * count):
            return shift
        found = Shift(complex(matrix[0, 0], matrix[1, 0]), complex(*matrix[:, 2]))
        jump = np.abs((found.turn - shift.turn) * self._places + found.offset - shift.offset).max()
        few = agree.sum() < CAMERA.firm
        if few and jump > CAMERA.fastest_sway * seconds:
            return shift
        was, would_be = (self._mismatch(detail, each, covered) for each in (shift, found))
        most = was * (CAMERA.better_fit if few or steady else 1) - steady * CAMERA.least_better
        return found if would_be < most else shift

    def _mismatch(self, detail: Image, shift: Shift, covered: Image) -> float:
        apart = cv2.absdiff(warped(self._detail, shift, detail), detail)
        return cv2.countNonZero(without(above(apart, CHANGE.least / 2), covered))


def _pairs(places: Floats) -> Floats:
    return np.column_stack([places.real, places.imag]).astype(np.float32)
