"""What changes a table for good, and what a poor connection does to its frames."""

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from models.pixels import Floats
from models.scenes.paint import (
    between,
    box,
    colour,
    direction,
    fill,
    filled,
    oval,
    pick,
    shaded,
    softened,
    turned,
)
from models.scenes.play.hands import Grip
from models.scenes.play.layers import Patch
from models.scenes.play.script import Prop, Script, Stutter
from models.scenes.play.tables import MIDDLE
from models.scenes.renderer import UP, tipped
from models.scenes.surfaces import any_surface

_SMALLEST_DIE = 23


def _move_camera(script: Script, pixels: float, angle: float, zoom: float) -> None:
    """Quickly, or so that the picture jumps, as when it froze meanwhile."""
    rng, camera = script.rng, script.camera
    offset = direction(rng.uniform(0, 2 * np.pi), pixels)
    zoom = max(zoom, _SMALLEST_DIE / script.table.die)
    camera.hold_until(script.now)
    seconds = pick(rng, (0.001, rng.uniform(0.15, 0.6)))
    camera.add(seconds, np.array([*offset, camera.last[2] + angle, zoom]))
    script.now = camera.end


def bump_camera(script: Script) -> None:
    rng = script.rng
    _move_camera(script, between(rng, 5, 45), rng.normal(0, 0.03), script.camera.last[3])


def raise_camera(script: Script) -> None:
    rng = script.rng
    _move_camera(script, rng.uniform(0, 20), rng.normal(0, 0.03), rng.uniform(0.72, 0.9))


def turn_camera(script: Script) -> None:
    angle = pick(script.rng, (np.pi, script.rng.uniform(0.1, 0.6), -script.rng.uniform(0.1, 0.6)))
    _move_camera(script, script.rng.uniform(0, 20), angle, script.camera.last[3])


def slide_tray(script: Script) -> None:
    rng, slides = script.rng, script.slides
    offset = direction(rng.uniform(0, 2 * np.pi), rng.uniform(8, 28))
    slides.hold_until(script.now)
    slides.add(rng.uniform(0.15, 0.5), np.append(offset, rng.normal(0, 0.04)))
    script.now = slides.end


def _set_down(script: Script, outline: Floats, inner: Floats, inside: float) -> None:
    """A hand leaves a thing with its middle `inside` die widths within the view, if it has room.

    `outline` and `inner` are its shape and a patch on it, in die widths along the arm.
    """
    rng, die, reach = script.rng, script.table.die, script.reach(Grip.CLAW)
    place = reach.edge(inside)
    outline, inner = (turned(each * die, reach.heading) for each in (outline, inner))
    corners = (outline + place).astype(np.float32)
    room = [
        -cv2.pointPolygonTest(corners, tuple(each.pose.place), True) / die for each in script.lying
    ]
    reach.move(place, 2)
    if min(room, default=1) >= 1:
        half = int(np.abs(outline).max() + die)
        mask = np.zeros((2 * half, 2 * half), np.uint8)
        fill(mask, outline + half)
        paint = pick(
            rng, (filled(mask.shape, colour(rng)), any_surface(rng, mask.shape, die * 2, ()))
        )
        fill(paint, inner + half, colour(rng))
        lit, shadow = shaded(paint, mask / np.float32(255)), softened(mask, die * 0.3) // 2
        picture = Patch.of(-half, -half, cv2.merge([*cv2.split(lit), cv2.max(mask, shadow)]))
        script.props.append(Prop(picture, reach, reach.time))
        script.outlines.append(corners)
    reach.hold(rng.uniform(0.1, 0.4))
    reach.leave()


def set_book(script: Script) -> None:
    inside = script.rng.uniform(1.5, 3.5) - 4
    _set_down(script, box(4, script.rng.uniform(3, 6)), box(0.4, 2) + np.array([3, 0]), inside)


def set_mug(script: Script) -> None:
    radius = script.rng.uniform(1.7, 2.4)
    drink = oval((0, 0), radius * 0.85, radius * 0.85)
    _set_down(script, oval((0, 0), radius, radius), drink, script.rng.uniform(0, 1.5))


def move_lamp(script: Script) -> None:
    """Shadows fall another way, and that of the lamp's shade lies over part of the table."""
    rng, table = script.rng, script.table
    along, renderer = direction(rng.uniform(0, 2 * np.pi)), table.renderer
    y, x = np.indices(renderer.floor.shape[:2], np.float32)
    beyond = (x - MIDDLE[0]) * along[0] + (y - MIDDLE[1]) * along[1] - rng.uniform(-60, 140)
    shade = 1 - rng.uniform(0.2, 0.5) * np.clip(beyond / between(rng, 4, 200) + 0.5, 0, 1)
    lamp = tipped(along * rng.uniform(0.3, 0.85)) @ UP
    renderer = replace(renderer, floor=shaded(renderer.floor, shade), lamps=(lamp,))
    script.lit.set(script.now, replace(table, renderer=renderer))


def stutter(script: Script) -> None:
    """Every few seconds frames are lost, or one is repeated, exactly or with other noise."""
    time = 1.0
    while (time := time + script.rng.uniform(0.5, 3.5)) < script.now - 1:
        kind = pick(script.rng, list(Stutter))
        script.stutters.set(time, kind)
        time += script.rng.uniform(0.1, 0.7 if kind is Stutter.DROPPED else 0.35)
        script.stutters.set(time, None)


UPSETS: dict[str, Callable[[Script], object]] = {
    "camera-bumped": bump_camera,
    "camera-raised": raise_camera,
    "camera-turned": turn_camera,
    "tray-slid": slide_tray,
    "book": set_book,
    "mug": set_mug,
    "lamp-moved": move_lamp,
}
