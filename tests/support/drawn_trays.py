"""Plain drawings of a tray, with the dice's places known, for tests that need no model."""

import cv2
import numpy as np

from vision import Die

FLOOR = (160, 100), (800, 620)
PLACES = ((300, 250), (480, 400), (620, 220), (380, 520))


def tray_view(places=PLACES, size=48, floor=(60, 110, 40), shape="box", shift=0, body=235):
    picture = np.full((720, 960, 3), (90, 130, 170), np.uint8)
    if shape == "box":
        cv2.rectangle(picture, (140, 80), (820, 640), (30, 40, 70), -1)
        cv2.rectangle(picture, *FLOOR, floor, -1)
    elif shape == "round":
        cv2.circle(picture, (480, 360), 290, floor, -1)
    else:
        picture[:] = floor
    picture = np.roll(picture, shift, axis=1)
    for x, y in places:
        half = size // 2
        cv2.rectangle(picture, (x - half, y - half), (x + half, y + half), (body,) * 3, -1)
        cv2.circle(picture, (x, y), size // 6, (20 if body > 128 else 230,) * 3, -1)
    grain = np.random.default_rng(len(places)).integers(0, 5, picture.shape, np.uint8)
    dice = [Die(x, y, size, "1", "special", 1) for x, y in places]
    return cv2.add(cv2.GaussianBlur(picture, (3, 3), 0.7), grain), dice


def lit(view, gain):
    return np.clip(view[0] * np.float32(gain), 0, 255).astype(np.uint8), view[1]
