"""Keeps a channel's messages the same as the throws that stand in the players' feed."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from device.data_folder import StorageError
from device.elsewhere.discord.message import message_of
from device.elsewhere.discord.webhook import DiscordError, RefusedError, UnansweredError, Webhook
from device.elsewhere.feed import Feed, Standing, UnknownCursorError
from device.game.entries import Entry
from device.journal import Pictures

MOST_THROWS = 500


class Post(BaseModel, frozen=True):
    """`shown` is a digest of its text. With no `id` it was refused, or else it is not yet known
    whether it arrived. `again` is set if it may be in the channel twice.
    """

    id: str = ""
    shown: str = ""
    again: bool = False


class Posted(BaseModel):
    """`posts` are the messages of the throws after the cursor `since`, by key."""

    version: Literal[1] = 1
    address: str = Field(repr=False)
    since: int
    posts: dict[str, Post] = {}


class Channel:
    """It is used by one thread. `keep` puts `posted` on disk, or raises `StorageError`.

    Only what the throws have come to is sent, so one that is undone or made secret while the
    network is down is never posted.
    """

    def __init__(
        self, posted: Posted, feed: Feed, pictures: Pictures, keep: Callable[[Posted], None]
    ) -> None:
        self.webhook = Webhook.at(posted.address)
        self._posted, self._feed, self._pictures, self._keep = posted, feed, pictures, keep
        self._standing, self._cursor = Standing(), posted.since
        self._digests: dict[str, tuple[Entry, str]] = {}

    def work(self) -> list[partial[None]]:
        """A request for each message that is out of date. Deleting comes first."""
        self._read()
        posts = self._posted.posts
        return [partial(self._delete, key) for key in posts if key not in self._standing] + [
            partial(self._send, key, throw)
            for key, (_, throw) in self._standing.items()
            if key not in posts or posts[key].shown != self._digest(key, throw)
        ]

    def _read(self) -> None:
        try:
            for page in self._feed.pages(False, self._cursor):
                self._standing.take(page.entries)
                self._cursor = page.cursor
                while len(self._standing) > MOST_THROWS:
                    self._forget(next(iter(self._standing)))
        except UnknownCursorError:
            # The feed was deleted. Its messages are left as they are.
            self._cursor = self._posted.since = self._feed.cursor(False)
            self._posted.posts = {}
            self._keep(self._posted)

    def _forget(self, key: str) -> None:
        self._posted.since = self._standing.pop(key).cursor
        self._posted.posts.pop(key, None)
        self._digests.pop(key, None)

    def _digest(self, key: str, throw: Entry) -> str:
        if key not in self._digests or self._digests[key][0] is not throw:
            self._digests[key] = throw, hashlib.sha256(message_of(throw).encode()).hexdigest()[:16]
        return self._digests[key][1]

    def _delete(self, key: str) -> None:
        try:
            if id := self._posted.posts[key].id:
                self.webhook.delete(id)
        except RefusedError:
            self._note(key, None)
            raise
        self._note(key, None)

    def _send(self, key: str, throw: Entry) -> None:
        was, shown = self._posted.posts.get(key), self._digest(key, throw)
        id, again = (was.id, was.again) if was else ("", False)
        try:
            if id:
                self.webhook.edit(id, message_of(throw, again))
            else:
                id = self._post(key, throw, was)
        except RefusedError:
            self._note(key, Post(id=id, shown=shown, again=again))
            raise
        self._note(key, Post(id=id, shown=shown, again=again))

    def _post(self, key: str, throw: Entry, was: Post | None) -> str:
        """A webhook cannot be asked whether a message arrived, so a doubt is noted beforehand."""
        text, picture = message_of(throw, bool(was and was.again)), self._picture(throw)
        try:
            self._note(key, Post(again=True))
            if picture:
                # Some channels take no files.
                with suppress(RefusedError):
                    return self.webhook.post(text, picture)
            return self.webhook.post(text)
        except UnansweredError:
            raise
        except (DiscordError, StorageError):
            self._note(key, was)
            raise

    def _picture(self, throw: Entry) -> bytes | None:
        file = self._pictures.find(Path((throw.picture and throw.picture.url) or "").name)
        try:
            return file.read_bytes() if file else None
        except OSError:
            return None

    def _note(self, key: str, post: Post | None) -> None:
        if post:
            self._posted.posts[key] = post
        else:
            self._posted.posts.pop(key, None)
        self._keep(self._posted)
