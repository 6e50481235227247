"""Times a phone as the camera against its targets: python -m tests.tools.phone_camera.

Chromium is the phone. It plays the real clips as its camera, on the same processors as the server
and over loopback, so a real phone's camera and Wi-Fi add their own delay.
"""

import sys
import time
from statistics import median

from flask import request, request_started
from playwright.sync_api import sync_playwright

from device.cameras import choose_camera
from device.web import listen, serving
from tests.support.camera_phones import FPS, NAME, Lens, browser_with, held, jpegs, pictures_of
from tests.support.hosting import hosting
from tests.tools.server import CLIPS, SECOND_OF_REST, phones, report
from vision import LiveSettler, Reader

PLAYS_OF_A_CLIP, STILL_SECONDS, LONG_SIDE = 5, 10, 1600
SHIELDS = {"throw-and-collect.mp4": 2, "throw-and-rest.mp4": 4}
# A speck in the corner, too small to count as movement, gets this much lighter with each frame
# from the first at rest. So the page can tell when that one was captured, even if it missed it.
SPECK, STEP = 8, 40
WATCH_SPECK = f"""addEventListener("DOMContentLoaded", () => {{
  const video = document.querySelector("video");
  const pen = new OffscreenCanvas(1, 1).getContext("2d", {{ willReadFrequently: true }});
  const look = (_, {{ captureTime }}) => {{
    pen.drawImage(video, 2, 2, 1, 1, 0, 0, 1, 1);
    const frames = Math.round(pen.getImageData(0, 0, 1, 1).data[1] / {STEP});
    const captured = Date.now() - performance.now() + captureTime;
    if (!frames) window.rested = null;
    else window.rested ??= captured - (frames - 1) * {1000 / FPS};
    video.requestVideoFrameCallback(look);
  }};
  video?.requestVideoFrameCallback(look);
}})"""


def film_of(name):
    """The clip up to just after its throw, between two stretches in which nothing moves."""
    rest = round(SECOND_OF_REST[name] * FPS)
    pictures = pictures_of(CLIPS / name, LONG_SIDE)[: rest + 12]
    for number, picture in enumerate(pictures):
        picture[:SPECK, :SPECK] = STEP * min(6, max(0, number - rest + 1))
    return [*held(pictures[0], 4), *jpegs(pictures), *held(pictures[-1], STILL_SECONDS + 8)]


def kilobytes_a_second(seconds):
    """What comes to the server in that time, headers and all."""

    def count(_app):
        sizes.append((request.content_length or 0) + len(str(request.headers)) + len(request.url))

    sizes = []
    with request_started.connected_to(count):
        time.sleep(seconds)
    return sum(sizes) / 1000 / seconds


def measure(folder):
    lens, films = Lens(folder), {name: film_of(name) for name in SECOND_OF_REST}
    lens.load(next(iter(films.values()))[:FPS])
    camera = choose_camera("phone")
    with (
        hosting(folder / "data", camera=camera, readers=(Reader, LiveSettler)) as host,
        host.site.phone_link.available("127.0.0.1", 0),
        listen("127.0.0.1", 0) as listener,
        serving(host.app, listener),
        phones(listener.getsockname()[1], 1) as on_the_phone,
        sync_playwright() as playwright,
        browser_with(playwright, lens) as open_phone,
    ):
        link = host.site.phone_link
        phone = open_phone(f"https://{NAME}:{link.port}/#{link.pairing.kept.code}", WATCH_SPECK)
        phone.sees("This phone is the camera")
        for name, film in films.items():
            took = []
            for _ in range(PLAYS_OF_A_CLIP):
                lens.show(phone, film)
                arrived = on_the_phone() + time.time() - time.perf_counter()
                took.append(1000 * arrived - phone.page.evaluate("rested"))
                (throw,) = host.player.get("throws?limit=1")["throws"]
                assert (len(throw["dice"]), throw["counts"]["shield"]) == (5, SHIELDS[name]), throw
            yield f"Dice at rest to a player's phone, {name}", median(took), "ms", 500
            yield f"  the slowest of {PLAYS_OF_A_CLIP}", max(took), "ms", None
            time.sleep(2)
            yield "  sent while they lie still", kilobytes_a_second(STILL_SECONDS), "kB/s", 100
        host.game.changes.close()


def main():
    if not CLIPS.is_dir():
        print(f"A phone as the camera is not measured: there is no {CLIPS}.", file=sys.stderr)
        return 0
    return report([measure])


if __name__ == "__main__":
    sys.exit(main())
