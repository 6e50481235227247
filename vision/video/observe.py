"""Examines every frame cheaply, and says which pictures to keep. It runs no network.

Nothing here depends on what is read, so a slow reader cannot change what is observed.
"""

from enum import Enum, auto
from math import inf

import cv2
import numpy as np

from models.pixels import Image
from vision.frames import Frame
from vision.resizing import resized
from vision.tray import Tray
from vision.video import settings
from vision.video.background import Background, LightChange, aligned
from vision.video.blobs import Blob, blobs_in, mark_attached, mask_of, things_in
from vision.video.motion import (
    LEVELS,
    Difference,
    Planes,
    above,
    both,
    grown,
    middle,
    only_drifted,
    planes_of,
)
from vision.video.observation import Observation, Shift
from vision.video.shift import warped


class Keep(Enum):
    """Why a frame's picture is worth keeping."""

    FIRST = auto()
    RESTED = auto()
    """Something has come to rest."""
    HEAP = auto()
    """Something large has come to rest: a hand, or a heap of dice."""
    SPARE = auto()
    """For a second opinion, or for dice beside an arm."""


class Observer:
    """`tray` is in pixels of the full-size picture."""

    def __init__(self, first: Frame, tray: Tray) -> None:
        height, width = first.preview.shape[:2]
        usual = (settings.GRID_PIXELS / (height * width)) ** 0.5
        fine = tray.die_size and settings.LEAST_DIE_PIXELS * tray.width / tray.die_size / width
        self._zoom = min(1, max(usual, fine))
        small = resized(first.preview, self._zoom)
        self._scale, self._shape = tray.width / small.shape[1], small.shape[:2]
        across, down = self._shape[1] / tray.width, self._shape[0] / tray.height
        self._in_tray = grown(tray.scaled(across, down).mask().astype(np.uint8), 2)
        self._last, self._thumbnail = planes_of(small), _thumbnail(small)
        self._background = Background(self._last)
        self._covered = np.zeros(self._shape, np.uint8)
        # When each pixel last moved, in seconds before the last frame.
        self._still_for = np.full(self._shape, 1e3, np.float32)
        self._time = self._learned_at = self._stirred_at = first.time
        self._shifted_at = self._pictured_at = self._arm_pictured_at = self._flight_at = -inf
        self._heap_pictured_at = self._relit_at = -inf
        self._spares: list[float] = []
        self._noise, self._quiet, self._blind = 0.0, True, False
        self._busy, self._without_arms = (False, False), 0.0

    def observe(self, frame: Frame) -> tuple[Observation, Keep | None] | None:
        """None for a frame that came too soon or is too dark."""
        time, seconds = frame.time, frame.time - self._time
        if seconds < settings.SHORTEST_FRAME:
            return None
        self._time, small = time, resized(frame.preview, self._zoom)
        blind, self._blind = self._blind or seconds > settings.BLIND_GAP, False
        thumbnail = _thumbnail(small)
        self._without_arms += 0 if self._busy[1] else seconds
        if self._quiet and not self._spares and not self._differs(thumbnail):
            return Observation(time, steady=self._steady), None
        self._thumbnail, now, background = thumbnail, planes_of(small), self._background
        shift = background.align(now, self._covered, seconds)
        if background.gain < settings.DARKNESS:
            self._blind, self._quiet = True, False
            return None
        if abs(background.gain - 1) > settings.LAMP_CHANGE:
            self._relit_at = time
        if shift != Shift():
            self._shifted_at = time
        blobs, shade = self._blobs(now, shift, seconds)
        keep = self._keep([blob for blob in blobs if self._worth_a_picture(blob)])
        self._learn(blobs, shade, keep)
        quiet = not blobs and not cv2.countNonZero(shade) > shade.size / 100
        if quiet and not self._quiet:
            background.drop_ghosts()
        self._last, self._quiet = now, quiet
        regions = tuple(blob.region(self._scale, time) for blob in blobs if self._matters(blob))
        scaled = Shift(shift.turn, shift.offset * self._scale)
        return Observation(time, regions, scaled, self._steady, blind), keep

    @property
    def busy(self) -> bool:
        """Whether the last frame showed anything that is not yet background."""
        return not self._quiet

    @property
    def _steady(self) -> bool:
        return self._time - self._shifted_at > settings.STEADY_AFTER

    @property
    def _handless(self) -> bool:
        """Whether the background is known to have no hand in it."""
        return self._without_arms > settings.EMPTY_OF_HANDS

    @property
    def _least_change(self) -> float:
        return max(settings.CHANGE, settings.CHANGE_OVER_NOISE * self._noise)

    def _differs(self, thumbnail: Image) -> bool:
        changed = above(cv2.absdiff(thumbnail, self._thumbnail), self._least_change)
        return cv2.countNonZero(changed) >= settings.LEAST_MOVING_PIXELS

    def _matters(self, blob: Blob) -> bool:
        return bool((self._in_tray[blob.part] & blob.inside).any())

    def _worth_a_picture(self, blob: Blob) -> bool:
        return not blob.bare and not blob.sliver and self._matters(blob)

    def _blobs(self, now: Planes, shift: Shift, seconds: float) -> tuple[list[Blob], Image]:
        last = aligned(self._last, shift, now)
        last = LightChange(now, last, self._covered).on(last)
        noise = middle(cv2.absdiff(now[1], last[1])[::5, ::5])
        self._noise += (min(noise, self._noise + 1) - self._noise) * 0.2
        slack = settings.EDGE_SLACK if self._steady else settings.SHAKY_EDGE_SLACK
        motion = Difference(now, last, self._least_change, slack)
        moving = motion.things
        if cv2.countNonZero(motion.shade) >= settings.LEAST_REGION_PIXELS:
            self._stirred_at = self._time
        new, bare, change = self._background.compare(self._least_change, slack)
        blobs = things_in(new | (moving & ~grown(bare, 1)), change.crisp | motion.crisp)
        blobs += blobs_in(bare, bare=True)
        mark_attached(blobs, self._shape)
        swaying, changed = not (self._steady and self._background.firm), new | change.shade
        self._still_for = warped(self._still_for, shift, self._still_for) + np.float32(seconds)
        for blob in blobs:
            stirred, still_for = both(moving[blob.part], blob.inside), self._still_for[blob.part]
            least = max(settings.LEAST_MOVING_PIXELS, settings.MOVING_SHARE * blob.pixels)
            if cv2.countNonZero(stirred) >= least and not (
                swaying and not blob.large and only_drifted(now[1], last[1], blob.box, seconds)
            ):
                still_for[stirred > 0] = 0
            blob.moved_at = self._time - cv2.minMaxLoc(still_for, blob.inside)[0]
            if self._time - blob.moved_at >= settings.BRIEFLY and not (blob.bare or blob.sliver):
                blob.ghost = self._is_ghost(blob)
            if blob.large and not self._steady and blob.share_in(changed) < settings.FILLED:
                blob.ghost = True
        self._covered = grown(mask_of([b for b in blobs if not b.sliver], self._shape), 3)
        return blobs, change.shade

    def _is_ghost(self, blob: Blob) -> bool:
        mask, background = mask_of([blob], self._shape), self._background
        still = self._time - blob.moved_at
        relit = blob.at_edge and self._time - self._relit_at < settings.AFTER_LAMP
        if relit and blob.large and background.is_light(mask, self._least_change):
            return True
        suspect = blob.large and still > settings.STILLER_THAN_A_HAND
        if suspect and background.was_shaded(mask, self._least_change):
            return True
        # A smooth hand on a patterned table looks like a ghost, and a faint one like light, but
        # only the first frame can have put a hand into the background.
        handlike = self._handless and blob.pixels > settings.LARGE_ANYWHERE * mask.size
        suspect = still > settings.STILLER_THAN_A_HOVER if handlike else suspect
        if suspect and background.is_light(mask, self._least_change):
            return True
        return not (handlike and still < settings.AFTER_LAMP) and background.is_ghost(
            mask, blob.box
        )

    def _keep(self, blobs: list[Blob]) -> Keep | None:
        time = self._time
        if any(blob.moved_at == time and not blob.large and not blob.at_edge for blob in blobs):
            self._flight_at = time
        busy = any(blob.moved_at == time for blob in blobs), any(blob.large for blob in blobs)
        if any(was > now for was, now in zip(self._busy, busy, strict=True)):
            # Motion has ended or an arm has left. Faint dice may have changed without showing it.
            self._spares = sorted([*self._spares, time + settings.BRIEFLY])
        self._busy = busy
        rested = any(self._may_learn(blob) for blob in blobs)
        if rested and time - self._pictured_at >= settings.BETWEEN_PICTURES:
            self._pictured_at = self._arm_pictured_at = time
            self._spares = [time + after for after in settings.SPARE_PICTURES]
            return Keep.RESTED
        if any(
            self._heap_pictured_at < blob.moved_at + settings.LARGE_RESTS <= time
            for blob in blobs
            if blob.large
        ):
            self._heap_pictured_at = self._arm_pictured_at = time
            self._spares = self._spares or [time + settings.SPARE_PICTURES[1]]
            return Keep.HEAP
        beside_arm = (
            time - self._arm_pictured_at >= settings.BETWEEN_ARM_PICTURES
            and time - self._flight_at < settings.AFTER_FLIGHT
            and any(blob.large or blob.attached for blob in blobs)
        )
        if beside_arm or (self._spares and time >= self._spares[0]):
            self._arm_pictured_at = time
            self._spares = [due for due in self._spares if due > time]
            return Keep.SPARE
        return None

    def _may_learn(self, blob: Blob) -> bool:
        needed = settings.BRIEFLY
        if blob.large and not blob.ghost:
            needed = settings.LARGE_BECOMES_BACKGROUND
        elif blob.large or blob.attached:
            needed = settings.ATTACHED_BECOMES_BACKGROUND
        return self._time - blob.moved_at >= needed

    def _learn(self, blobs: list[Blob], shade: Image, keep: Keep | None) -> None:
        """What has stopped becomes background, once there is a picture of it."""
        for blob in blobs:
            recorded = keep is Keep.RESTED or not self._worth_a_picture(blob)
            blob.learned = recorded and self._may_learn(blob)
        learned = [blob for blob in blobs if blob.learned]
        # Pieces of a hand pass for ghosts or for light. While one is about, the table is kept as
        # it was, so that whatever is learned by mistake shows as bare when the hand has gone.
        hands = [blob for blob in blobs if self._handless and (blob.large or blob.attached)]
        if not learned and self._time - self._learned_at < settings.REFRESH:
            return
        uncovered = [blob for blob in learned if blob.bare or (blob.ghost and not hands)]
        things = grown(mask_of([b for b in learned if b not in uncovered], self._shape), 1)
        table = grown(mask_of(uncovered, self._shape), 1)
        others = [blob for blob in blobs if not blob.learned]
        # A shadow, or a hand the colour of the table, is no background while anything is going on.
        busy = grown(mask_of(others, self._shape) | shade, 2)
        if hands:
            # A camera that moves cannot do without a fresh background.
            near = grown(mask_of(hands, self._shape), settings.UNSEEN_HAND_PIXELS)
            busy |= 255 if self._steady else near
        elif not others and self._time - self._stirred_at > settings.SHADE_BECOMES_BACKGROUND:
            busy[:] = 0
        self._background.learn(busy & ~things & ~table, things, table)
        self._learned_at = self._time


def _thumbnail(small: Image) -> Image:
    """A half-size copy with its channels side by side, to test cheaply for any change."""
    return cv2.LUT(cv2.blur(small, (3, 3))[::2, ::2].reshape((len(small) + 1) // 2, -1), LEVELS)
