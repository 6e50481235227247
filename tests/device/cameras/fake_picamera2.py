"""A picamera2 that behaves as the real one is known to, and fails a test that misuses it."""

import math

import numpy as np

RED = (0, 0, 255)
WHITE = 1.9, 1.6
SENSORS = {"imx219": (1640, 1232), "imx708": (2304, 1296), "imx708_wide": (2304, 1296)}
CONTROL_DELAY = 4


class Misuse(BaseException):
    """What would hang or crash a real Pi. No `except Exception` can hide it."""


def require(condition, message):
    if not condition:
        raise Misuse(message)


class Board:
    """Stands for the `Picamera2` class, and for what is plugged into the Pi."""

    def __init__(self, model="imx708", mains=60):
        self.cameras = [{"Model": model, "Id": f"/base/soc/i2c0mux/{model}@10", "Num": 0}]
        self.mains = mains
        self.holder = None
        self.cable = True
        self.faults = {}
        self.preview_size = None
        self.grey, self.chroma = 76, (128, 128)
        self.detail = "all over"

    def global_camera_info(self):
        return sorted(self.cameras, key=lambda camera: "/usb" in camera["Id"])

    def __call__(self, number):
        self.fail("open")
        if self.holder:
            busy = RuntimeError("Failed to acquire camera: Device or resource busy")
            raise RuntimeError("Camera __init__ sequence did not complete.") from busy
        self.holder = Camera(self, self.global_camera_info()[number]["Model"])
        return self.holder

    def fail(self, step):
        if step in self.faults:
            raise self.faults[step]


class Camera:
    def __init__(self, board, model):
        self.board, self.model = board, model
        self.camera_properties = {"PixelArraySize": (4656, 3496)}
        self.camera_controls = dict.fromkeys(["ExposureTime", "AnalogueGain", "ColourGains"])
        if model.startswith("imx708"):
            self.camera_controls |= dict.fromkeys(["AfMode", "LensPosition"])
            self.camera_controls |= dict.fromkeys(["AfMetering", "AfWindows"])
            self.camera_controls["ScalerCrop"] = (0, 0, 64, 64), (0, 0, 4608, 2592), None
        self.config = None
        self.started = self.abandoned_job = False
        self.held = self.frame = 0
        self.lens, self.colour_gains = 1.0, (1.2, 2.6)
        self.controls, self.travelling = {}, []

    @property
    def sensor_modes(self):
        raise Misuse("listing modes exhausts a Zero 2 W's buffer memory")

    def create_video_configuration(self, *, main, lores, sensor, buffer_count, queue, controls):
        require(sensor["output_size"] == SENSORS.get(self.model, main["size"]), "a cropped mode")
        require(main["size"] == sensor["output_size"], "another aspect ratio crops further")
        require(sensor["bit_depth"] == 10 and "FrameRate" in controls, "the mode is left open")
        require(buffer_count in (3, 4) and queue is False, "too many or stale buffers")
        return {"main": dict(main), "lores": dict(lores), "buffer_count": buffer_count}

    def configure(self, config):
        require(self.config is None, "switching modes exhausts buffer memory")
        self.board.fail("configure")
        if config["lores"]["format"] != "YUV420":
            raise RuntimeError("lores stream must be YUV")
        config["lores"]["size"] = self.board.preview_size or config["lores"]["size"]
        self.config = config

    def camera_configuration(self):
        return self.config

    def start(self):
        require(self.config, "started before it was configured")
        self.board.fail("start")
        self.started = True

    def set_controls(self, controls):
        for name in controls.keys() - self.camera_controls.keys():
            raise RuntimeError(f"Control {name} is not advertised by libcamera")
        self.travelling.append((self.frame + CONTROL_DELAY * self.started, controls))

    def autofocus_cycle(self, wait):
        self.set_controls({"AfMode": 1})
        self._await_frame(wait)
        asked = self.controls.copy()
        for _, controls in self.travelling:
            asked |= controls
        # Left to itself, it looks at the middle half by the middle third.
        _, top, _, _ = asked["AfWindows"][0] if asked.get("AfMetering") else (0, 864, 0, 0)
        found = self.board.detail == "all over" or (self.board.detail == "at the top" and top < 400)
        self.lens = 3.4 if found else 1.0
        return found

    def capture_request(self, wait=None):
        self._await_frame(wait)
        while self.travelling and self.travelling[0][0] <= self.frame:
            arrived = self.travelling.pop(0)[1]
            self.controls |= arrived
            if self.controls.get("AfMode", 0) == 0:
                self.lens = arrived.get("LensPosition", self.lens)
        self.frame += 1
        fixed = self.controls.get("ColourGains", (0, 0))
        # Automatic white balance goes a twentieth of its way at each frame.
        moved = tuple(g + (w - g) / 20 for g, w in zip(self.colour_gains, WHITE, strict=True))
        self.colour_gains = fixed if any(fixed) else moved
        self.held += 1
        return Request(self)

    def _await_frame(self, wait):
        require(self.started, "no frames before start()")
        require(wait and wait is not True, "a capture with no time limit can block for ever")
        require(not self.abandoned_job, "carrying on after a time-out can crash")
        if not self.board.cable or self.held >= self.config["buffer_count"]:
            self.abandoned_job = True
            raise TimeoutError

    def cancel_all_and_flush(self):
        self.abandoned_job = False

    def stop(self):
        require(not self.abandoned_job, "stop() hangs after a time-out")
        self.started = False
        self.board.fail("stop")

    def close(self):
        require(not self.abandoned_job and not self.held, "closed with work outstanding")
        self.board.holder = None


class Request:
    def __init__(self, camera):
        self.camera, self.released = camera, False
        controls = camera.controls
        self.metadata = {
            "SensorTimestamp": 5_000_000_000 + camera.frame * 33_333_333,
            "ExposureTime": controls.get("ExposureTime") or 23_000,
            "AnalogueGain": controls.get("AnalogueGain") or 2.0,
            "ColourGains": camera.colour_gains,
        } | ({"LensPosition": camera.lens} if "AfMode" in camera.camera_controls else {})

    def get_metadata(self):
        return self.metadata

    def make_array(self, name):
        require(not self.released, "its buffer has gone back to the camera")
        stream = self.camera.config[name]
        width, height = stream["size"]
        if name == "main":
            colour = {"RGB888": RED, "BGR888": RED[::-1]}[stream["format"]]
            return np.full((height, width, 3), colour, np.uint8)
        planes = np.full((height * 3 // 2, width + 64), 255, np.uint8)
        grey = np.clip(self.camera.board.grey + self._lamp_ripple(), 0, 255)
        # A video configuration's YUV has the limited range of Rec. 709 or SMPTE 170M.
        planes[:height, :width] = round(16 + grey * 219 / 255)
        # U and then V follow, each half as high, in rows that are half as long with their padding.
        for plane, level in zip(
            planes[height:].reshape(2, height // 2, -1), self.camera.board.chroma, strict=True
        ):
            plane[:, : width // 2] = level
        return planes

    def _lamp_ripple(self):
        hertz = 2 * self.camera.board.mains
        left_over = math.sin(math.pi * hertz * self.metadata["ExposureTime"] / 1e6)
        return round(20 * left_over * math.sin(1 + 2 * math.pi * hertz * self.camera.frame / 30))

    def release(self):
        if self.released:
            raise RuntimeError("CompletedRequest: lock now has negative ref_count")
        self.released = True
        self.camera.held -= 1
