"""A whole server in the test's own process, with a camera that sees what it is told to."""

import io
import uuid
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue

import numpy as np
import PIL.Image

from calibration.dice.ready_sets import ready_set
from device.cameras import Camera
from device.cameras.camera import frame_of
from device.data_folder import DataFolder
from device.game import Game
from device.pin import load_pin
from device.web import Addresses, Site, create_app
from models import BUILT_IN_SETS
from models.numbered import NUMBER, numbered_side
from tests.support.processes import PATIENCE
from vision import Die, Doubt, Reading, SeenThrow
from vision.video.deciding.reasons import Code, Reason

FELT = np.full((480, 640, 3), (50, 80, 30), np.uint8)
DOUBTS = {
    "?": Doubt.UNCLEAR,
    "~": Doubt.MAYBE_NOT_THROWN,
    "*": Doubt.UNKNOWN_MARK,
    "%": Doubt.MAYBE_NOT_A_DIE,
}
COLOURS = {"red": "#c03028", "blue": "#2850c0", "green": "#30a040"}


def dice(words, y=200):
    """Dice in a row, from such as "skull shield? 4": a question mark makes one doubtful.

    With ~ in its place, the doubt is whether the die was thrown. A die may have a colour, as in
    "red:skull", and a _ leaves a gap. With *, its mark is not in the set.
    With %, it may be no die. A numbered die is such as "d20-17".
    """
    faces = {mark.name: mark.face for mark in BUILT_IN_SETS["auto"].marks}
    row = []
    for place, word in enumerate(words.split()):
        colour, _, word = word.rpartition(":")
        mark, doubt = word.rstrip("?~*%"), DOUBTS.get(word[-1])
        at = 100 + 80 * place, y, 40
        shape, mark = numbered_side(mark) or (None, mark)
        face = faces.get(mark, mark) if shape in (None, "d6") else NUMBER
        if word != "_":
            row.append(Die(*at, mark, face, 0.9, doubt, COLOURS.get(colour), shape=shape))
    return tuple(row)


def png(pixels=FELT):
    file = io.BytesIO()
    PIL.Image.fromarray(pixels).save(file, "PNG")
    return file.getvalue()


class ToldCamera(Camera):
    """Camera, settler and reader in one."""

    name, busy = "the test camera", False

    def __init__(self):
        self.throws, self.in_photos, self._landed = SimpleQueue(), (), None
        self.in_tray, self.expected = (), 0

    def open(self):
        pass

    def frames(self):
        while True:
            self._landed = None
            with suppress(Empty):
                self._landed = self.throws.get(timeout=0.05)
            yield frame_of(0, FELT)

    def feed(self, _frame):
        return self._landed

    def finish(self):
        pass

    def expect(self, dice):
        self.expected = dice

    def count_tray(self):
        self.throws.put(SeenThrow(0, FELT, Reading(self.in_tray), why=(Reason(Code.COUNTED),)))

    def read(self, _image):
        return Reading(self.in_photos)

    def relearn(self, _dice_set):
        pass


class Caller:
    """Someone using the API. The verbs expect success; `post` returns whatever comes."""

    def __init__(self, app):
        self.http = app.test_client()

    def post(self, path, **body):
        return self.http.post(f"/api/v1/{path}", json={"key": uuid.uuid4().hex, **body})

    def get(self, path):
        return self._accepted(self.http.get(f"/api/v1/{path}"))

    def throw(self, **counts):
        return self._accepted(self.post("throws", counts=counts))["id"]

    def do(self, type, **fields):
        return self._accepted(self.post("events", type=type, **fields))["id"]

    def ask(self, type, secret=False, **fields):
        return self.do("ask", request={"type": type, **fields}, secret=secret)

    def hero(self, name, **fields):
        stats = {"attack": 3, "defence": 2, "DEX": 3, "WIS": 2}
        sheet = {"type": "hero-sheet", "name": name, "body": 5, "stats": stats, **fields}
        return self.do("add-sheet", sheet=sheet)

    def stones(self, name, **fields):
        return self.do("add-sheet", sheet={"type": "stones-sheet", "name": name, **fields})

    def _accepted(self, response):
        assert response.status_code == 200, response.json
        return response.json


class Host:
    def __init__(self, path, camera=None, dice_set=None, readers=None, origins=()):
        self.folder, self.camera = DataFolder(path), ToldCamera()
        self.folder.create()
        self.game = Game(self.folder)
        readers = readers or (lambda *_: self.camera,) * 2
        addresses = Addresses(
            "0.0.0.0", 8000, (), lambda: [("wlan0", "192.168.1.20")], lambda: "pi"
        )
        camera = camera or self.camera
        self.site = site = Site(self.folder, self.game, camera, addresses, origins, *readers)
        self.rig, self.watcher, self.intake = site.rig, site.watcher, site.intake
        self.rig.restore(dice_set and ready_set(dice_set))
        self.app = create_app(site)
        self.app.testing = True
        self.pin = load_pin(self.folder.pin).pin
        self.player, self.master = Caller(self.app), Caller(self.app)
        self.master.post("login", pin=self.pin)

    def until(self, happened):
        while True:
            seen = self.game.changes.count
            if happened():
                return
            self.game.changes.wait(seen, PATIENCE)
            assert self.game.changes.count != seen, "nothing happened"

    def lands(self, words, leftovers="", picture=FELT):
        """Has the camera see a throw, and returns the id that it got."""
        before = self.game.now
        self.camera.throws.put(SeenThrow(0, picture, Reading(dice(words)), dice(leftovers, y=320)))
        self.until(lambda: self.game.now is not before)
        return self.game.now.evening.last_id


@contextmanager
def hosting(path, **options):
    host = Host(path, **options)
    host.watcher.start()
    try:
        host.until(lambda: host.watcher.status.state != "starting")
        yield host
    finally:
        host.watcher.stop()
        host.game.close()
