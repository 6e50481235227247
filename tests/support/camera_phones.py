"""Chromium as the phone that is the camera, with a file in place of its lens."""

import shutil
from contextlib import contextmanager

import cv2
import numpy as np

from device.cameras import video_frames
from tests.support.phones import SMALL_PHONE, Phone
from tests.support.processes import PATIENCE
from vision.resizing import shrink

FPS = 30
"""Chromium plays an MJPEG file at this rate, over and over."""
NAME = "table.local"

_REOPEN = """() => {
  const [track] = document.querySelector("video").srcObject.getTracks();
  track.stop();
  track.dispatchEvent(new Event("ended"));
}"""
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def pictures_of(clip, long_side=1280):
    """With even sides, as Chromium's fake camera needs."""
    pictures = (shrink(frame.picture(), long_side) for frame in video_frames(clip))
    return [each[: len(each) // 2 * 2, : each.shape[1] // 2 * 2] for each in pictures]


def held(picture, seconds, noise=2.0):
    """JPEGs of a view in which nothing moves, with a sensor's noise."""
    random = np.random.default_rng(1)
    few = [picture + random.normal(0, noise, picture.shape).astype("f4") for _ in range(5)]
    few = jpegs(np.clip(each, 0, 255).astype(np.uint8) for each in few)
    return [few[number % len(few)] for number in range(round(seconds * FPS))]


def jpegs(pictures):
    return [cv2.imencode(".jpg", each, (cv2.IMWRITE_JPEG_QUALITY, 90))[1] for each in pictures]


class Lens:
    """What the fake camera sees. Each time that it is opened, it plays its file from the start."""

    def __init__(self, folder):
        self.path = folder / "lens.mjpeg"

    def load(self, frames):
        self.path.unlink(missing_ok=True)
        with self.path.open("wb") as file:
            file.writelines(frames)

    def show(self, phone, frames):
        """The page takes it for a camera that failed, and opens it again."""
        self.load(frames)
        phone.page.evaluate(_REOPEN)


@contextmanager
def browser_with(playwright, lens):
    """Yields a function that opens an address on a new phone. Only `NAME` is known to it."""
    flags = [
        f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND",
        # Or a machine with no graphics card emulates one, at twice the cost.
        "--disable-gpu",
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={lens.path}",
    ]
    browser = playwright.chromium.launch(executable_path=chromium_program(), args=flags)

    def open_phone(address, script="", past_warning=True):
        context = browser.new_context(viewport=SMALL_PHONE, ignore_https_errors=past_warning)
        context.set_default_timeout(PATIENCE * 1000)
        context.add_init_script(script)
        phone = Phone(context.new_page())
        phone.page.goto(address.replace("127.0.0.1", NAME))
        return phone

    try:
        yield open_phone
    finally:
        browser.close()
        lens.path.unlink(missing_ok=True)


def chromium_program():
    return shutil.which("chromium") or shutil.which("chromium-browser")
