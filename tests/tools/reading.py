"""Times reading beside YOLO11n: python -m tests.tools.reading YOLO11N.onnx [PHOTOS].

PHOTOS holds the real `catan` set. Times are the process's own, so other work disturbs them less.
"""

import sys
import time
from itertools import cycle
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from calibration.dice.teaching import Sample, teach
from models import BUILT_IN_SETS
from models.inputs import cut_example
from models.runtime import Network
from tests.support.laid_out import laid_out
from tests.tools.teaching import USUAL_PHOTOS
from vision import Frame, Reader, Settler, Tray, read_photo
from vision.detect.classifier import classify
from vision.detect.finder import find

SHAPE, DIE, ROUNDS = (1232, 1640), 72, 40
CATAN_DIE = 55
SEVEN = ["d4-3", "d6-5", "d8-7", "d10-4", "d100-30", "d12-11", "d20-17"]


def picture_of(count):
    marks = [("skull", "shield", "skull", "black-shield")[n % 4] for n in range(count)]
    return laid_out(marks, "heroquest", DIE, 5 if count <= 10 else 13, 1.55, SHAPE)[0]


def still_tray(reader, picture):
    """Feeds one more frame at each call, with the Pi's 640 by 480 preview and some noise."""
    small = cv2.resize(picture, (640, 480))
    noise = np.random.default_rng(0).normal(0, 2, (4, *small.shape))
    previews, settler = np.clip(small + noise, 0, 255).astype(np.uint8), Settler(reader)
    frames = (Frame(n / 30, previews[n % 4], lambda: picture) for n in range(10**6))
    return lambda: settler.feed(next(frames))


def milliseconds(jobs):
    """Medians, with the jobs taking turns so that a busy moment slows them all alike."""
    times = {name: [] for name in jobs}
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            start = time.process_time()
            job()
            times[name].append((time.process_time() - start) * 1000)
    return {name: median(each) for name, each in times.items()}


def each_in_turn(job, inputs):
    inputs = cycle(inputs)
    return lambda: job(next(inputs))


def real_jobs(folder):
    paths = sorted(folder.glob("*.jpg"))
    if not paths:
        print("Real photos are not timed, as they were not found.")
        return {}
    pictures, d6 = [read_photo(path).pixels for path in paths], BUILT_IN_SETS["d6"]
    tray = Tray(*pictures[0].shape[1::-1], CATAN_DIE)
    return {
        "catan, calibrated": each_in_turn(Reader(d6, tray).read, pictures),
        "  finding": each_in_turn(lambda picture: find(picture, CATAN_DIE), pictures),
        "catan, no tray file": each_in_turn(Reader(d6).read, pictures),
        "catan, read_photo": each_in_turn(read_photo, paths),
        "  cv2.imread": each_in_turn(cv2.imread, map(str, paths)),
    }


def main(baseline, photos=USUAL_PHOTOS):
    yolo, blank = Network(baseline), np.zeros((1, 3, 640, 640), np.float32)
    dice, ten, hundred = BUILT_IN_SETS["heroquest"], picture_of(10), picture_of(100)
    calibrated, plain = Reader(dice, Tray(SHAPE[1], SHAPE[0], DIE)), Reader(dice)
    found = [
        len(r.read(p).dice) for r, p in ((calibrated, ten), (plain, ten), (calibrated, hundred))
    ]
    assert found == [10, 10, 100], found
    spots = find(ten, DIE)[:10, :3]
    examples = [cut_example(ten, *spot) for spot in spots]
    samples = [
        Sample(cut_example(ten, die.x, die.y, die.size), die.mark) for die in plain.read(ten).dice
    ]
    taught = Reader(teach("taught", samples)[0].dice_set, calibrated.tray)
    seven = laid_out(SEVEN, die=DIE, shape=SHAPE)[0]
    mixed = Reader(tray=calibrated.tray)
    assert [bool(die.shape) for die in mixed.read(seven).dice] == [True] * 7
    took = milliseconds(
        {
            "YOLO11n at 640 px, inference alone": lambda: yolo(blank),
            "10 dice, calibrated": lambda: calibrated.read(ten),
            "  shrinking and finding": lambda: find(ten, DIE),
            "  cutting": lambda: [cut_example(ten, *spot) for spot in spots],
            "  classifying": lambda: classify(examples, (0,)),
            "10 dice, no tray file": lambda: plain.read(ten),
            "10 taught dice, calibrated": lambda: taught.read(ten),
            "7 numbered dice, calibrated": lambda: mixed.read(seven),
            "100 dice, calibrated": lambda: calibrated.read(hundred),
            "a frame of a still tray": still_tray(calibrated, ten),
        }
        | real_jobs(photos / "catan")
    )
    yardstick = next(iter(took.values()))
    limits = {
        "10 dice, calibrated": yardstick * 0.2,
        "catan, calibrated": yardstick * 0.2,
        "10 dice, no tray file": yardstick * 0.6,
        "catan, no tray file": yardstick * 0.6,
        "7 numbered dice, calibrated": yardstick * 0.4,
        "100 dice, calibrated": took["10 dice, calibrated"] * 10,
        "a frame of a still tray": yardstick * 0.01,
    }
    for name, value in took.items():
        line = f"{name:36}{value:8.2f} ms {value / yardstick:7.1%}"
        if name in limits:
            line += (
                f"  target {limits[name]:.2f} ms: {'met' if value <= limits[name] else 'MISSED'}"
            )
        print(line)
    return int(any(took[name] > limit for name, limit in limits.items() if name in took))


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
