"""Times a long open evening against a short one: python -m tests.tools.long_evening.

The evening is attack after attack on a sheet that is never healed, so each correction changes every
later table. It begins with a doubt that nobody confirms.
"""

import sys
import time
import uuid
from contextlib import closing
from statistics import median

from device.data_folder import DataFolder
from device.game import Game
from rules import Die
from rules.table import AddSheet, Ask, Attack, Correct, HeroSheet, Side, Test, Throw
from tests.support.processes import as_master, call, served
from tests.tools import vitals
from tests.tools.server import post, report

SHORT, LONG, CORRECTIONS, TRIES, RESTARTS = 600, 6000, 40, 100, 5
ADA = 1


def fill(path, events, corrections=0):
    """Corrections of the first attacks come evenly through the evening. Returns those throws."""
    folder = DataFolder(path)
    folder.create()
    with closing(Game(folder)) as game:
        game.journal._database.execute("PRAGMA synchronous = OFF")

        def play(event):
            return game.play(uuid.uuid4().hex, lambda _: event)

        play(AddSheet(HeroSheet("Ada", body=999)))
        play(Ask(Test(Side(dice=1), 1)))
        play(Throw((Die("skull", status="doubtful"),), "camera"))
        blows, corrected = [], 0
        while game.now.evening.last_id < events:
            play(Ask(Attack(Side(dice=2), Side(ADA, dice=1))))
            blows.append(play(Throw.of_counts({"skull": 1, "special": 1})))
            play(Throw.of_counts({"shield": 1}))
            if corrections and game.now.evening.last_id >= events * (corrected + 1) / corrections:
                play(Correct(blows[corrected], 1, "skull"))
                corrected += 1
        assert game.now.table.sheet(ADA).wounds == corrections
    return blows


def timed(action, *arguments, **options):
    start = time.perf_counter()
    action(*arguments, **options)
    return time.perf_counter() - start


def one_of_each(port, master):
    def event(**body):
        return timed(call, port, "/api/v1/events", {"key": uuid.uuid4().hex, **body}, master)

    return (
        event(type="adjust", who=ADA, counter="wounds", by=1),
        timed(post, port, "throws", counts={"skull": 1}),
        timed(call, port, "/live/master/now", headers=master),
        event(type="undo"),
        event(type="undo"),
    )


def costs(folder):
    fill(folder / "short", SHORT), fill(folder / "long", LONG)
    with served(folder / "short") as (_, short), served(folder / "long") as (_, long):
        both = (short, as_master(folder / "short")), (long, as_master(folder / "long"))
        # Taking turns, so that a busy moment slows both alike.
        took = [[one_of_each(*each) for each in both] for _ in range(TRIES)]
    for place, name in enumerate(("An event", "A throw", "A render", "An undo")):
        at_short, at_long = (median(each[n][place] for each in took) * 1000 for n in (0, 1))
        yield f"{name}, at {SHORT} open events", at_short, "ms", None
        yield f"  at {LONG:,}", at_long, "ms", 2 * at_short


def restart(path):
    start = time.perf_counter()
    with served(path) as (server, port):
        call(port, "/")
        return time.perf_counter() - start, vitals.megabytes(server.pid, "VmHWM")


def replay(path):
    return timed(lambda: Game(DataFolder(path)).close())


def corrections(folder):
    plain, corrected = folder / "plain", folder / "corrected"
    blows = fill(plain, LONG)
    fill(corrected, LONG, CORRECTIONS)
    runs = [
        [(*restart(each), replay(each)) for each in (plain, corrected)] for _ in range(RESTARTS)
    ]
    none, many = ([median(run[n][part] for run in runs) for part in range(3)] for n in (0, 1))
    yield f"A restart at {LONG:,} events, to the first page", none[0], "s", None
    yield f"  with {CORRECTIONS} old corrections", many[0], "s", 1.5 * none[0]
    yield "Its replay alone", none[2], "s", None
    yield "  with the corrections", many[2], "s", 1.5 * none[2]
    yield "Its peak memory", none[1], "MB", None
    yield "  with the corrections", many[1], "MB", none[1] + 20
    with served(plain) as (server, port):
        call(port, "/")
        before, fix = vitals.megabytes(server.pid), {"type": "correct", "die": 1, "face": "skull"}
        took = [timed(post, port, "events", throw=each, **fix) for each in blows[:CORRECTIONS]]
        grown = vitals.megabytes(server.pid) - before
    yield "Correcting one of its first throws", median(took), "s", None
    yield f"  memory gained by {CORRECTIONS} such", grown, "MB", 20


if __name__ == "__main__":
    sys.exit(report([costs, corrections]))
