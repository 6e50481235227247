"""Plays real videos live to a starved server: python -m tests.tools.slow_computer YOLO11N.onnx.

The server is pinned to one core, and stopped and continued a hundred times a second, so that it
has as little of that core as would make YOLO11n take the stated time.
"""

import json
import os
import signal
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from statistics import median

import cv2
import numpy as np

from calibration.evaluate.video_labels import read_video_labels
from calibration.evaluate.video_score import Report, judge_throws, tally
from device.cameras import video_frames
from models.runtime import Network
from tests.support.mjpeg_server import in_real_time, jpegs_of, mjpeg_server
from tests.support.processes import call, served, stream
from tests.tools.server import CLIPS, SECOND_OF_REST

MARKS = {"throw-and-collect.mp4": "11234", "throw-and-rest.mp4": "22235"}
MIRRORS = (lambda picture: picture, *(partial(cv2.flip, flipCode=axis) for axis in (1, 0, -1)))
PERIOD, LEAD_IN, LEAD_OUT, FPS = 0.01, 1.0, 4.0, 30
# YOLO11n's time on the starved server, and the most that rest to event may then take.
TARGETS = {0.3: 0.6, 0.6: None}


@contextmanager
def on_cores(cores):
    """Processes started meanwhile stay there."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores)
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


def yolo_seconds(path, core):
    with on_cores({core}):
        yolo, blank, took = Network(path), np.zeros((1, 3, 640, 640), np.float32), []
        for _ in range(12):
            start = time.process_time()
            yolo(blank)
            took.append(time.process_time() - start)
    return median(took)


@contextmanager
def starved(process, share):
    def throttle():
        while not done.is_set():
            time.sleep(share * PERIOD)
            process.send_signal(signal.SIGSTOP)
            time.sleep((1 - share) * PERIOD)
            process.send_signal(signal.SIGCONT)

    done = threading.Event()
    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def follow(lines, reports):
    with suppress(OSError, ValueError):
        for line in lines:
            if line.startswith(b'data: {"'):
                for throw in json.loads(line[5:])["throws"]:
                    marks = tuple(sorted(die["mark"] for die in throw["dice"]))
                    reports.setdefault(throw["id"], Report(time.monotonic(), marks, throw["sure"]))


def play(jpegs, share, core, rest=0.0):
    """The reports, timed from `rest`. A still picture goes before and after the clip."""

    def still(jpeg, seconds):
        return in_real_time((n / FPS, jpeg) for n in range(round(seconds * FPS)))

    def camera():
        while not begun.is_set():
            yield from still(jpegs[0][1], 0.2)
        yield from still(jpegs[0][1], LEAD_IN)
        rests.put(time.monotonic() + rest)
        yield from in_real_time(jpegs)
        yield from still(jpegs[-1][1], LEAD_OUT)
        ended.set()

    begun, ended, rests, reports = threading.Event(), threading.Event(), SimpleQueue(), {}
    with ExitStack() as running:
        folder = running.enter_context(tempfile.TemporaryDirectory())
        source = running.enter_context(mjpeg_server(camera, stall=True))
        with on_cores({core}):
            server, port = running.enter_context(served(folder, "--camera", source.url))
        while call(port, "/api/v1/state")["camera"]["state"] != "watching":
            time.sleep(0.1)
        lines = running.enter_context(stream(port, "/api/v1/stream"))
        listener = threading.Thread(target=follow, args=(lines, reports))
        listener.start()
        with starved(server, share):
            begun.set()
            ended.wait()
        server.terminate()
        listener.join()
    rested = rests.get()
    return [Report(each.time - rested, each.marks, each.sure) for each in reports.values()]


def survives_upsets(share, core):
    """After the view has changed, only the first throw may be asked about."""
    met = True
    for video in read_video_labels(CLIPS.parent / "videos/upsets.jsonl"):
        reports = play(jpegs_of(video_frames(video.path), MIRRORS[0]), share, core)
        counts = tally(judge_throws(video.throws, reports))
        met &= counts["right"] + min(counts["asked"], 1) == counts["throws"]
        met &= not counts["phantoms"]
        print(f"{video.source}, {share:.0%} of a core: {counts}")
    print(f"  {'met' if met else 'MISSED'}")
    return met


def main(baseline):
    if not CLIPS.is_dir():
        print(f"A slow computer is not measured: there is no {CLIPS}.", file=sys.stderr)
        return 0
    core = max(os.sched_getaffinity(0))
    whole_core, missed = yolo_seconds(baseline, core), False
    clips = [(n, jpegs_of(video_frames(CLIPS / n), mirror)) for n in MARKS for mirror in MIRRORS]
    for seconds, longest in TARGETS.items():
        share, judged = whole_core / seconds, []
        for name, jpegs in clips:
            judged += judge_throws([MARKS[name]], play(jpegs, share, core, SECOND_OF_REST[name]))
        counts = tally(judged)
        waits = [each.report.time for each in judged if each.label and each.report]
        wait = median(waits) if waits else float("inf")
        met = not (
            counts["wrong"] or counts["phantoms"] or counts["lost"] or wait > (longest or wait)
        )
        missed |= not met
        print(f"YOLO11n at {seconds * 1000:.0f} ms, {share:.0%} of a core: {counts}")
        print(f"  rest to event: median {wait:.2f} s, worst {max(waits, default=wait):.2f} s")
        print(f"  {'met' if met else 'MISSED'}", flush=True)
    return int(not survives_upsets(whole_core / min(TARGETS), core) or missed)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
