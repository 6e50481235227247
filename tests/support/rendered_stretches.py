"""From a seed, one table's stretch of rendered play: its frames, and the truth about them."""

import numpy as np

from device.cameras.camera import frame_of
from models import BUILT_IN_SETS
from models.scenes.paint import pick
from models.scenes.play import handling
from models.scenes.play.film import Film
from models.scenes.play.script import Script
from models.scenes.play.tables import Mount, random_table
from models.scenes.play.ways import WAYS

THROWS_A_TABLE = 5
MOST_DICE = 8
_FEWEST_LYING = {"rethrow": 2, "knock": 1, "jerk": 1}
# Others have a weight of 1. Few tables have a tower or a held tray, so those tables favour them.
_WEIGHTS = {"drop": 3, "rethrow": 1.5, "tower": 7, "jerk": 9, "knock": 0.7, "lamp": 0.7}


class Stretch:
    """`throws` are `TrueThrow`s, and `acts` the start and name of everything done, in order.

    `ways` names each throw, or has None for any; `between` the non-throws to choose from,
    and `fps` and `mount` the camera.
    """

    def __init__(self, seed, ways=None, between=None, fps=None, mount=None):
        self.seed, self._rng = seed, np.random.default_rng(seed)
        rng, ways = self._rng, ways or [None] * THROWS_A_TABLE
        mount = Mount(mount) if mount else Mount.SWAYING_TRAY if "jerk" in ways else None
        self.table = random_table(rng, fps, mount)
        tower = rng.random() < 0.18 and self.table.mount is not Mount.SWAYING_TRAY
        self.script = script = Script(rng, self.table, tower or "tower" in ways)
        self.dice_set, self.throws = BUILT_IN_SETS[self.table.dice_set], script.throws
        self.acts = [(0.0, "start")]
        lying = max(_FEWEST_LYING.get(ways[0], 0), rng.integers(1, 5) * (rng.random() < 0.3))
        for _ in range(lying):
            script.lay(script.free_place(script.somewhere(), 2), -1)
        script.now = rng.uniform(0.4, 0.8)
        for way, following in zip(ways, [*ways[1:], None], strict=True):
            self._throw(way or self._any_way(), _FEWEST_LYING.get(following, 1))
            self._do_something_else(list(handling.NON_THROWS) if between is None else between)
        script.now += 1
        self.film = Film(script, seed)

    def frames(self):
        return (frame_of(time, picture) for time, picture in self.film)

    def act_at(self, time):
        return next(name for start, name in reversed(self.acts) if start <= max(time, 0))

    def _any_way(self):
        ways = [
            way
            for way in WAYS
            if len(self.script.lying) >= _FEWEST_LYING.get(way, 0)
            and (way != "tower" or self.script.tower)
            and (way != "jerk" or self.table.mount is Mount.SWAYING_TRAY)
        ]
        weights = np.array([_WEIGHTS.get(way, 1) for way in ways])
        return ways[self._rng.choice(len(ways), p=weights / weights.sum())]

    def _throw(self, way, fewest):
        script, rng = self.script, self._rng
        count = max(fewest, int(rng.integers(1, MOST_DICE + 1)))
        if len(script.lying) < _FEWEST_LYING.get(way, 0):
            raise ValueError(f"Too few dice lie there for a {way}; put a toss before it.")
        if way not in _FEWEST_LYING and (way != "drop" or rng.random() < 0.15):
            keep = 0 if way in ("cup", "drop") or rng.random() < 0.75 else int(rng.integers(1, 4))
            self._collect(keep)
        elif len(script.lying) > MOST_DICE:
            self._collect(MOST_DICE - 3)
        self.acts.append((script.now, way))
        WAYS[way](script, count)
        # With no dice to gather, one jerk of a tray can follow hard on another.
        script.now += rng.uniform(0.3, 0.7) if way == "jerk" else rng.uniform(0.6, 1.1)
        script.wait_for_hands()

    def _collect(self, keep):
        if len(self.script.lying) > keep:
            self.acts.append((self.script.now, "no throw: collect"))
            handling.collect(self.script, keep)
            self.script.now += self._rng.uniform(0, 0.4)

    def _do_something_else(self, names):
        script = self.script
        names = [name for name in names if script.lying or name not in ("nudge", "sort")]
        if names and self._rng.random() < (1 if len(names) == 1 else 0.6):
            name = pick(self._rng, names)
            self.acts.append((script.now, f"no throw: {name}"))
            handling.NON_THROWS[name](script)
            script.wait_for_hands()
            script.now += self._rng.uniform(0.3, 0.8)
