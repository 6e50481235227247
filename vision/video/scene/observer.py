"""Compares a small copy of every frame with the background, on the camera's thread."""

from dataclasses import replace
from math import inf

import cv2
import numpy as np

from models.pixels import Image
from vision.frames import Frame
from vision.resizing import resized
from vision.tray import Tray
from vision.video.observation import Observation, Shift
from vision.video.scene.background import Background, LastingChange
from vision.video.scene.blobs import Blob, blobs_in, mark_attached, mask_of, things_in
from vision.video.scene.camera_motion import aligned, warped
from vision.video.scene.difference import (
    LEVELS,
    Difference,
    Planes,
    above,
    grown,
    middle,
    planes_of,
    relit,
    without,
)
from vision.video.scene.outline import Outline
from vision.video.scene.pictures import Need, PictureChoice
from vision.video.scene.settings import BACKGROUND, BLOBS, CAMERA, CHANGE, FRAMES

_NOISE_SAMPLE = np.s_[::5, ::5]


class Observer:
    """`tray` is in pixels of the full-size picture. `busy` says that something is in progress."""

    def __init__(self, first: Frame, tray: Tray) -> None:
        height, width = first.preview.shape[:2]
        usual = (FRAMES.grid_pixels / (height * width)) ** 0.5
        fine = tray.die_size and FRAMES.least_die * tray.width / tray.die_size / width
        self._zoom = min(1, max(usual, fine))
        self._small = small = resized(first.preview, self._zoom).copy()
        self._scale, self._shape = tray.width / small.shape[1], small.shape[:2]
        self._last, self._thumbnail = planes_of(small), _thumbnail(small)
        self._background, self._lasting = Background(self._last), LastingChange(self._last)
        self._outline = Outline(tray.scaled_to(small), self._last[0])
        self._pictures, self._covered = PictureChoice(first.time), np.zeros(self._shape, np.uint8)
        self._still_for = np.full(self._shape, CAMERA.steady_after, np.float32)
        self._time = self._fresh_at = self._ticked_at = first.time
        self._shifted_at, self._noise = -inf, 0.0
        self._sweeps = self._arm_frames = 0
        """Ticks of change all over the view, and frames in which large blobs have moved."""
        self.busy = self._blind = self._noisy = False

    def observe(self, frame: Frame) -> tuple[Observation, Need | None] | None:
        """None for a frame that came too soon, repeats the last, or is too dark."""
        time, seconds = frame.time, frame.time - self._time
        if seconds < FRAMES.shortest_gap:
            return None
        if self._is_repeat(time, small := resized(frame.preview, self._zoom)):
            return None
        blind, self._blind = self._blind or seconds > FRAMES.blind_gap, False
        self._time, thumbnail = time, _thumbnail(small)
        differing = cv2.countNonZero(above(cv2.absdiff(thumbnail, self._thumbnail), self._least))
        if not (self.busy or self._pictures.waiting or differing >= BLOBS.least_moving):
            return Observation(time, steady=self._steady, whole_view=not self._outline.fits), None
        self._thumbnail, now, background = thumbnail, planes_of(small), self._background
        shift = background.align(now, self._covered, seconds, self._steady)
        if background.gain < FRAMES.dark_gain and cv2.mean(now[0])[0] < FRAMES.dark_level:
            self._blind = self.busy = True
            return None
        self._shifted_at = time if shift != Shift() else self._shifted_at
        self._lasting.shift = self._lasting.shift.then(shift)
        blobs, shade = self._blobs(now, shift, seconds)
        self.busy = bool(blobs) or cv2.countNonZero(shade) > CHANGE.least_shade * shade.size
        self._last, moved = now, self._learn(now, blobs, shade)
        in_tray = self._outline.mask
        blobs = [blob for blob in blobs if blob.share_in(in_tray)]
        need = self._pictures.need(time, [blob for blob in blobs if not blob.sliver])
        regions = tuple(blob.region(self._scale, time) for blob in blobs)
        scaled, whole_view = Shift(shift.turn, shift.offset * self._scale), not self._outline.fits
        return Observation(time, regions, scaled, self._steady, blind, moved, whole_view), need

    @property
    def _steady(self) -> bool:
        return self._time - self._shifted_at > CAMERA.steady_after

    @property
    def _least(self) -> float:
        return max(CHANGE.least, CHANGE.over_noise * self._noise)

    @property
    def _slack(self) -> float:
        return CHANGE.edge_slack if self._steady else CHANGE.shaky_slack

    def _is_repeat(self, time: float, small: Image) -> bool:
        """A frozen stream must not pass for dice at rest, but a camera may have no noise."""
        if unlike := int(np.count_nonzero(small != self._small)):
            self._noisy = self._noisy if self.busy else unlike > FRAMES.noisy * small.size
            self._small, self._fresh_at = small.copy(), time
            return False
        self._noisy &= self.busy and time - self._fresh_at <= FRAMES.longest_repeat
        return self._noisy

    def _blobs(self, now: Planes, shift: Shift, seconds: float) -> tuple[list[Blob], Image]:
        last, _ = relit(aligned(self._last, shift, now), now, self._covered)
        noise = middle(cv2.absdiff(now[1], last[1])[_NOISE_SAMPLE])
        self._noise += (min(noise, self._noise + 1) - self._noise) * CHANGE.noise_rate
        motion = Difference(now, last, self._least, self._slack)
        change = Difference(now, self._background.planes, self._least, self._slack)
        blobs = things_in(change.solid() | motion.things, change.crisp | motion.crisp)
        mark_attached(blobs, self._shape)
        swaying = not (self._steady and self._background.anchors.firm)
        self._still_for = warped(self._still_for, shift, self._still_for) + np.float32(seconds)
        faint = motion.tinted() if any(blob.large for blob in blobs) else motion.things
        for blob in blobs:
            stirred, still_for = motion.things[blob.part] & blob.inside, self._still_for[blob.part]
            if blob.large:
                stirred |= faint[blob.part] & blob.inside
            least = max(BLOBS.least_moving, BLOBS.moving_share * blob.pixels)
            if np.count_nonzero(stirred) >= least and not (
                swaying and not blob.large and blob.only_drifted(now[1], last[1], seconds)
            ):
                still_for[stirred > 0] = 0
            blob.moved_at = self._time - cv2.minMaxLoc(still_for, blob.inside)[0]
        self._judge(blobs, seconds)
        things = mask_of([blob for blob in blobs if not blob.sliver], self._shape)
        self._covered = grown(things, BLOBS.margin)
        return blobs, change.shade

    def _judge(self, blobs: list[Blob], seconds: float) -> None:
        """Marks the blobs that are ghosts, and those that have become background."""
        large = [blob.moved_at == self._time for blob in blobs if blob.large]
        steps = 1 + (seconds > BACKGROUND.longest_step)
        self._arm_frames = self._arm_frames + steps * any(large) if large else 0
        for blob in blobs:
            if not blob.sliver and (blob.large or self._rested(blob, BACKGROUND.small_rest)):
                blob.novelty = self._background.novelty(blob)
        # Beside an arm, what is like the table may be a piece of the arm.
        arm = any(blob.large and blob.novelty > BACKGROUND.plain_arm for blob in blobs)
        for blob in blobs:
            rested = self._rested(blob, BACKGROUND.small_rest)
            settled = self._rested(blob, BACKGROUND.finger_rest)
            shifted = blob.novelty < BACKGROUND.shifted
            shifted &= not self._steady or self._rested(blob, BACKGROUND.faint_rest)
            # A lamp or a jolt changes a place at once, and an arm has to travel there.
            sudden = settled and self._arm_frames < BACKGROUND.arm_frames
            blob.ghost = rested and blob.novelty < BACKGROUND.ghost
            blob.ghost |= blob.large and (sudden or (shifted and not arm))
            ready = settled if blob.large or blob.attached else rested
            blob.learned = ready and (blob.ghost or not blob.large)

    def _rested(self, blob: Blob, seconds: float) -> bool:
        return self._time - blob.moved_at >= seconds

    def _learn(self, now: Planes, blobs: list[Blob], shade: Image) -> bool:
        """Takes up what has stopped, adds lasting changes to `blobs`, and says if all changed."""
        learned = grown(mask_of([blob for blob in blobs if blob.learned], self._shape), 1)
        tick = self._time - self._ticked_at >= BACKGROUND.tick
        if not (tick or cv2.countNonZero(learned)):
            return False
        moved = _spans_the_view(mask_of([b for b in blobs if b.learned and b.large], self._shape))
        others = [blob for blob in blobs if not blob.learned]
        things = mask_of([blob for blob in others if not blob.sliver], self._shape)
        changed = grown(mask_of(others, self._shape) | shade, 2) & ~learned
        hands = mask_of([blob for blob in others if blob.large or blob.attached], self._shape)
        near_hands = grown(hands, BACKGROUND.unseen_hand)
        if tick:
            self._ticked_at = self._time
            votes = self._lasting.vote(now, changed, self._least, self._slack)
            self._sweeps = (self._sweeps + 1) * _spans_the_view(hands)
            moved |= self._sweeps >= BACKGROUND.arm_ticks
            if sum(b.novelty * b.pixels for b in others) < BACKGROUND.most_novel * hands.size:
                moved |= _spans_the_view(hands & above(votes, 1))
            lasting = without(above(votes, BACKGROUND.lasting_ticks - 1), near_hands | things)
            lasting |= above(votes, BACKGROUND.arm_ticks - 1)
            blobs += [replace(blob, learned=True) for blob in blobs_in(lasting & hands)]
            learned |= lasting
        if moved:
            learned[:] = 255
            for blob in others:
                blob.learned = blob.ghost = True
        self._background.learn((changed | near_hands) & ~learned)
        self._outline.check(self._background.planes[0])
        return moved


def _spans_the_view(mask: Image) -> bool:
    outlines = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    area = cv2.contourArea(cv2.convexHull(np.vstack(outlines))) if outlines else 0
    return area > BACKGROUND.most_of_view * mask.size


def _thumbnail(small: Image) -> Image:
    """A half-size copy with its channels side by side, to test cheaply for any change."""
    return cv2.LUT(cv2.blur(small, (3, 3))[::2, ::2].reshape((len(small) + 1) // 2, -1), LEVELS)
