"""Tells arms from loose dice, and remembers what the arms have kept out of sight."""

from collections.abc import Sequence

import cv2
import numpy as np

from models.pixels import Image
from vision.tray import Tray
from vision.video import settings
from vision.video.observation import Region


def is_arm(region: Region, die: float, dice: Sequence[complex] = ()) -> bool:
    """A cup or a sleeve counts as an arm. `dice` are places where dice are known to lie."""
    if region.bare or region.ghost or region.thickness < settings.ARM_THICKNESS * die:
        return False
    least = settings.ARM_AT_EDGE if region.at_edge or region.attached else settings.ARM_ANYWHERE
    area = region.area / die**2
    each = settings.AREA_OF_A_DIE[not region.at_edge]
    return area > least and area > each * sum(map(region.near, dice))


def is_loose(region: Region, die: float) -> bool:
    """Whether it may be one or several dice, moving with no hand on them."""
    return (
        region.moving
        and not (region.bare or region.attached or is_arm(region, die))
        and region.area > settings.LEAST_MOVER * die**2
        and region.thickness
        > (settings.DIE_THICKNESS if region.at_edge else settings.THINNEST_MOVER) * die
    )


def is_wide_ghost(region: Region, die: float) -> bool:
    """Where a hand or its shadow used to be. Dice that land there have no regions of their own."""
    return region.ghost and region.area > settings.SURE_ARM * die**2


def could_hold_a_die(region: Region, die: float) -> bool:
    return (
        region.area > settings.LEAST_MOVER * die**2
        and region.thickness > settings.DIE_THICKNESS * die
    )


class Cover:
    """Since when each part of the tray has been under an arm without a break."""

    def __init__(self, tray: Tray) -> None:
        self._cell = max(tray.width, tray.height) / settings.COVER_CELLS
        inside = tray.scaled(1 / self._cell, 1 / self._cell).mask().astype(np.uint8)
        framed = cv2.copyMakeBorder(inside, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
        self._depth = cv2.distanceTransform(framed, cv2.DIST_L2, 3)[1:-1, 1:-1] * self._cell
        rows, columns = np.indices(inside.shape)
        self._places = np.asarray((columns + 0.5 + 1j * (rows + 0.5)) * self._cell)
        self._since = np.full(inside.shape, np.inf)

    def update(self, time: float, arms: Sequence[Region]) -> None:
        covered = np.zeros(self._since.shape, np.uint8)
        for arm in arms:
            cv2.fillPoly(covered, [(arm.contour / self._cell).astype(np.int32)], (1,))
        self._since = np.where(
            (covered > 0) & (self._depth > 0), self._since.clip(max=time), np.inf
        )

    def covered_since(self, time: float, die: float) -> Image:
        """The cells where a whole die could have lain unseen ever since `time`."""
        side = max(1, round(die * settings.OVERLAP / self._cell))
        covered = (self._since <= time).astype(np.uint8)
        return cv2.erode(covered, np.ones((side, side), np.uint8)) > 0

    def reaches_in(self, cells: Image, die: float) -> bool:
        return bool((self._depth[cells] > settings.RIM * die).any())

    def is_near(self, cells: Image, places: Sequence[complex], within: float) -> bool:
        return bool((np.abs(self._places[cells][:, None] - np.array(places)) < within).any())
