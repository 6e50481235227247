"""The thread that posts to Discord, so that the table never waits for the network."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from device.data_folder import StorageError, delete_file, write_file
from device.elsewhere.discord.channel import Channel, Posted
from device.elsewhere.discord.webhook import (
    DiscordError,
    RateLimitError,
    RefusedError,
    Webhook,
    WebhookGoneError,
)
from device.elsewhere.feed import Feed
from device.elsewhere.stored import load
from device.game import Game

RETRY_SECONDS = (2.0, 5.0, 15.0, 30.0, 60.0)
TEST_MESSAGE = "Skulltray will post the table's throws here."
# A shorter wait is everyday, and nothing to tell the game master.
_WORTH_TELLING_SECONDS = 10.0
_STOP_SECONDS = 1.0


class Poster:
    """`trouble` says why posts are failing, and `warn` is called when that changes."""

    def __init__(self, path: Path, feed: Feed, game: Game, warn: Callable[[str], None]) -> None:
        self._path, self._feed, self._game, self._warn = path, feed, game, warn
        self.trouble = ""
        self.clock: Callable[[], float] = time.monotonic
        self._channel: Channel | None = None
        self._posted: Posted | None = None
        self._lock, self._testing = threading.RLock(), threading.Lock()
        self._news, self._stopped = threading.Event(), False
        self._failures, self._not_before = 0, 0.0
        self._tested = ""
        try:
            self._use(load(path, Posted))
        except (StorageError, ValueError):
            self._tell("Nothing is posted to Discord, as its settings cannot be read.")

    @property
    def on(self) -> bool:
        return self._channel is not None

    @contextmanager
    def running(self) -> Iterator[None]:
        thread = threading.Thread(target=self._run, name="discord", daemon=True)
        self._game.listeners.append(self._news.set)
        thread.start()
        try:
            yield
        finally:
            self._game.listeners.remove(self._news.set)
            self._stopped = True
            self._news.set()
            # Long enough to note a post that is under way, so that it is not sent again.
            thread.join(_STOP_SECONDS)
            with self._lock:
                self._use(None)

    def test(self, key: str, address: str) -> None:
        """Sends a test to `address`, or to the one in use. Only one that takes it is kept."""
        with self._testing:
            if key == self._tested:
                return
            used = self._channel and self._channel.webhook
            webhook = Webhook.at(address) if address.strip() or not used else used
            webhook.post(TEST_MESSAGE)
            since = self._feed.cursor(False)
            with self._lock:
                if webhook != used:
                    posted = Posted(address=address.strip(), since=since)
                    write_file(self._path, posted.model_dump_json().encode())
                    self._use(posted)
                self._carry_on()
            self._tested = key
            self._news.set()

    def turn_off(self) -> None:
        with self._lock:
            delete_file(self._path)
            self._use(None)
            self._carry_on()

    def step(self) -> float | None:
        """Makes one request, if one is due. Returns the seconds to the next, unless none waits."""
        if not (channel := self._channel):
            return None
        if (wait := self._not_before - self.clock()) > 0:
            return min(wait, threading.TIMEOUT_MAX)
        try:
            if not (work := channel.work()):
                if self._failures:
                    self._carry_on()
                return None
            work[0]()
        except (DiscordError, StorageError) as error:
            with self._lock:
                if channel is self._channel:
                    self._failed(error)
        else:
            self._carry_on()
        return 0

    def _run(self) -> None:
        while not self._stopped:
            self._news.clear()
            try:
                wait = self.step()
            except Exception:
                logging.getLogger(__name__).exception("Posting to Discord went wrong.")
                self._tell("Posts to Discord are failing, for a reason that is in the log.")
                wait = None
            if not self._stopped:
                self._news.wait(wait)

    def _failed(self, error: Exception) -> None:
        if isinstance(error, RefusedError):
            self._tell(f"{error} That throw is wrong or missing there.")
            return
        wait = RETRY_SECONDS[min(self._failures, len(RETRY_SECONDS) - 1)]
        self._failures += 1
        if isinstance(error, WebhookGoneError):
            wait = float("inf")
        everyday = False
        if isinstance(error, RateLimitError):
            wait = error.seconds
            everyday = wait * self._failures < _WORTH_TELLING_SECONDS
        self._not_before = self.clock() + wait
        if not everyday:
            self._tell(f"Posts to Discord are failing. {error}")

    def _carry_on(self) -> None:
        self._failures, self._not_before = 0, 0.0
        self._tell("")

    def _use(self, posted: Posted | None) -> None:
        pictures = self._game.pictures
        self._channel = Channel(posted, self._feed, pictures, self._keep) if posted else None
        self._posted = posted

    def _keep(self, posted: Posted) -> None:
        """A request that ends after the webhook was turned off must not bring its address back."""
        with self._lock:
            if posted is self._posted:
                write_file(self._path, posted.model_dump_json().encode())

    def _tell(self, trouble: str) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            self._warn(trouble)
