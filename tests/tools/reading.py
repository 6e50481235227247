"""Times reading and watching beside YOLO11n: python -m tests.tools.reading YOLO11N.onnx."""

import sys
import time
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from models import BUILT_IN_SETS
from models.inputs import cut_example
from models.runtime import Network
from tests.support.laid_out import laid_out
from vision import Frame, Reader, Settler, Tray
from vision.detect.classifier import classify
from vision.detect.finder import find_at_size

SHAPE, DIE, ROUNDS = (1232, 1640), 72, 40


def picture_of(count):
    marks = [("skull", "shield", "skull", "black-shield")[n % 4] for n in range(count)]
    return laid_out(marks, "heroquest", DIE, 5 if count <= 10 else 13, 1.55, SHAPE)[0]


def still_tray(reader, picture):
    """Feeds one more frame at each call, with the Pi's grey 640 by 480 preview and some noise."""
    grey = cv2.resize(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), (640, 480))
    noise = np.random.default_rng(0).normal(0, 2, (4, *grey.shape))
    previews, settler = np.clip(grey + noise, 0, 255).astype(np.uint8), Settler(reader)
    frames = (Frame(n / 30, previews[n % 4], lambda: picture) for n in range(10**6))
    return lambda: settler.feed(next(frames))


def milliseconds(jobs):
    """Medians, with the jobs taking turns so that a busy moment slows them all alike."""
    times = {name: [] for name in jobs}
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            start = time.perf_counter()
            job()
            times[name].append((time.perf_counter() - start) * 1000)
    return {name: median(each) for name, each in times.items()}


def main(baseline):
    yolo, blank = Network(baseline), np.zeros((1, 3, 640, 640), np.float32)
    dice, ten, hundred = BUILT_IN_SETS["heroquest"], picture_of(10), picture_of(100)
    calibrated, plain = Reader(dice, Tray(SHAPE[1], SHAPE[0], DIE)), Reader(dice)
    found = [
        len(r.read(p).dice) for r, p in ((calibrated, ten), (plain, ten), (calibrated, hundred))
    ]
    assert found == [10, 10, 100], found
    spots = find_at_size(ten, DIE)[:10, :3]
    examples = [cut_example(ten, *spot) for spot in spots]
    took = milliseconds(
        {
            "YOLO11n at 640 px, inference alone": lambda: yolo(blank),
            "10 dice, calibrated": lambda: calibrated.read(ten),
            "  shrinking and finding": lambda: find_at_size(ten, DIE),
            "  cutting": lambda: [cut_example(ten, *spot) for spot in spots],
            "  classifying": lambda: classify(examples, (0,)),
            "10 dice, no tray file": lambda: plain.read(ten),
            "100 dice, calibrated": lambda: calibrated.read(hundred),
            "a frame of a still tray": still_tray(calibrated, ten),
        }
    )
    yardstick = next(iter(took.values()))
    limits = {
        "10 dice, calibrated": yardstick / 3,
        "10 dice, no tray file": yardstick * 1.5,
        "100 dice, calibrated": took["10 dice, calibrated"] * 10,
        "a frame of a still tray": yardstick * 0.02,
    }
    for name, value in took.items():
        line = f"{name:36}{value:8.2f} ms {value / yardstick:7.1%}"
        if name in limits:
            line += (
                f"  target {limits[name]:.2f} ms: {'met' if value <= limits[name] else 'MISSED'}"
            )
        print(line)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
