"""Draws dice quickly, by ray-casting few of them and turning those pictures to suit."""

import math

import cv2
import numpy as np

from models.pixels import Floats, Image
from models.scenes.paint import fill
from models.scenes.play.layers import Patch, smeared
from models.scenes.play.tables import Tabletop
from models.scenes.renderer import Pose, height_of
from models.scenes.solid import REACH, Lighting, draw_solid

# How far a cached picture may be from the true view of a die, as cosines.
_TUMBLING, _SLOW = math.cos(0.36), math.cos(0.11)


class DiceLayer:
    def __init__(self, table: Tabletop) -> None:
        self._table, self._renderer = table, table.renderer
        self._radius = int(REACH * table.die / 2 + 2)
        self._cached: dict[int, tuple[Floats, list[Image]]] = {}

    def resting(self, pose: Pose) -> Patch:
        view = self._renderer.view_at(pose.place)
        middle = self._middle(pose, view)
        corner = np.floor(middle).astype(int) - self._radius
        return Patch.of(corner[0], corner[1], self._cast(pose, view, middle - corner))

    def moving(self, pose: Pose, before: Pose) -> Patch:
        """`before` is where it was when the shutter opened."""
        view = self._renderer.view_at(pose.place)
        turned_by = math.acos(max(min(((pose.turn * before.turn).sum() - 1) / 2, 1), -1))
        picture, angle = self._nearest(pose, view, tumbling=turned_by / self._table.shutter > 5)
        scale, smear = self._table.scale_at(pose.lift / 2), pose.place - before.place
        # Turning blurs a die too, even on the spot.
        smear = np.clip(smear + turned_by * pose.width * 0.15, -60, 60)
        half = (self._radius * scale + np.abs(smear) / 2).astype(int)
        middle = self._middle(pose, view)
        corner = middle.astype(int) - half
        matrix = cv2.getRotationMatrix2D((self._radius,) * 2, -math.degrees(angle), scale)
        matrix[:, 2] += middle - corner - self._radius
        return Patch.of(corner[0], corner[1], smeared(picture, matrix, tuple(2 * half), smear))

    def shadow(self, pose: Pose) -> Patch:
        renderer = self._renderer
        outline = renderer.shadow(pose, renderer.lamps[0])
        blur = int(pose.width * (renderer.softness + 0.04 * pose.lift) * 1.3) * 2 + 1
        x, y, width, height = cv2.boundingRect(outline.astype(np.float32))
        keep: Image = np.full((height + 2 * blur, width + 2 * blur), 255, np.uint8)
        depth = (1.12 - renderer.ambient) / (1 + 0.15 * pose.lift)
        fill(keep, outline - (x - blur, y - blur), (255 * (1 - depth),))
        keep = cv2.blur(cv2.blur(keep, (blur, blur)), (blur, blur))
        return Patch(x - blur, y - blur, cv2.cvtColor(keep, cv2.COLOR_GRAY2BGR))

    def _middle(self, pose: Pose, view: Floats) -> Floats:
        # Hands are not displaced by their height, so nor are the dice that they let go.
        return np.asarray(pose.place + view[:2, 2] * (height_of(pose) - pose.lift) * pose.width / 2)

    def _nearest(self, pose: Pose, view: Floats, tumbling: bool) -> tuple[Image, float]:
        """A picture of the die from about this side, and the angle to turn it by."""
        wanted = view @ pose.turn
        turns, pictures = self._cached.get(id(pose.solid), (np.zeros((0, 3, 3)), []))
        errors = wanted @ turns.transpose(0, 2, 1)
        # Turning a picture turns its lighting, which only shows on a slow die.
        fits = errors[:, 2, 2] - (0 if tumbling else errors[:, 0, 0] < 0.8)
        if len(fits) and fits.max() > (_TUMBLING if tumbling else _SLOW):
            best = int(fits.argmax())
            (xx, xy), (yx, yy) = errors[best, :2, :2]
            return pictures[best], math.atan2(yx - xy, xx + yy)
        picture = self._cast(pose, view, np.full(2, float(self._radius)))
        self._cached[id(pose.solid)] = np.concatenate([turns, [wanted]]), [*pictures, picture]
        return picture, 0

    def _cast(self, pose: Pose, view: Floats, centre: Floats) -> Image:
        lighting = Lighting(view @ self._renderer.lamps[0], view[:, 2], self._renderer.ambient)
        sprite = draw_solid(pose.solid, view @ pose.turn, lighting, pose.width, centre, np.zeros(3))
        return cv2.convertScaleAbs(np.dstack([sprite.colours, sprite.cover * 255]))
