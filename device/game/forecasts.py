"""The odds of waiting requests, worked out once for every view and every later change."""

import threading
from collections import deque
from collections.abc import Iterator
from itertools import count, islice
from typing import Any

from rules import Odds
from rules.table import Play

_KEPT = 8


class _Forecast:
    """Each is worked out when first wanted, so a page that shows five does not wait for thirty."""

    def __init__(self, play: Play[Any]) -> None:
        self.pending, self._rest = play.pending, _each(play)
        self._known: list[Odds] = []
        self._working = threading.Lock()

    def __iter__(self) -> Iterator[Odds]:
        for number in count():
            if number == len(self._known):
                with self._working:
                    if number == len(self._known):
                        self._known += islice(self._rest, 1)
            if number == len(self._known):
                return
            yield self._known[number]


class Forecasts:
    """A request holds all that its odds depend on, so an equal one has the same."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._latest: deque[_Forecast] = deque(maxlen=_KEPT)

    def of(self, play: Play[Any]) -> Iterator[Odds]:
        with self._lock:
            known = next((each for each in self._latest if each.pending == play.pending), None)
            if not known:
                self._latest.appendleft(known := _Forecast(play))
        return iter(known)


def _each(play: Play[Any]) -> Iterator[Odds]:
    yield from play.forecast()
