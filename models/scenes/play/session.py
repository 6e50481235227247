"""From a seed, a few throws at one table with all that happens between them."""

from collections.abc import Sequence

import numpy as np

from models.dice_sets import BUILT_IN_SETS
from models.scenes.paint import pick
from models.scenes.play import handling
from models.scenes.play.film import Film
from models.scenes.play.script import Script
from models.scenes.play.tables import Mount, random_table
from models.scenes.play.upsets import UPSETS, stutter
from models.scenes.play.ways import HELD_OUT_WAYS, WAYS

THROWS_A_TABLE = 5
MOST_DICE = 8
HELD_OUT_SEED = 1_000_000
"""Nothing may be fitted or tuned on the seeds from here on. Only they play `HELD_OUT_WAYS`."""
_FEWEST_LYING = {"rethrow": 2, "knock": 1, "jerk": 1}
# Others have a weight of 1. Few tables have a tower or a held tray, so those tables favour them.
_WEIGHTS = {"drop": 3, "rethrow": 1.5, "tower": 7, "jerk": 9, "knock": 0.7, "lamp": 0.7}
_WEIGHTS |= {"bounce": 0.5, "linger": 0.5}
_MIXED, _STUTTERING, _BRISK, _BEGUN = 0.08, 0.15, 0.3, 0.2
"""Shares of tables: with numbered dice, a stuttering camera, brisk play, a hand in frame one."""
_HANDLED, _UPSET = 0.6, 0.2
"""Shares of throws that something else follows, and that an upset follows."""


class Session:
    """`throws` are the truth, and `acts` the start and name of everything done, in order.

    `ways` names each throw, or has None for any. `between` has the non-throws and upsets to
    choose from; if it is given, the camera does not stutter and all the dice are of the set.
    """

    def __init__(
        self,
        seed: int,
        ways: Sequence[str | None] = (None,) * THROWS_A_TABLE,
        between: Sequence[str] | None = None,
        fps: float | None = None,
        mount: str | None = None,
    ) -> None:
        self.seed, rng = seed, np.random.default_rng(seed)
        mixed, stuttering, brisk, begun = (
            between is None and rng.random() < share
            for share in (_MIXED, _STUTTERING, _BRISK, _BEGUN)
        )
        held = Mount.SWAYING_TRAY if "jerk" in ways else None
        self.table = random_table(rng, fps, Mount(mount) if mount else held, mixed)
        tower = rng.random() < 0.18 and self.table.mount is not Mount.SWAYING_TRAY
        self.script = script = Script(rng, self.table, tower or "tower" in ways)
        self.dice_set, self.throws = BUILT_IN_SETS[self.table.dice_set], script.throws
        self.acts, self._pace = [(0.0, "start")], 0.6 if brisk else 1
        lying = int(rng.integers(1, 5)) * (rng.random() < 0.3 and not begun)
        for _ in range(max(_FEWEST_LYING.get(ways[0] or "", 0), lying)):
            script.lay(script.free_place(script.somewhere(), 2), -1)
        script.now = rng.uniform(0.4, 0.8)
        for way, following in zip(ways, [*ways[1:], None], strict=True):
            self._throw(way or self._any_way(), _FEWEST_LYING.get(following or "", 1))
            if between is None:
                self._do_one_of(list(handling.NON_THROWS), _HANDLED)
                self._do_one_of(list(UPSETS), _UPSET * (len(self.throws) < len(ways)))
            else:
                self._do_one_of(between, 1)
        script.now += 1
        if stuttering:
            stutter(script)
        start = self.throws[0].start - rng.uniform(0.15, 0.4) if begun else 0
        self.film = Film(script, seed, start)

    def act_at(self, time: float) -> str:
        return next(name for start, name in reversed(self.acts) if start <= max(time, 0))

    def _any_way(self) -> str:
        script = self.script
        ways = [
            way
            for way in WAYS
            if len(script.lying) >= _FEWEST_LYING.get(way, 0)
            and (way not in HELD_OUT_WAYS or self.seed >= HELD_OUT_SEED)
            and (way != "tower" or script.tower)
            and (way != "knock" or not self.table.numbered)
            and (way != "jerk" or self.table.mount is Mount.SWAYING_TRAY)
        ]
        weights = np.array([_WEIGHTS.get(way, 1) for way in ways])
        return ways[script.rng.choice(len(ways), p=weights / weights.sum())]

    def _throw(self, way: str, fewest: int) -> None:
        script, rng = self.script, self.script.rng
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
        script.now += rng.uniform(0.3, 0.7) if way == "jerk" else rng.uniform(0.6, 1.1) * self._pace
        script.wait_for_hands()

    def _collect(self, keep: int) -> None:
        if len(self.script.lying) > keep:
            self.acts.append((self.script.now, "no throw: collect"))
            handling.collect(self.script, keep)
            self.script.now += self.script.rng.uniform(0, 0.4)

    def _do_one_of(self, names: Sequence[str], chance: float) -> None:
        script = self.script
        names = [name for name in names if script.lying or name not in ("nudge", "sort")]
        if names and script.rng.random() < chance:
            name = pick(script.rng, names)
            self.acts.append((script.now, f"no throw: {name}"))
            (handling.NON_THROWS | UPSETS)[name](script)
            script.wait_for_hands()
            script.now += script.rng.uniform(0.3, 0.8) * self._pace
