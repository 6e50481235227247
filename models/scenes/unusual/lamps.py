"""A small, bright lamp: black shadows, and coloured light in those of clear dice."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from models.scenes.paint import between, fill, softened
from models.scenes.renderer import Pose, Renderer

_SHARE = 0.4


def under_hard_lamp(rng: Generator, renderer: Renderer, poses: Sequence[Pose]) -> Renderer:
    if rng.random() > _SHARE:
        return renderer
    lamp, glow = renderer.lamps[0], np.zeros_like(renderer.floor)
    for pose in poses:
        if pose.solid.translucency:
            outline = renderer.shadow(pose, lamp)
            focus = outline.mean(0) * 1.3 - pose.place * 0.3
            light = pose.solid.body.mean((0, 1)) * rng.uniform(0.3, 1.2)
            fill(glow, focus + (outline - outline.mean(0)) * rng.uniform(0.4, 0.9), light)
    return replace(
        renderer,
        floor=cv2.add(renderer.floor, softened(glow, between(rng, 0.8, 4))),
        lamps=(lamp,),
        ambient=rng.uniform(0.08, 0.4),
        softness=between(rng, 0.01, 0.06),
    )
