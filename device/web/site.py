"""The parts of a running table, put together, and how a view reaches them."""

from collections import Counter, defaultdict
from collections.abc import Callable

from flask import current_app

from device.cameras import Camera
from device.data_folder import DataFolder
from device.game import Game
from device.game.intake import Intake
from device.pin import PinLock
from device.readers import Readers
from device.rig.camera_choice import CameraChoice
from device.rig.learning import Learning
from device.rig.offering import Offering
from device.rig.rig import Rig
from device.rig.teaching import Teaching
from device.rig.tray_setup import TrayCalibration
from device.watcher import Watcher
from device.web.addresses import Addresses
from device.web.fragments import Fragments
from device.web.phone.app import create_phone_app
from device.web.phone.link import PhoneLink
from device.web.streams import Streams
from models import DiceSet
from vision import LiveSettler, Reader, Settler, Tray
from vision.video.recording.recorder import Recorder


class Site:
    """`origins` are other sites whose pages may use the API, as a player does.

    `locks` counts the times that each game master's browser has been locked. `joined` is set
    once a player's phone has connected. `skipped` are the steps of a new table's welcome that the
    game master has passed over. `open_to` names, for a path, one more site that may use it.
    `warnings` are for the game master, each under the address of the page that deals with it.
    """

    def __init__(
        self,
        folder: DataFolder,
        game: Game,
        camera: Camera,
        addresses: Addresses,
        origins: tuple[str, ...] = (),
        new_reader: Callable[[DiceSet, Tray | None], Reader] = Reader,
        new_settler: Callable[[Reader, Recorder], Settler] = LiveSettler,
    ) -> None:
        self.folder, self.game, self.addresses, self.origins = folder, game, addresses, origins
        self.pins, self.streams = PinLock(folder.pin), Streams(game.changes)
        self.locks: Counter[str | None] = Counter()
        self.fragments: defaultdict[str, Fragments] = defaultdict(Fragments)
        self.joined = False
        self.skipped: set[str] = set()
        self.open_to: dict[str, str] = {}
        self.warnings: dict[str, str] = {}

        self.readers = readers = Readers(new_reader)
        self.intake = Intake(game, readers)
        self.watcher = Watcher(
            camera,
            lambda demo, recorder: new_settler(readers.free if demo else readers.fixed, recorder),
            self.intake.take_throw,
            self.intake.dice_wanted,
            lambda _: game.changes.announce(),
        )
        self.cameras = CameraChoice(folder, game, self.intake, self.watcher)
        self.phone_link = PhoneLink(folder, self.cameras, addresses, create_phone_app)

        self.rig = Rig(folder, game, readers, self.watcher, self.cameras.demo)
        self.learning = Learning(self.rig)
        self.teaching = Teaching(self.rig, folder)
        self.offering = Offering(self.rig, self.teaching)
        self.tray_setup = TrayCalibration(self.rig)


def site() -> Site:
    found: Site = current_app.extensions["skulltray"]
    return found
