"""The view as it last lay at rest, and the table beneath the things in it."""

import cv2
import numpy as np

from models.pixels import Image
from vision.video import settings
from vision.video.motion import (
    BRIGHTNESS,
    Difference,
    Planes,
    above,
    both,
    edges,
    grown,
    middle,
    without,
)
from vision.video.observation import Shift
from vision.video.shift import Anchors, warped

_SAMPLE = np.s_[3::7, 3::7]


class LightChange:
    """How the lamp and the exposure of `now` differ from those of `then`, outside `covered`."""

    def __init__(self, now: Planes, then: Planes, covered: Image, gain: float = 1) -> None:
        free = covered[_SAMPLE] == 0
        free = free if free.mean() > 0.15 else np.ones_like(free)
        new, old = (BRIGHTNESS[each[0][_SAMPLE][free]] + 1 for each in (now, then))
        gains = new / old
        # An arm and its shadow can fill more than half of the view.
        alike = np.abs(gains - gain) < settings.SAME_LAMP * gain
        self.gain = middle(gains[alike] if alike.mean() > settings.LIT_ALIKE else gains)
        alike = np.abs(gains - self.gain) <= settings.SAME_LAMP * self.gain
        self.tints = [
            middle((tint[_SAMPLE].astype(int) - before[_SAMPLE])[free][alike])
            for tint, before in zip(now[2:], then[2:], strict=True)
        ]

    def on(self, planes: Planes) -> Planes:
        levels, detail, *tints = planes
        if abs(self.gain - 1) > 0.015:
            table = np.interp(BRIGHTNESS * self.gain, BRIGHTNESS, np.arange(256))
            levels = cv2.LUT(levels, table.round().astype(np.uint8))
        shifted = (
            cv2.convertScaleAbs(tint, beta=by) if by else tint
            for tint, by in zip(tints, self.tints, strict=True)
        )
        return levels, detail, *shifted


def aligned(planes: Planes, shift: Shift, now: Planes) -> Planes:
    return tuple(warped(plane, shift, behind) for plane, behind in zip(planes, now, strict=True))


class Background:
    """Call `align` with each frame; the other methods are then about that frame."""

    def __init__(self, planes: Planes) -> None:
        self._scene = self._aligned = self._table = self._now = self.scene = planes
        self._things: Image = np.zeros_like(planes[0])
        self._anchors: Anchors | None = None
        self._shift = Shift()
        self._lighting = LightChange(planes, planes, self._things)

    @property
    def firm(self) -> bool:
        """Whether any moving of the camera would be noticed."""
        return self._anchors is not None and self._anchors.firm

    @property
    def gain(self) -> float:
        """How many times as bright the frame is."""
        return self._lighting.gain

    def align(self, now: Planes, covered: Image, seconds: float) -> Shift:
        """Brings `scene` to the view and the light of `now`. Gives the shift since last time."""
        self._anchors = self._anchors or Anchors(self._scene[1])
        before, self._now = self._shift, now
        self._shift = self._anchors.follow(now[1], before, covered, seconds)
        if self._shift != before:
            self._aligned = aligned(self._scene, self._shift, now)
        self._lighting = LightChange(now, self._aligned, covered, self._lighting.gain)
        self.scene = self._lighting.on(self._aligned)
        return Shift() if self._shift == before else before.undone.then(self._shift)

    def compare(self, least: float, slack: float) -> tuple[Image, Image, Difference]:
        """Masks of what is new and of where the table shows again, and the whole change."""
        change = Difference(self._now, self.scene, least, slack)
        solid = change.solid()
        bare = both(solid, self._things_now())
        if cv2.countNonZero(bare):
            left, top, width, height = cv2.boundingRect(bare)
            part = np.s_[top : top + height, left : left + width]
            now, table = (tuple(p[part] for p in each) for each in (self._now, self._table_now()))
            against_table = Difference(now, table, least, slack)
            bare[part] &= ~against_table.things
        return solid & ~bare, bare, change

    def is_ghost(self, mask: Image, box: tuple[int, int, int, int]) -> bool:
        """Whether the part in `mask` stood out from its surroundings more than it does now."""
        return _stands_out_more(self.scene, self._now, mask, box)

    def drop_ghosts(self) -> None:
        """Where the remembered table shows a thing and the view does not, the view is the table.

        Left alone, a die or a finger that was once taken for table spreads with every throw.
        """
        if not cv2.countNonZero(self._things):
            return
        solid = cv2.morphologyEx(self._things, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        count, parts, stats, _ = cv2.connectedComponentsWithStats(solid)
        for part in range(1, count):
            mask, (left, top, width, height, _) = np.uint8(255) * (parts == part), stats[part]
            if _stands_out_more(self._table, self._scene, mask, (left, top, width, height)):
                solid[parts == part] = 0
        self._table, self._things = _patched(self._scene, self._table, solid), solid

    def is_light(self, mask: Image, least: float) -> bool:
        """Whether a part lacks the outline that an arm would bring in from the edge of the view."""
        return not self._is_outlined(mask, least, or_smoothed=True)

    def was_shaded(self, mask: Image, least: float) -> bool:
        """Whether a part is only lighter, as where a shadow lay for long enough to be learned."""
        pairs = list(zip(self._now, self.scene, strict=True))
        lighter = cv2.mean(self._now[0], mask)[0] > cv2.mean(self.scene[0], mask)[0]
        tinted = any(
            cv2.mean(cv2.absdiff(*pair), mask)[0] > settings.SAME_TINT for pair in pairs[2:]
        )
        return lighter and not tinted and not self._is_outlined(mask, least, or_smoothed=False)

    def _is_outlined(self, mask: Image, least: float, or_smoothed: bool) -> bool:
        drawn = np.zeros_like(mask)
        for now, then, weight in zip(self._now, self.scene, (1, 0, 2, 2), strict=False):
            if weight:
                new, old = edges(now), edges(then)
                gained, lost = cv2.subtract(new, grown(old, 1)), cv2.subtract(old, grown(new, 1))
                changed = cv2.max(gained, lost) if or_smoothed else gained
                drawn |= above(changed, 0.7 * least / weight)
        drawn = both(drawn, grown(mask, 2))
        _, parts = cv2.connectedComponents(grown(drawn, 2))
        margin = 2 * settings.EDGE_PIXELS
        rim = parts.copy()
        rim[margin:-margin, margin:-margin] = 0
        pixels = np.bincount(parts[drawn > 0], minlength=parts.max() + 1)
        return bool((pixels[np.unique(rim)] >= settings.NEW_OUTLINE).any())

    def learn(self, except_for: Image, things: Image, table: Image) -> None:
        """Take up the frame. `things` were put on the table, and at `table` it shows again."""
        beneath = self._table_now()
        self._things = (self._things_now() & ~table) | things
        hidden = self._things | except_for
        self._table = _patched(self._now, beneath, hidden)
        self._scene = self._aligned = self.scene = _patched(self._now, self.scene, except_for)
        self._anchors, self._shift = None, Shift()
        self._lighting.gain, self._lighting.tints = 1, [0] * len(self._lighting.tints)

    def _things_now(self) -> Image:
        if self._shift == Shift():
            return self._things
        moved = warped(self._things, self._shift, np.zeros_like(self._things))
        return cv2.threshold(moved, 127, 255, cv2.THRESH_BINARY)[1]

    def _table_now(self) -> Planes:
        return self._lighting.on(aligned(self._table, self._shift, self._now))


def _patched(planes: Planes, patches: Planes, mask: Image) -> Planes:
    return tuple(cv2.copyTo(a, mask, b.copy()) for a, b in zip(patches, planes, strict=True))


def _stands_out_more(
    one: Planes, other: Planes, mask: Image, box: tuple[int, int, int, int]
) -> bool:
    left, top, width, height = box
    part = np.s_[max(0, top - 4) : top + height + 4, max(0, left - 4) : left + width + 4]
    inside = mask[part]
    around, outline = without(grown(inside, 3), inside), edges(inside)

    def standing_out(planes: Planes) -> float:
        levels, _, *tints = (plane[part] for plane in planes)
        total = 0.0
        for plane, weight in (levels, 1), *((tint, 2) for tint in tints):
            total += weight * abs(cv2.mean(plane, inside)[0] - cv2.mean(plane, around)[0])
            total += weight * cv2.mean(edges(cv2.blur(plane, (3, 3))), outline)[0]
        grain = edges(levels)
        return total + abs(cv2.mean(grain, inside)[0] - cv2.mean(grain, around)[0])

    return standing_out(one) > settings.GHOST_RATIO * standing_out(other)
