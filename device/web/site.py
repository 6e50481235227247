"""What the app is handed, and how a view reaches it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from flask import current_app

from device.data_folder import DataFolder
from device.game import Game
from device.game.intake import Intake
from device.pin import PinLock
from device.rig import Workshop
from device.rig.camera_choice import CameraChoice
from device.web.addresses import Addresses
from device.web.fragments import Fragments
from device.web.phone.app import create_phone_app
from device.web.phone.link import PhoneLink
from device.web.streams import Streams


@dataclass
class Site:
    """`origins` are other sites whose pages may use the API, as a player does.

    `locks` counts the times that each game master's browser has been locked. `joined` is set
    once a player's phone has connected.
    """

    folder: DataFolder
    game: Game
    spotter: Intake
    addresses: Addresses
    origins: tuple[str, ...] = ()
    pins: PinLock = field(init=False)
    streams: Streams = field(init=False)
    workshop: Workshop = field(init=False)
    cameras: CameraChoice = field(init=False)
    phone_link: PhoneLink = field(init=False)
    locks: Counter[str | None] = field(init=False, default_factory=Counter)
    fragments: defaultdict[str, Fragments] = field(
        init=False, default_factory=lambda: defaultdict(Fragments)
    )
    joined: bool = field(init=False, default=False)

    def __post_init__(self) -> None:
        self.pins = PinLock(self.folder.pin)
        self.streams = Streams(self.game.changes)
        self.workshop = Workshop(self.folder, self.game, self.intake)
        self.cameras = CameraChoice(self.folder, self.game, self.intake)
        self.phone_link = PhoneLink(self.folder, self.cameras, self.addresses, create_phone_app)

    @property
    def intake(self) -> Intake:
        """The field keeps the name under which it was released."""
        return self.spotter


def site() -> Site:
    found: Site = current_app.extensions["skulltray"]
    return found
