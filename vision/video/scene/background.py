"""The view as it lies when nothing is going on."""

import cv2
import numpy as np

from models.pixels import Image
from vision.video.observation import Shift
from vision.video.scene.blobs import Blob
from vision.video.scene.camera_motion import Anchors, aligned, warped
from vision.video.scene.difference import Difference, Planes, above, edges, grown, patched, relit
from vision.video.scene.settings import BACKGROUND, BLOBS, CHANGE

_SURROUNDINGS = 3
# Levels count once and tints twice. Detail only repeats the levels.
_PLANE_WEIGHTS = 1, 0, 2, 2


class Background:
    """Call `align` with each frame; `planes` and the other methods are then about that frame."""

    def __init__(self, planes: Planes) -> None:
        self._now = self._former = self._learned = self._aligned = self.planes = planes
        self.anchors, self._shift, self.gain = Anchors(planes[1]), Shift(), 1.0

    def align(self, now: Planes, covered: Image, seconds: float) -> Shift:
        """Brings `planes` to the view and the light of `now`. Gives the shift since last time."""
        before, self._now = self._shift, now
        self._shift = self.anchors.follow(now[1], before, covered, seconds)
        if self._shift != before:
            self._aligned = aligned(self._learned, self._shift, now)
        self.planes, self.gain = relit(self._aligned, now, covered, self.gain)
        return Shift() if self._shift == before else before.undone.then(self._shift)

    def learn(self, except_for: Image) -> None:
        self.planes = self._learned = self._aligned = patched(self._now, self.planes, except_for)
        self.anchors, self._shift, self.gain = Anchors(self.planes[1]), Shift(), 1.0

    def remember(self, except_for: Image) -> None:
        """Before learning dice or a resting hand, so as to know the table when they have gone."""
        self._former = patched(self.planes, self._former, except_for)

    def unlike_former(self, least: float, slack: float) -> Image:
        former, _ = relit(self._former, self._now, np.zeros_like(self._now[0]), self.gain)
        change = Difference(self._now, former, least, slack)
        return change.things | change.shade

    def is_ghost(self, blob: Blob, mask: Image) -> bool:
        """Whether a blob stood out from its surroundings more than it does now."""
        margin = _SURROUNDINGS + 1
        part = tuple(slice(max(0, each.start - margin), each.stop + margin) for each in blob.part)
        inside = mask[part]
        around, outline = cv2.subtract(grown(inside, _SURROUNDINGS), inside), edges(inside)

        def contrast(plane: Image) -> float:
            return abs(cv2.mean(plane, inside)[0] - cv2.mean(plane, around)[0])

        def standing_out(planes: Planes) -> float:
            return contrast(edges(planes[0][part])) + sum(
                weight * (contrast(each) + cv2.mean(edges(cv2.blur(each, (3, 3))), outline)[0])
                for each, weight in zip((p[part] for p in planes), _PLANE_WEIGHTS, strict=False)
                if weight
            )

        return standing_out(self.planes) > BACKGROUND.ghost_ratio * standing_out(self._now)

    def is_light(self, mask: Image) -> bool:
        """Whether a part lacks the outline that an arm would bring in from the edge of the view."""
        drawn = np.zeros_like(mask)
        for now, then, weight in zip(self._now, self.planes, _PLANE_WEIGHTS, strict=False):
            if weight:
                # On a pattern, an arm also shows by the edges that it hides.
                new, old = edges(now), edges(then)
                gained, lost = cv2.subtract(new, grown(old, 1)), cv2.subtract(old, grown(new, 1))
                drawn |= above(cv2.max(gained, lost), CHANGE.steep_if_lighter / weight)
        drawn &= grown(mask, 2)
        _, parts = cv2.connectedComponents(grown(drawn, 2))
        rim, margin = parts.copy(), 2 * BLOBS.edge
        rim[margin:-margin, margin:-margin] = 0
        pixels = np.bincount(parts[drawn > 0], minlength=parts.max() + 1)
        return not (pixels[np.unique(rim)] >= BACKGROUND.new_outline).any()


class LastingChange:
    """Tells a book or a moved tray from an arm, place by place, by a running majority vote.

    Each place that differs from the background has a candidate for its new look. That gains a vote
    at each tick when it is seen and loses one when it is not, so a passing arm only delays it.
    """

    def __init__(self, planes: Planes) -> None:
        self._candidate, self.votes = planes, np.zeros_like(planes[0])
        self.shift = Shift()
        """Since the last tick."""

    def vote(self, now: Planes, changed: Image, least: float, slack: float) -> Image:
        candidate, _ = relit(aligned(self._candidate, self.shift, now), now, changed)
        change, window = Difference(now, candidate, least, slack), 2 * BACKGROUND.lasting_reach + 1
        unlike = (change.things | change.shade) & changed & 1
        nearby = cv2.boxFilter(unlike, -1, (window, window), normalize=False)
        votes = warped(self.votes, self.shift, self.votes)
        votes = np.where(nearby > BACKGROUND.lasting_noise, votes - (votes > 0), votes + 1)
        self.votes, self.shift = votes & changed, Shift()
        self._candidate = patched(now, candidate, above(self.votes, 0))
        return self.votes
