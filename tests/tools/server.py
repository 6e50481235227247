"""Times the server against its targets: python -m tests.tools.server [MEASURE...].

Without the real clips beside the checkout, the figures that need them are left out.
"""

import itertools
import os
import re
import sqlite3
import sys
import tempfile
import threading
import time
import uuid
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPException
from pathlib import Path
from queue import SimpleQueue
from statistics import median, quantiles

from device.cameras import choose_camera, video_frames
from device.web import listen, serving
from tests.support.hosting import hosting
from tests.support.mjpeg_server import in_real_time, jpegs_of, mjpeg_server
from tests.support.played_once import PlayedOnce
from tests.support.processes import PATIENCE, as_master, call, served, stream
from tests.tools.vitals import megabytes
from vision import LiveSettler, Reader

PHONES, THROWS, PLAYS_OF_A_CLIP, THROWS_IN_PLAY = 30, 200, 3, 8
SEALED_EVENINGS, EVENTS_AN_EVENING = 200, 500
CLIPS = Path(__file__).resolve().parents[3] / "shared" / "clips"
SECOND_OF_REST = {"throw-and-collect.mp4": 2.27, "throw-and-rest.mp4": 1.57}
PAGES = ("/", "/shared", "/panels/history", "/panels/ask/challenge", "/static/css/base.css")
CHALLENGE = {
    "type": "challenge",
    "challenger": {"who": 1, "stat": "DEX"},
    "challengee": {"who": 2, "stat": "DEX"},
}


def post(port, path, **body):
    call(port, f"/api/v1/{path}", {"key": uuid.uuid4().hex, **body})


def seat_a_party(port):
    for name in ("Ada", "Bran", "Cleo", "Dov", "Eir"):
        sheet = {"type": "hero-sheet", "name": name, "body": 6, "stats": {"DEX": 3}}
        post(port, "events", type="add-sheet", sheet=sheet)


def timed_challenges(port):
    """Yields when each throw was sent, once it is answered, challenge after challenge."""
    while True:
        post(port, "events", type="ask", request=CHALLENGE)
        for counts in ({"skull": 2, "shield": 1}, {"shield": 1, "special": 2}):
            sent = time.perf_counter()
            post(port, "throws", counts=counts)
            yield sent


@contextmanager
def phones(port, count):
    """Yields a function that waits for the next throw on every phone, and gives the last time."""

    def follow(lines, arrivals):
        newest = 0
        for line in lines:
            shown = max(map(int, re.findall(rb'data-throw=\\"(\d+)', line)), default=0)
            if shown > newest:
                newest = shown
                arrivals.put(time.perf_counter())
            if leaving.is_set():
                return

    leaving, queues = threading.Event(), [SimpleQueue() for _ in range(count)]
    with ExitStack() as connected, ThreadPoolExecutor(count) as pool:
        for arrivals in queues:
            pool.submit(follow, connected.enter_context(stream(port, "/live/player")), arrivals)
        try:
            yield lambda: max(arrivals.get(timeout=PATIENCE) for arrivals in queues)
        finally:
            leaving.set()


@contextmanager
def browsing(port):
    """Loads one page after another. Yields a list that fills with how long each took."""

    def browse():
        for path in itertools.takewhile(lambda _: not done.is_set(), itertools.cycle(PAGES)):
            start = time.perf_counter()
            call(port, path)
            took.append(time.perf_counter() - start)

    done, took = threading.Event(), []
    with ThreadPoolExecutor(1) as pool:
        browser = pool.submit(browse)
        try:
            yield took
        finally:
            done.set()
        browser.result()


def p95(seconds):
    return quantiles(seconds, n=20)[-1]


def reaching_phones(folder):
    with served(folder) as (server, port):
        seat_a_party(port)
        with phones(port, PHONES) as on_every_phone:
            with browsing(port) as pages:
                throws = itertools.islice(timed_challenges(port), THROWS)
                took = [on_every_phone() - sent for sent in throws]
            start = time.perf_counter()
            server.terminate()
            server.wait(PATIENCE)
            stopping = time.perf_counter() - start
    yield f"A throw reaches all {PHONES} phones, 95th percentile", p95(took) * 1000, "ms", 100
    yield f"  one of {len(pages)} pages loaded meanwhile, the same", p95(pages) * 1000, "ms", None
    yield "  SIGTERM to exit, with the phones connected", stopping, "s", 3


def a_fireball(folder):
    """Of 20 dice at 30 targets, no two alike, with a television, an overlay and a game master."""

    def plain_throw():
        sent = time.perf_counter()
        post(port, "throws", counts={"skull": 1}, plain=True)
        return on_every_phone() - sent

    def fireball(number):
        targets = [{"name": f"Ogre {n}", "dice": 100 - n - number} for n in range(30)]
        cast = {"type": "cast", "caster": {}, "spell": "Fireball", "dice": 20, "targets": targets}
        asked = call(port, "/api/v1/events", {"key": f"{number}", "type": "ask", "request": cast})
        took = plain_throw(), median(plain_throw() for _ in range(5))
        cancel = {"key": uuid.uuid4().hex, "type": "cancel", "request": asked["id"]}
        call(port, "/api/v1/events", cancel, master)
        return took

    with (
        served(folder) as (server, port),
        phones(port, PHONES) as on_every_phone,
        ExitStack() as others,
    ):
        master = as_master(folder)
        for path in ("/live/shared", "/live/master", "/api/v1/stream"):
            lines = others.enter_context(stream(port, path, master))
            threading.Thread(target=_drain, args=[lines], daemon=True).start()
        usual = median(plain_throw() for _ in range(20))
        just_asked, waiting = map(median, zip(*map(fireball, range(9)), strict=True))
        server.terminate()
    yield (
        "A Fireball at 30 targets delays the next throw by",
        (just_asked - usual) * 1000,
        "ms",
        100,
    )
    yield "  and later throws, while it waits", (waiting - usual) * 1000, "ms", 100


def _drain(lines):
    with suppress(OSError, ValueError, AttributeError, HTTPException):
        deque(lines, maxlen=0)


def fill_with_sealed_evenings(path):
    """Plays one evening through the API and copies its rows, to spare 100,000 writes to disk."""
    with hosting(path) as host:
        for name in ("Ada", "Bran"):
            host.player.hero(name)
        while host.game.now.evening.last_id < EVENTS_AN_EVENING:
            host.player.do("ask", request=CHALLENGE)
            host.lands("skull skull shield")
            host.lands("shield special special")
        events = host.game.now.evening.last_id
        host.master.post("evenings")
    with closing(sqlite3.connect(host.folder.journal)) as journal, journal:
        journal.execute("UPDATE evenings SET id = ? WHERE id = 2", (SEALED_EVENINGS + 1,))
        for evening in range(2, SEALED_EVENINGS + 1):
            for copy in (
                "evenings SELECT :evening, NULL, started, opening, closing "
                "FROM evenings WHERE id = 1",
                "events SELECT id + :shift, :evening, randomblob(16), at, body, seen "
                "FROM events WHERE evening = 1",
                "sealed_throws SELECT id + :shift, :evening, secret, "
                "json_set(record, '$.id', id + :shift, '$.evening', :evening) "
                "FROM sealed_throws WHERE evening = 1",
            ):
                shift = (evening - 1) * events
                journal.execute(f"INSERT INTO {copy}", {"evening": evening, "shift": shift})
        return journal.execute("SELECT count(*) FROM events").fetchone()[0]


def start_up(folder):
    start = time.perf_counter()
    with served(folder) as (_, port):
        call(port, "/")
        return time.perf_counter() - start


def seconds_to_answer(challenges):
    sent = next(challenges)
    return time.perf_counter() - sent


def a_long_history(folder):
    empty, full = folder / "empty", folder / "full"
    events = fill_with_sealed_evenings(full)
    size = (full / "journal.sqlite").stat().st_size / 1e6
    yield f"A journal of {events:,} sealed events", size, "MB", None
    yield "  start-up, to the first page", median(start_up(full) for _ in range(3)), "s", 2
    with served(empty) as (_, empty_port), served(full) as (_, full_port):
        seat_a_party(empty_port)
        # Taking turns, so that a busy moment slows both alike.
        both = timed_challenges(empty_port), timed_challenges(full_port)
        took = [[seconds_to_answer(each) for each in both] for _ in range(THROWS)]
    when_empty, when_full = (median(each) * 1000 for each in zip(*took, strict=True))
    yield "  a throw", when_full, "ms", 2 * when_empty
    yield "  a throw with an empty journal", when_empty, "ms", None


class TimedClip(PlayedOnce):
    """Notes when the camera gave the first frame in which the dice are at rest."""

    def __init__(self, name):
        super().__init__(CLIPS / name)
        self._rest, self.rested = SECOND_OF_REST[name], None

    def frames(self):
        for frame in super().frames():
            # The labelled times are rounded to a hundredth of a second.
            if self.rested is None and frame.time >= self._rest - 0.005:
                self.rested = time.perf_counter()
            yield frame


def rest_to_phone(folder):
    with (
        hosting(folder, camera=choose_camera("none"), readers=(Reader, LiveSettler)) as host,
        listen("127.0.0.1", 0) as listener,
        serving(host.app, listener),
        phones(listener.getsockname()[1], 1) as on_the_phone,
    ):
        for name in SECOND_OF_REST:
            took = []
            for _ in range(PLAYS_OF_A_CLIP):
                host.watcher.switch(clip := TimedClip(name))
                took.append(on_the_phone() - clip.rested)
            yield f"Dice at rest to the phone, {name}", median(took) * 1000, "ms", 250
        host.game.changes.close()


def peak_memory(folder, camera):
    with served(folder, "--camera", camera) as (server, port):
        seat_a_party(port)
        with phones(port, PHONES) as on_every_phone:
            for _ in range(THROWS_IN_PLAY):
                post(port, "events", type="ask", request=CHALLENGE)
                on_every_phone()
                for path in PAGES:
                    call(port, path)
        return megabytes(server.pid, "VmHWM")


def memory_in_play(folder):
    yield (
        f"Peak memory with {PHONES} phones, the demo",
        peak_memory(folder / "a", "demo"),
        "MB",
        200,
    )
    if CLIPS.is_dir():
        jpegs = jpegs_of(video_frames(clip := CLIPS / "throw-and-rest.mp4"))
        with mjpeg_server(lambda: in_real_time(jpegs)) as camera:
            yield (
                "  a real clip as an MJPEG camera",
                peak_memory(folder / "b", camera.url),
                "MB",
                180,
            )
        yield "  the same as an H.264 file", peak_memory(folder / "c", str(clip)), "MB", 200


def report(measures):
    # These would tune the server's memory as no user's is.
    for name in [name for name in os.environ if name.startswith("MALLOC_")]:
        del os.environ[name]
    missed = False
    for measure in measures:
        with tempfile.TemporaryDirectory() as folder:
            for name, value, unit, target in measure(Path(folder)):
                line = f"{name:54}{value:8.2f} {unit:2}"
                if target:
                    missed |= value > target
                    line += f"  target {target:.4g}: {'met' if value <= target else 'MISSED'}"
                print(line, flush=True)
    return int(missed)


def main():
    measures = [reaching_phones, a_fireball, a_long_history, memory_in_play]
    if CLIPS.is_dir():
        measures.append(rest_to_phone)
    else:
        print(f"Dice at rest to the phone is not measured: there is no {CLIPS}.", file=sys.stderr)
    return report([each for each in measures if each.__name__ in sys.argv[1:] or not sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
