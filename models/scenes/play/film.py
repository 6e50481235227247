"""The frames that a camera would take of a script."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from models.pixels import Floats, Image
from models.scenes.play.dice_layer import DiceLayer
from models.scenes.play.hand_layer import draw_hand, draw_shadow
from models.scenes.play.layers import Patch
from models.scenes.play.script import Script, Stutter, moved_by
from models.scenes.play.sensor import Sensor
from models.scenes.play.tables import MARGIN, MIDDLE, VIEW, Mount, Tabletop
from models.scenes.renderer import Pose

_UNMOVED = moved_by(0, 0, 0)


class Film:
    """Iterating gives each frame's time and a new picture, the same ones every time."""

    def __init__(self, script: Script, seed: int, start: float = 0) -> None:
        self._script, self._seed, self._start = script, seed, start
        self._relight(script.table)
        self._tower = None
        if script.tower:
            x, y, width, height = cv2.boundingRect(cv2.extractChannel(script.tower.picture, 3))
            self._tower = Patch.of(x, y, script.tower.picture[y : y + height, x : x + width])

    def __iter__(self) -> Iterator[tuple[float, Image]]:
        script, fps = self._script, self._table.fps
        self._relight(script.table)
        sensor, last = Sensor(np.random.default_rng(self._seed), self._table), None
        for index in range(int(self._start * fps), int(script.now * fps) + 1):
            time = index / fps
            stutter = script.stutters.at(time)
            if last is None or not stutter:
                last = self.view(time), script.light.at(time)
                picture = sensor.expose(*last)
            if stutter is not Stutter.DROPPED:
                yield time, sensor.expose(*last) if stutter is Stutter.RECODED else picture

    def view(self, time: float) -> Image:
        """What the camera faces at `time`, in even light and with no noise. Do not draw on it."""
        script, table = self._script, self._script.lit.at(time)
        if table is not self._table:
            self._relight(table)
        resting, moving = [], []
        for die in script.dice:
            state = die.states.at(time)
            if isinstance(state, Pose):
                resting.append(state)
            elif state:
                moving.append((state(time), state(time - table.shutter)))
        reaches = [reach for reach in script.reaches if reach.start <= time <= reach.time]
        canvas = self._with_resting(resting)
        props = [prop.at(time) for prop in script.props if prop.reach.start <= time]
        if moving or reaches or props or self._tower:
            canvas = canvas.copy()
        moving = [pair for pair in moving if (np.abs(pair[0].place - MIDDLE) < MIDDLE + 50).all()]
        moving.sort(key=lambda pair: pair[0].lift)
        lowest_hand = min((reach.at(time)[2] for reach in reaches if moving), default=math.inf)
        low = [pair for pair in moving if pair[0].lift / 2 <= lowest_hand]
        for pose, _ in low:
            self._dice.shadow(pose).lay_on(canvas)
        for pair in low:
            self._dice.moving(*pair).lay_on(canvas)
        if self._tower:
            self._tower.lay_on(canvas)
        for prop in props:
            prop.lay_on(canvas)
        sway, slide, camera = self._moves(time)
        canvas = self._tray_moved(canvas, sway)
        for reach in reaches:
            draw_shadow(canvas, table, reach, time)
        for reach in reaches:
            if not reach.unseen:
                draw_hand(canvas, table, reach, time)
        for pair in moving[len(low) :]:
            self._dice.moving(*pair).lay_on(canvas)
        canvas = self._tray_moved(canvas, slide)
        if np.array_equal(camera, _UNMOVED):
            return canvas[MARGIN:-MARGIN, MARGIN:-MARGIN]
        return cv2.warpAffine(
            canvas, camera - np.array([0, 0, MARGIN]), VIEW[::-1], borderMode=cv2.BORDER_REPLICATE
        )

    def top_of(self, pose: Pose, time: float) -> Floats:
        """The pixel, in the frame at `time`, of a resting cube's top, or another die's middle."""
        rise = pose.width / 2 if pose.solid.polyhedron else pose.width
        top = pose.place + self._table.renderer.view_at(pose.place)[:2, 2] * rise
        for move in self._moves(time):
            top = move @ np.append(top, 1)
        return np.asarray(top - MARGIN)

    def _relight(self, table: Tabletop) -> None:
        self._table, self._dice, self._settled = table, DiceLayer(table), table.renderer.floor
        self._resting: dict[int, tuple[Patch, Patch]] = {}

    def _moves(self, time: float) -> tuple[Floats, Floats, Floats]:
        """Of the tray under the hands; of the tray with them; and of the camera."""
        script = self._script
        sway = script.sway.at(time) + np.append(script.jolts.at(time), 0)
        slide, camera = moved_by(*script.slides.at(time)), script.camera.at(time)
        if self._table.mount is Mount.SWAYING_TRAY:
            return moved_by(*sway), slide, moved_by(*camera)
        return _UNMOVED, slide, moved_by(*camera + np.append(sway, 0))

    def _tray_moved(self, canvas: Image, sway: Floats) -> Image:
        """The table round the tray stays where it is."""
        if np.array_equal(sway, _UNMOVED):
            return canvas
        size = canvas.shape[1], canvas.shape[0]
        moved = cv2.warpAffine(canvas, sway, size, borderMode=cv2.BORDER_REPLICATE)
        if (outside := self._table.outside) is not None:
            still = cv2.warpAffine(outside, sway, size, flags=cv2.INTER_NEAREST) & outside
            cv2.copyTo(canvas, still, moved)
        return moved

    def _with_resting(self, poses: list[Pose]) -> Image:
        """Redrawn only when a die stops or starts, and each die is ray-cast once."""
        if {id(pose) for pose in poses} != self._resting.keys():
            lean = self._table.renderer.lean
            self._resting = {
                id(pose): self._resting.get(id(pose))
                or (self._dice.shadow(pose), self._dice.resting(pose))
                for pose in sorted(poses, key=lambda pose: -float(pose.place @ lean))
            }
            self._settled = self._table.renderer.floor.copy()
            for layer in zip(*self._resting.values(), strict=True):
                for patch in layer:
                    patch.lay_on(self._settled)
        return self._settled
