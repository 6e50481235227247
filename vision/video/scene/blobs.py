"""Splits a mask of change into its connected parts."""

from dataclasses import dataclass

import cv2
import numpy as np

from models.pixels import Image
from vision.video.observation import Region
from vision.video.scene.difference import SQUARE, both, grown, without
from vision.video.scene.settings import BLOBS


@dataclass(eq=False)
class Blob:
    """A `Region` in the making, on the grid. `box` is left, top, width and height."""

    contour: Image
    box: tuple[int, int, int, int]
    inside: Image
    pixels: int
    thickness: float
    at_edge: bool
    large: bool
    attached: bool = False
    ghost: bool = False
    learned: bool = False
    novelty: float = 0
    moved_at: float = -np.inf

    @property
    def part(self) -> tuple[slice, slice]:
        left, top, width, height = self.box
        return np.s_[top : top + height, left : left + width]

    @property
    def sliver(self) -> bool:
        """Too thin or too long for a die or an arm, as where an edge is not quite aligned."""
        thin = self.thickness < BLOBS.thin
        return thin or (not self.large and self.pixels > BLOBS.longest * self.thickness**2)

    def share_in(self, mask: Image) -> float:
        return cv2.countNonZero(both(mask[self.part], self.inside)) / self.pixels

    def only_drifted(self, now: Image, then: Image, seconds: float) -> bool:
        """Whether its detail looks as it did, and has hardly moved."""
        left, top, width, height = self.box
        limit = BLOBS.drift_speed * min(width, height) * seconds
        reach = int(limit) + 2
        x, y = max(0, left - reach), max(0, top - reach)
        around = then[y : top + height + reach, x : left + width + reach]
        likenesses = cv2.matchTemplate(around, now[self.part], cv2.TM_CCOEFF_NORMED)
        _, likeness, _, at = cv2.minMaxLoc(likenesses)
        moved = abs(complex(x + at[0] - left, y + at[1] - top))
        return likeness > BLOBS.drift_likeness and moved <= limit + 0.5

    def region(self, scale: float, time: float) -> Region:
        """In a picture `scale` times as wide."""
        corners = cv2.approxPolyDP(self.contour, BLOBS.outline_error, closed=True)[:, 0]
        outline = tuple((x, y) for x, y in ((corners + 0.5) * scale).astype(int).tolist())
        flags = self.at_edge, self.attached, self.ghost, self.learned
        size = round(self.pixels * scale**2), round(self.thickness * scale)
        return Region(outline, *size, self.moved_at == time, *flags)


def blobs_in(mask: Image) -> list[Blob]:
    if cv2.countNonZero(mask) < BLOBS.least:
        return []
    closed = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, SQUARE)
    contours = cv2.findContours(closed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    if any(_is_hollow(contour, closed) for contour in contours):
        # An outer contour would fill a ring's hole, so the ring is cut into four.
        closed[len(closed) // 2], closed[:, closed.shape[1] // 2] = 0, 0
        contours = cv2.findContours(closed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    blobs = []
    for contour in sorted(contours, key=cv2.contourArea)[-BLOBS.most :]:
        left, top, width, height = cv2.boundingRect(contour)
        if width * height < BLOBS.least or min(width, height) < 2:
            continue
        inside = np.zeros((height, width), np.uint8)
        cv2.drawContours(inside, [contour], 0, (255,), cv2.FILLED, offset=(-left, -top))
        if (pixels := cv2.countNonZero(inside)) >= BLOBS.least:
            margins = left, top, mask.shape[1] - left - width, mask.shape[0] - top - height
            at_edge = min(margins) < BLOBS.edge
            share = BLOBS.large_at_edge if at_edge else BLOBS.large_anywhere
            framed = cv2.copyMakeBorder(inside, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
            thickness = float(cv2.distanceTransform(framed, cv2.DIST_L2, 3).max())
            large = pixels > share * mask.size and thickness >= BLOBS.thick
            box = left, top, width, height
            blobs.append(Blob(contour, box, inside, pixels, thickness, at_edge, large))
    return blobs


def things_in(mask: Image, crisp: Image) -> list[Blob]:
    """`blobs_in`, but of a patch of light only what is `crisp`, as a die may lie in it."""
    blobs = blobs_in(mask)
    light = [b for b in blobs if not b.large and b.share_in(crisp) < BLOBS.least_crisp]
    if not light:
        return blobs
    within = blobs_in(mask_of(light, mask.shape) & crisp)
    return [b for b in blobs if b not in light] + [b for b in within if not b.sliver]


def _is_hollow(contour: Image, mask: Image) -> bool:
    if cv2.contourArea(contour) < (hole := BLOBS.hole * mask.size):
        return False
    inside = cv2.drawContours(np.zeros_like(mask), [contour], 0, (255,), cv2.FILLED)
    return cv2.countNonZero(without(inside, mask)) > hole


def mask_of(blobs: list[Blob], shape: tuple[int, ...]) -> Image:
    mask = np.zeros(shape, np.uint8)
    for blob in blobs:
        mask[blob.part] |= blob.inside
    return mask


def mark_attached(blobs: list[Blob], shape: tuple[int, ...]) -> None:
    """Small blobs that, with their neighbours, make something large that reaches the edge."""
    if len(blobs) < 2 or not any(blob.at_edge for blob in blobs):
        return
    things = mask_of(blobs, shape)
    _, groups = cv2.connectedComponents(grown(things, BLOBS.attached))
    own = [int(groups[blob.contour[0, 0, 1], blob.contour[0, 0, 0]]) for blob in blobs]
    for group in {each for each, blob in zip(own, blobs, strict=True) if blob.at_edge} - {0}:
        members = [blob for each, blob in zip(own, blobs, strict=True) if each == group]
        if sum(blob.pixels for blob in members) > BLOBS.large_at_edge * things.size:
            for blob in members:
                blob.attached = not blob.large and len(members) > 1
