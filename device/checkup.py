"""The checks of `skulltray doctor`. Each says what it found, or raises an error with the fix.

Libraries are imported inside the checks, since a broken one is among the things to be found.
"""

import platform
import shutil
import tempfile
import time
from contextlib import closing
from importlib import import_module
from itertools import islice

from device.data_folder import DataFolder
from device.systems import System, loading_fault, refusal

_LIBRARIES = (
    "numpy",
    "cv2",
    "models.runtime",
    "PIL",
    "flask",
    "waitress",
    "pydantic",
    "filelock",
    "pi_heif",
    "cryptography.x509",
)
_LEAST_FREE_MB = 100
_FRAMES_TIMED = 15
_TEST_DICE = 10


class CheckupError(Exception):
    pass


def system() -> str:
    if why_not := refusal(System.here()):
        raise CheckupError(why_not)
    return f"{platform.system()} on {platform.machine()}, Python {platform.python_version()}"


def libraries() -> str:
    for name in _LIBRARIES:
        try:
            import_module(name)
        except (ImportError, ValueError) as error:
            raise CheckupError(loading_fault(name, error)) from None
    numpy, opencv, runtime = (import_module(n).__version__ for n in ("numpy", "cv2", "onnxruntime"))
    if runtime == "1.21.0":
        raise CheckupError(
            "onnxruntime 1.21.0 crashes on a Pi 4. Run pip install 'onnxruntime>=1.21.1,<1.29'."
        )
    return f"NumPy {numpy}, OpenCV {opencv}, onnxruntime {runtime}"


def models() -> str:
    from models import BUILT_IN_SETS
    from models.scenes import DemoTray
    from vision import Reader

    tray, reader = DemoTray(BUILT_IN_SETS["d6"], 1), Reader(BUILT_IN_SETS["d6"])
    for _ in tray.throw(_TEST_DICE):
        pass
    try:
        reading = reader.read(tray.picture)
    except Exception as error:
        raise CheckupError(f"They do not run ({error}). Install Skulltray again.") from None
    if sorted(die.mark for die in reading.dice) != sorted(tray.marks):
        raise CheckupError("They misread a drawn tray. Install Skulltray again.")
    began = time.perf_counter()
    reader.read(tray.picture, reading.dice[0].size)
    return f"{_TEST_DICE} drawn dice read right, in {1000 * (time.perf_counter() - began):.0f} ms"


def camera(spec: str, folder: DataFolder) -> str:
    """`auto` is first the camera that was last picked in `folder`."""
    from device.cameras import choose_camera
    from device.cameras.camera import CameraError
    from device.cameras.choosing import kind_of
    from device.cameras.phone import PhoneCamera
    from device.rig.camera_choice import DEFAULT, last_picked

    if kind_of(spec) == "none":
        return "None is wanted"
    chosen = choose_camera(spec)
    if kind_of(spec) == "auto" and (last := last_picked(folder)).camera != DEFAULT:
        chosen = last.make()
    if isinstance(chosen, PhoneCamera):
        return "A phone, which can connect only while Skulltray is running"
    with closing(chosen):
        try:
            chosen.open()
        except CameraError as error:
            phone = "To use a phone instead, choose it on the game master's page."
            raise CheckupError(f"{error} {phone}") from None
        times = []
        for frame in islice(chosen.frames(), _FRAMES_TIMED):
            times.append(frame.time)
            height, width = frame.picture().shape[:2]
    rate = (len(times) - 1) / max(times[-1] - times[0], 1e-3)
    return f"{width} by {height} at {rate:.0f} frames a second, from {chosen.name}"


def data(folder: DataFolder) -> str:
    from device.journal import database
    from device.rig.store import RigStore

    try:
        folder.create()
        tempfile.TemporaryFile(dir=folder.path).close()
        folder.recover()
        database.check(folder.journal)
        (sets, damaged), tray = RigStore(folder).own_sets(), RigStore(folder).tray()
        if damaged:
            raise CheckupError(" ".join(damaged.values()))
    except OSError as error:
        raise CheckupError(
            f"{folder.path} cannot be written ({error.strerror}). Choose another with --data."
        ) from None
    if (free := shutil.disk_usage(folder.path).free // 10**6) < _LEAST_FREE_MB:
        raise CheckupError(
            f"The disk that holds {folder.path} has only {free} MB free. Free some space."
        )
    calibrated = "calibrated" if tray else "not calibrated"
    return f"{folder.path}, {free} MB free; taught dice sets: {len(sets)}, tray {calibrated}"


def port(host: str, number: int) -> str:
    from device.web import listen

    listen(host, number).close()
    return f"{number} is free"
