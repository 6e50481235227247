"""A video as a camera that does not loop, so that each throw in it is made once."""

from dataclasses import replace

from device.cameras import VideoCamera
from device.cameras.camera import Pace

_HELD_FPS = 30


class PlayedOnce(VideoCamera):
    """It then holds its last picture."""

    def frames(self):
        for frame in super().frames():
            yield frame
        pace, held = Pace(), 0
        while True:
            held += 1 / _HELD_FPS
            pace.wait_until(held)
            yield replace(frame, time=frame.time + held)
