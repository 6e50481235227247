"""The feed of a running game."""

import logging
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from device.data_folder import StorageError
from device.elsewhere.feed.news import changed_throws, news
from device.elsewhere.feed.pages import Page
from device.elsewhere.feed.store import Store
from device.game import Game, GameState

PAGE_SIZE = 200
# A fix of an old throw makes a state that shares no memory with the last. So the states that wait
# may hold only this many events in all. Older ones are passed over, and what they came to is told.
_MOST_EVENTS_WAITING = 6000


class Feed:
    """A throw only leaves a note of the new state. A thread, or the next reader, does the rest.

    What a kill keeps from being written is found at the next start.
    """

    def __init__(self, game: Game, path: Path) -> None:
        self._game, self._path = game, path
        self._store: Store | None = None
        self._written: GameState | None = None
        self._latest = game.now
        self._waiting = deque([game.now])
        self._noting, self._using = threading.Lock(), threading.Lock()
        self._noted, self._stopped = threading.Event(), False

    @contextmanager
    def running(self) -> Iterator[None]:
        self._game.listeners.append(self._note)
        self._noted.set()
        threading.Thread(target=self._run, name="feed", daemon=True).start()
        try:
            yield
        finally:
            self._game.listeners.remove(self._note)
            with self._using:
                with suppress(StorageError):
                    self._caught_up()
                self._stopped = True
                if self._store:
                    self._store.close()
            self._noted.set()

    def read(self, master: bool, after: int) -> Page:
        """All that has happened is in it, or in the pages that follow."""
        with self._using:
            store = self._caught_up()
            found, evening = store.after(master, after, PAGE_SIZE + 1), store.evening
        entries = tuple(found[:PAGE_SIZE])
        cursor = entries[-1].cursor if entries else after
        return Page(entries=entries, cursor=cursor, more=len(found) > PAGE_SIZE, evening=evening)

    def pages(self, master: bool, after: int) -> Iterator[Page]:
        """At least one, and as many as it takes to reach the present."""
        while True:
            yield (page := self.read(master, after))
            if not page.more:
                return
            after = page.cursor

    def cursor(self, master: bool, back: int = 0) -> int:
        """The one for the present, or for `back` entries ago."""
        with self._using:
            return self._caught_up().cursor(master, back)

    def _note(self) -> None:
        with self._noting:
            if (now := self._game.now).evening is not self._latest.evening:
                self._latest = now
                self._waiting.append(now)
                while len(self._waiting) > max(1, _MOST_EVENTS_WAITING // (len(now.stamps) or 1)):
                    self._waiting.popleft()
                self._noted.set()

    def _run(self) -> None:
        while self._noted.wait() and not self._stopped:
            self._noted.clear()
            try:
                # Its readers are told of a fault, since each tries again.
                with self._using, suppress(StorageError):
                    self._caught_up()
            except Exception:
                logging.getLogger(__name__).exception("The feed could not be written.")

    def _caught_up(self) -> Store:
        if self._stopped:
            raise StorageError("The table has stopped.")
        self._note()
        while self._waiting:
            self._write(state := self._waiting[0])
            with self._noting:
                if self._waiting[0] is state:
                    self._waiting.popleft()
        assert self._store
        return self._store

    def _write(self, state: GameState) -> None:
        store = self._store = self._store or Store(self._path, state.number)
        if (ids := changed_throws(self._written, state)) != set():
            # The players' come last, so that their cursor also serves once they have the PIN.
            entries = [
                (master, kind, throw)
                for master in (True, False)
                for kind, throw in news(self._game, store, state, master, ids)
            ]
            store.append(state.number, entries)
        self._written = state
