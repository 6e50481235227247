"""The view as it lies when nothing is going on."""

import cv2
import numpy as np

from models.pixels import Floats, Image
from vision.video.observation import Shift
from vision.video.scene.blobs import Blob, mask_of
from vision.video.scene.camera_motion import Anchors, aligned, warped
from vision.video.scene.difference import Difference, Planes, above, edges, grown, patched, relit
from vision.video.scene.settings import BACKGROUND

_ROUGHNESS = np.digitize(np.arange(256), BACKGROUND.roughness).astype(np.uint8) * 127


class Background:
    """Call `align` with each frame; `planes` and the other methods are then about that frame."""

    def __init__(self, planes: Planes) -> None:
        self._now = self._learned = self._aligned = self.planes = planes
        self.anchors, self._shift, self.gain = Anchors(planes[1]), Shift(), 1.0

    def align(self, now: Planes, covered: Image, seconds: float, steady: bool) -> Shift:
        """Brings `planes` to the view and the light of `now`. Gives the shift since last time."""
        before, self._now = self._shift, now
        self._shift = self.anchors.follow(now[1], before, covered, seconds, steady)
        if self._shift != before:
            self._aligned = aligned(self._learned, self._shift, now)
        self.planes, self.gain = relit(self._aligned, now, covered, self.gain)
        return Shift() if self._shift == before else before.undone.then(self._shift)

    def learn(self, except_for: Image) -> None:
        self.planes = self._learned = self._aligned = patched(self._now, self.planes, except_for)
        self.anchors, self._shift, self.gain = Anchors(self.planes[1]), Shift(), 1.0

    def novelty(self, blob: Blob) -> float:
        """From -1 to 1, how much less like its surroundings a blob looks than its place did.

        It is high for a thing, low where one was, and near 0 for a pattern that has shifted.
        """
        margin = BACKGROUND.surroundings
        part = tuple(slice(max(0, each.start - margin), each.stop + margin) for each in blob.part)
        inside = mask_of([blob], self._now[0].shape)[part]
        ring = cv2.subtract(grown(inside, margin), grown(inside, 1))
        now, then = (
            [cv2.LUT(edges(levels[part]), _ROUGHNESS), levels[part], *(t[part] for t in tints)]
            for levels, _, *tints in (self._now, self.planes)
        )
        enough = cv2.countNonZero(ring) > BACKGROUND.least_ring * blob.pixels
        most = BACKGROUND.as_common * _shares(then, ring if enough else None)
        before, after = (np.minimum(_shares(each, inside), most).sum() for each in (then, now))
        return float(before - after)


def _shares(looks: list[Image], mask: Image | None) -> Floats:
    """A histogram of coarse roughness, level and tints."""
    bins, ranges = BACKGROUND.bins[: len(looks)], [0, 256] * len(looks)
    counts = cv2.calcHist(looks, range(len(looks)), mask, bins, ranges)
    return np.asarray(counts / counts.sum())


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
