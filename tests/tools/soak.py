"""A long run of throws: python -m tests.tools.soak [THROWS], 5,000 unless told.

The live settler, the shipped models, the journal and the web server are the real ones, in this
process. Phones join and leave, and the run is ten evenings long. The camera fails at any frame of
a throw, and some frames are gone when it comes back. To save time it replays a stock of drawn
throws in a small calibrated tray, with no waiting, and the models read one picture in ten afresh.
"""

import itertools
import os
import random
import sys
import tempfile
import threading
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from queue import SimpleQueue

import numpy as np

from device.cameras import Camera, CameraError
from device.cameras.camera import frame_of
from device.memory import share_one_heap
from device.web import listen, serving
from models import BUILT_IN_SETS
from models.scenes.demo import dice_of, felt_tray
from models.scenes.throws import FPS, Performance
from tests.support.hosting import hosting
from tests.support.processes import PATIENCE, call, stream
from tests.tools import vitals
from vision import LiveSettler, Reader, Tray

DICE = BUILT_IN_SETS["heroquest"]
TRAY = Tray(208, 156, 24)
MOST_DICE, EVERY_NTH_FRAME, EVENINGS = 4, 3, 10
MOST_PHONES, THROWS_A_FAULT, MOST_FRAMES_GONE = 6, 10, 5
VIEWS = ("/live/player", "/live/shared", "/api/v1/stream")
# The first evenings fill caches and touch each thread's stack, so growth counts from after them.
WARM_EVENINGS = 3
# A phone that has left holds its socket until the server next writes to it.
ALLOWED_GROWTH = {"MB": 10, "threads": 0, "open files": MOST_PHONES}


class StockCamera(Camera):
    """Shows what `show` says. Each throw ends with its dice collected."""

    name, longest_retry = "the soak's camera", 0.001

    def __init__(self):
        rng, sides = np.random.default_rng(0), dice_of(DICE)
        tray = Performance(felt_tray(rng, (TRAY.height, TRAY.width)), TRAY.die_size, rng)
        self.films, self.settler = {}, None
        for count in range(1, MOST_DICE + 1):
            cubes = [sides[side][1] for side in rng.integers(len(sides), size=count)]
            film = [*tray.wait(0.3), *tray.throw(cubes), *tray.wait(1.2)]
            film += [*tray.collect(), *tray.wait(0.6)]
            self.films[count] = film[::EVERY_NTH_FRAME]
        self._coming, self._shown = SimpleQueue(), SimpleQueue()
        self._coming.put(self.films[1][0])

    def open(self):
        pass

    def new_settler(self, reader, recorder):
        self.settler = LiveSettler(reader, recorder)
        return self.settler

    def show(self, count, fails_at=None, gone=0):
        """Returns once every frame has been read, but for those `gone` after a fault."""
        film = list(self.films[count])
        if fails_at is not None:
            film[fails_at : fails_at + gone] = [CameraError("The soak pulled the cable.")]
        for each in (*film, self.films[count][-1], None):
            self._coming.put(each)
        self._shown.get(timeout=PATIENCE)

    def frames(self):
        for number in itertools.count():
            while (picture := self._coming.get()) is None:
                self._shown.put(None)
            if isinstance(picture, CameraError):
                raise picture
            # With no waiting between frames, the reader would fall ever further behind.
            if self.settler and not self.settler._closed:
                self.settler._jobs.put(caught_up := threading.Event())
                caught_up.wait(PATIENCE)
            yield frame_of(number * EVERY_NTH_FRAME / FPS, picture)


class SparingReader(Reader):
    """The stock's pictures come round again and again, so most readings can be remembered."""

    def __init__(self):
        super().__init__(DICE, TRAY)
        self._known, self._reads = {}, itertools.count()

    def read(self, image, die_size=None):
        if id(image) not in self._known or next(self._reads) % 10 == 0:
            self._known[id(image)] = super().read(image, die_size)
        return self._known[id(image)]


class Room:
    """Phones that come, load a page, follow a stream and go."""

    def __init__(self, port, rng):
        self._port, self._rng, self._phones, self.joined = port, rng, [], 0

    def stir(self):
        if len(self._phones) < self._rng.randint(0, MOST_PHONES):
            call(self._port, self._rng.choice(("/", "/panels/history")))
            phone = ExitStack()
            lines = phone.enter_context(stream(self._port, self._rng.choice(VIEWS)))
            assert lines.status == 200, "streams are not being given back"
            self._phones.append(phone)
            self.joined += 1
        elif self._phones:
            self._phones.pop(self._rng.randrange(len(self._phones))).close()

    def empty(self):
        while self._phones:
            self._phones.pop().close()


def one_throw(host, camera, rng, count, fault):
    """How many throws the game gained from one in the tray."""
    if rng.random() < 0.3:
        host.player.ask("test", side={"dice": count}, need=1)
    before = len(host.game.now.stamps)
    camera.show(count, *fault)
    gained = len(host.game.now.stamps) - before
    if gained != 1:
        print(
            f"A throw of {count} dice was counted {gained} times. Fault: {fault}", file=sys.stderr
        )
    for pending in host.game.now.table.queue:
        host.master.do("cancel", request=pending.id)
    return gained


def held():
    pid = os.getpid()
    counts = vitals.megabytes(pid), vitals.threads(pid), vitals.open_files(pid)
    return dict(zip(ALLOWED_GROWTH, counts, strict=True))


def soak(host, camera, room, rng, throws):
    """Yields the running totals, and what the process holds, after each evening."""
    totals, count = Counter(), 0
    for evening in range(1, EVENINGS + 1):
        while totals["thrown"] < throws * evening // EVENINGS:
            if rng.random() < 0.2:
                room.stir()
            # Never one film twice running: real dice do not land on the very same pixels.
            count, fault = rng.choice([n for n in range(1, MOST_DICE + 1) if n != count]), ()
            if rng.randrange(THROWS_A_FAULT) == 0:
                fault = rng.randrange(len(camera.films[count])), rng.randint(0, MOST_FRAMES_GONE)
                totals["camera faults"] += 1
            gained = one_throw(host, camera, rng, count, fault)
            totals.update(thrown=1, lost=gained < 1, doubled=gained > 1)
        room.empty()
        host.master.post("evenings")
        yield totals, held()


def main(throws):
    share_one_heap()
    camera, rng, samples = StockCamera(), random.Random(0), []
    readers = (lambda *_: SparingReader()), camera.new_settler
    with (
        tempfile.TemporaryDirectory() as folder,
        hosting(Path(folder), camera=camera, dice_set=DICE.name, readers=readers) as host,
        listen("127.0.0.1", 0) as listener,
        serving(host.app, listener),
    ):
        room = Room(listener.getsockname()[1], rng)
        for totals, sample in soak(host, camera, room, rng, throws):
            samples.append(sample)
            holding = ", ".join(f"{value:.0f} {name}" for name, value in sample.items())
            print(f"{totals['thrown']:6} throws: {holding}", flush=True)
        kept = len(list(host.game.journal.sealed_rows(with_secrets=True)))
    print(f"{kept} of {throws} throws are in the journal: {totals['lost']} lost,", end=" ")
    print(f"{totals['doubled']} doubled; {totals['camera faults']} camera faults,", end=" ")
    print(f"{room.joined} phones joined")
    met = kept == throws and not totals["lost"]
    for name, allowed in ALLOWED_GROWTH.items():
        growth = samples[-1][name] - samples[WARM_EVENINGS - 1][name]
        print(f"Growth after evening {WARM_EVENINGS}: {growth:+.0f} {name}, of {allowed} allowed")
        met &= growth <= allowed
    print("met" if met else "MISSED")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 5000))
