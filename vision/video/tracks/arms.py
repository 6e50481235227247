"""Tells arms from loose dice, and remembers what the arms have kept out of sight."""

from collections.abc import Sequence

import cv2
import numpy as np

from models.pixels import Image
from vision.tray import Tray
from vision.video.observation import Observation, Region
from vision.video.tracks.settings import REGIONS, TRACKS


def is_arm(region: Region, die: float, dice: Sequence[complex] = ()) -> bool:
    """A cup or a sleeve counts as an arm. `dice` are places where dice are known to lie."""
    least = REGIONS.arm_at_edge if region.at_edge or region.attached else REGIONS.arm_anywhere
    each = REGIONS.heap_at_edge if region.at_edge else REGIONS.heap_anywhere
    return (
        not (region.ghost or region.learned)
        and region.thickness >= REGIONS.arm_thickness * die
        and least < region.area / die**2 > each * sum(map(region.near, dice))
    )


def is_hand(arms: Sequence[Region], die: float) -> bool:
    reaching = any(arm.at_edge or arm.attached for arm in arms)
    return reaching and sum(arm.area for arm in arms) > REGIONS.hand * die**2


def could_be_a_die(region: Region, die: float) -> bool:
    blurred = region.moving and not region.at_edge
    thinnest = REGIONS.thinnest_mover if blurred else REGIONS.die_thickness
    return region.area > REGIONS.least_mover * die**2 and region.thickness > thinnest * die


def is_loose(region: Region, die: float) -> bool:
    """Whether it may be one or several dice, moving with no hand on them."""
    free = region.moving and not (region.attached or region.ghost)
    return free and could_be_a_die(region, die) and not is_arm(region, die)


class Cover:
    """`since` has, for each cell of the tray, when an arm came over it and stayed."""

    def __init__(self, tray: Tray) -> None:
        self.cell = max(tray.width, tray.height) / REGIONS.cells
        self._inside = inside = tray.scaled(1 / self.cell, 1 / self.cell).mask().astype(np.uint8)
        framed = cv2.copyMakeBorder(inside, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
        self.depth = cv2.distanceTransform(framed, cv2.DIST_L2, 3)[1:-1, 1:-1] * self.cell
        rows, columns = np.indices(inside.shape)
        self.places = np.asarray((columns + 0.5 + 1j * (rows + 0.5)) * self.cell)
        self.since = self._when_read = np.full(inside.shape, np.inf)

    def update(self, seen: Observation, arms: Sequence[Region]) -> None:
        covered = np.zeros(self.since.shape, np.uint8)
        for arm in arms:
            cv2.fillPoly(covered, [(arm.contour / self.cell).astype(np.int32)], (1,))
        covered &= self._inside | seen.whole_view
        self.since = np.where(covered, np.minimum(self.since, seen.time), np.inf)
        self._when_read = self.since if seen.detections else self._when_read

    def is_parked(self, region: Region, time: float) -> bool:
        """Whether it has long lain in one place, as a mug or a hand on the rim does."""
        at = region.centroid / self.cell
        since = self.since.take(int(at.imag), 0, mode="clip").take(int(at.real), mode="clip")
        return bool(since < time - REGIONS.parked)

    def unseen_since(self, time: float, die: float) -> Image:
        """The cells where a whole die could have lain unseen ever since `time`, or unread."""
        side = max(1, round(die * TRACKS.overlap / self.cell))
        covered = (np.minimum(self.since, self._when_read) <= time).astype(np.uint8)
        return cv2.erode(covered, np.ones((side, side), np.uint8)) > 0
