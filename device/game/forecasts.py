"""The odds of waiting requests, worked out once for every view and every later change."""

import threading
from collections import deque

from rules import Odds
from rules.table.engine.play import Play
from rules.table.engine.sheets import BaseSettings

_KEPT = 8


class _Forecast:
    def __init__(self, play: Play[BaseSettings]) -> None:
        self.play, self.working = play, threading.Lock()
        self.odds: tuple[Odds, ...] | None = None


class Forecasts:
    """A request holds all that its odds depend on, so an equal one has the same."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._latest: deque[_Forecast] = deque(maxlen=_KEPT)

    def of(self, play: Play[BaseSettings]) -> tuple[Odds, ...]:
        with self._lock:
            known = next((f for f in self._latest if f.play.pending == play.pending), None)
            if not known:
                self._latest.appendleft(known := _Forecast(play))
        # Only those who want these very odds wait for them.
        with known.working:
            if known.odds is None:
                known.odds = known.play.forecast()
            return known.odds
