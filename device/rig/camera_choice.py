"""Which camera the table uses, as picked on the page, and the orders that phones give it."""

import threading
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from device.cameras import Camera, CameraError, DemoCamera, choose_camera
from device.cameras.choosing import is_a_pi
from device.cameras.phone import PhoneCamera
from device.cameras.webcam import named_webcam, webcams
from device.data_folder import DataFolder, write_file
from device.game import Game
from device.game.intake import Intake
from device.game.permissions import Order
from device.watcher import State, Watcher

DEFAULT, PHONE = "default", "phone"
_FILE = "choice.json"


class PickedCamera(BaseModel, frozen=True):
    """`camera` is as for `--camera`. A webcam's `name` finds it again if its number changes."""

    version: Literal[1] = 1
    camera: str = Field(pattern=r"^(default|phone|pi|usb:[0-9]{1,3})$")
    name: str = ""

    def make(self, listed: Callable[[], Mapping[int, str]] = webcams) -> Camera:
        if self.name and self.camera.startswith("usb:"):
            return named_webcam(self.name, int(self.camera.removeprefix("usb:")), listed)
        return choose_camera(self.camera)


def last_picked(folder: DataFolder) -> PickedCamera:
    try:
        return PickedCamera.model_validate_json((folder.camera / _FILE).read_bytes())
    except FileNotFoundError:
        return PickedCamera(camera=DEFAULT)
    except (OSError, ValidationError):
        raise CameraError(
            "The choice of camera cannot be read. Pick one again under Set up, Camera."
        ) from None


@dataclass(frozen=True)
class CameraOption:
    choice: PickedCamera
    label: str
    in_use: bool


class CameraChoice:
    """The default is the camera that Skulltray was started with."""

    def __init__(self, folder: DataFolder, game: Game, intake: Intake, watcher: Watcher) -> None:
        self._path, self._game, self._intake = folder.camera / _FILE, game, intake
        self._watcher = watcher
        self._default = default = watcher.home
        self.demo = default if isinstance(default, DemoCamera) else DemoCamera()
        self.demo.wanted = partial(intake.dice_wanted, True)
        self.demo.shapes = intake.shapes_wanted
        self._orders: deque[str] = deque(maxlen=50)
        self.phone = default if isinstance(default, PhoneCamera) else PhoneCamera()
        self.webcams: Callable[[], Mapping[int, str]] = webcams
        self.chosen = PickedCamera(camera=PHONE if default is self.phone else DEFAULT)
        self._changing = threading.RLock()
        try:
            self._remembered = last_picked(folder)
        except CameraError as error:
            self._remembered = PickedCamera(camera=DEFAULT)
            game.warn(str(error))

    def restore(self) -> None:
        """Take up what was last picked."""
        if self._remembered.camera != DEFAULT:
            self._use(self._remembered)

    def options(self, paired: bool) -> list[CameraOption]:
        default = {PickedCamera(camera=DEFAULT): "What Skulltray started with"}
        labels = {} if self._default is self.phone else default
        if is_a_pi():
            labels[PickedCamera(camera="pi")] = "The Pi camera"
        for number, name in self.webcams().items():
            labels[PickedCamera(camera=f"usb:{number}", name=name)] = f"{name} (webcam {number})"
        if paired:
            labels[PickedCamera(camera=PHONE)] = "The paired phone"
        renumbered = (each for each in labels if each.name and each.name == self.chosen.name)
        in_use = self.chosen if self.chosen in labels else next(renumbered, None)
        return [CameraOption(choice, label, choice == in_use) for choice, label in labels.items()]

    def pick(self, camera: str, paired: bool) -> None:
        for option in self.options(paired):
            if option.choice.camera == camera:
                return self.choose(option.choice)
        raise CameraError("That camera is not there any more. Check it, and reload the page.")

    def choose(self, choice: PickedCamera) -> None:
        with self._changing:
            write_file(self._path, choice.model_dump_json().encode())
            self._remembered = choice
            self._use(choice)

    def order(self, order: Order, key: str, master: bool) -> None:
        """A repeated `key` does nothing. The demo plays in the game once the `master` starts it."""
        watcher = self._watcher
        if key in self._orders:
            return
        match order:
            case "count-tray":
                watcher.count_tray()
            case "pause":
                watcher.pause()
            case "resume":
                watcher.resume()
            case "stop-demo":
                watcher.switch(watcher.home)
            case "start-demo":
                if master or not watcher.camera.demo:
                    self._intake.demo_after = None if master else self._game.now.evening.last_id
                watcher.switch(self.demo)
        self._orders.append(key)
        if order in ("start-demo", "stop-demo"):
            self._game.changes.announce()
        # Whoever starts the demo wants to see dice.
        if order in ("start-demo", "throw-demo") and watcher.camera is self.demo:
            self.demo.throw()

    def admit_phone(self) -> bool:
        """Whether the paired phone may film: it is in use, or was last picked and none works."""
        with self._changing:
            idle = self._watcher.status.state is State.NO_CAMERA
            if self.chosen.camera != PHONE and idle and self._remembered.camera == PHONE:
                self._use(PickedCamera(camera=PHONE))
            return self.chosen.camera == PHONE

    def drop_phone(self) -> None:
        with self._changing:
            if PHONE in (self.chosen.camera, self._remembered.camera):
                self.choose(PickedCamera(camera=DEFAULT))

    def _use(self, choice: PickedCamera) -> None:
        if choice == self.chosen:
            camera = self._watcher.home
        elif choice.camera in (DEFAULT, PHONE):
            camera = self.phone if choice.camera == PHONE else self._default
        else:
            camera = choice.make(self.webcams)
        self.chosen = PickedCamera(camera=PHONE) if camera is self.phone else choice
        self._intake.demo_after = None
        self._watcher.make_home(camera)
        self._game.changes.announce()
