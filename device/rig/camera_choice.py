"""Which camera the table uses, as picked on the page."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from device.cameras import Camera, CameraError, choose_camera
from device.cameras.choosing import is_a_pi
from device.cameras.phone import PhoneCamera
from device.cameras.webcam import named_webcam, webcams
from device.data_folder import DataFolder, replacing
from device.game import Game
from device.game.intake import Intake
from device.watcher import State

DEFAULT, PHONE = "default", "phone"
_FILE = "choice.json"


class Choice(BaseModel, frozen=True):
    """`camera` is as for `--camera`. A webcam's `name` finds it again if its number changes."""

    version: Literal[1] = 1
    camera: str = Field(pattern=r"^(default|phone|pi|usb:[0-9]{1,3})$")
    name: str = ""

    def make(self, demo: Camera, listed: Callable[[], Mapping[int, str]] = webcams) -> Camera:
        if self.name and self.camera.startswith("usb:"):
            return named_webcam(self.name, int(self.camera.removeprefix("usb:")), listed)
        return choose_camera(self.camera, demo)


def last_picked(folder: DataFolder) -> Choice:
    try:
        return Choice.model_validate_json((folder.camera / _FILE).read_bytes())
    except FileNotFoundError:
        return Choice(camera=DEFAULT)
    except (OSError, ValidationError):
        raise CameraError(
            "The choice of camera cannot be read. Pick one again under Master, Camera."
        ) from None


@dataclass(frozen=True)
class Option:
    choice: Choice
    label: str
    in_use: bool


class CameraChoice:
    """The default is the camera that Skulltray was started with."""

    def __init__(self, folder: DataFolder, game: Game, intake: Intake) -> None:
        self._path, self._intake = folder.camera / _FILE, intake
        self._default = default = intake.home_camera
        self.phone = default if isinstance(default, PhoneCamera) else PhoneCamera()
        self.webcams: Callable[[], Mapping[int, str]] = webcams
        self.chosen = Choice(camera=PHONE if default is self.phone else DEFAULT)
        self._changing = threading.RLock()
        try:
            self._remembered = last_picked(folder)
        except CameraError as error:
            self._remembered = Choice(camera=DEFAULT)
            game.warn(str(error))

    def restore(self) -> None:
        """Take up what was last picked."""
        if self._remembered.camera != DEFAULT:
            self._use(self._remembered)

    def options(self, paired: bool) -> list[Option]:
        labels = {} if self._default is self.phone else {Choice(camera=DEFAULT): "The default"}
        if is_a_pi():
            labels[Choice(camera="pi")] = "The Pi camera"
        for number, name in self.webcams().items():
            labels[Choice(camera=f"usb:{number}", name=name)] = f"{name} (webcam {number})"
        if paired:
            labels[Choice(camera=PHONE)] = "The paired phone"
        renumbered = (each for each in labels if each.name and each.name == self.chosen.name)
        in_use = self.chosen if self.chosen in labels else next(renumbered, None)
        return [Option(choice, label, choice == in_use) for choice, label in labels.items()]

    def pick(self, camera: str, paired: bool) -> None:
        for option in self.options(paired):
            if option.choice.camera == camera:
                return self.choose(option.choice)
        raise CameraError("That camera is not there any more. Check it, and reload the page.")

    def choose(self, choice: Choice) -> None:
        with self._changing:
            with replacing(self._path, private_folder=True) as draft:
                draft.write_bytes(choice.model_dump_json().encode())
            self._remembered = choice
            self._use(choice)

    def admit_phone(self) -> bool:
        """Whether the paired phone may film: it is in use, or was last picked and none works."""
        with self._changing:
            idle = self._intake.watcher.status.state is State.NO_CAMERA
            if self.chosen.camera != PHONE and idle and self._remembered.camera == PHONE:
                self._use(Choice(camera=PHONE))
            return self.chosen.camera == PHONE

    def drop_phone(self) -> None:
        with self._changing:
            if PHONE in (self.chosen.camera, self._remembered.camera):
                self.choose(Choice(camera=DEFAULT))

    def _use(self, choice: Choice) -> None:
        if choice == self.chosen:
            camera = self._intake.home_camera
        elif choice.camera in (DEFAULT, PHONE):
            camera = self.phone if choice.camera == PHONE else self._default
        else:
            camera = choice.make(self._intake.demo, self.webcams)
        self.chosen = Choice(camera=PHONE) if camera is self.phone else choice
        self._intake.use_camera(camera)
