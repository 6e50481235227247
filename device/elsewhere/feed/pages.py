"""What a reader of the feed gets, and the throws that it adds up to."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from pydantic import BaseModel

from device.game.entries import Entry

Kind = Literal["thrown", "corrected", "withdrawn"]


class FeedEntry(BaseModel, frozen=True):
    """A throw that is withdrawn is given as it was last told."""

    kind: Kind
    throw: Entry
    cursor: int


class Page(BaseModel, frozen=True):
    """`more` is set if entries follow already. `evening` is the open one's number."""

    entries: tuple[FeedEntry, ...]
    cursor: int
    more: bool
    evening: int


def key_of(throw: Entry) -> str:
    """An id alone will not do, since ids are used again once a backup has been restored."""
    return f"{throw.id} {throw.at} {throw.picture and throw.picture.url}"


class Thrown(NamedTuple):
    """The throw as it is now, and the cursor of the entry that first told of it."""

    cursor: int
    throw: Entry


class Standing(dict[str, Thrown]):
    """By key, oldest first, the throws that a reader has seen thrown and not withdrawn."""

    def take(self, entries: Iterable[FeedEntry]) -> None:
        for entry in entries:
            key = key_of(entry.throw)
            if entry.kind == "thrown":
                self[key] = Thrown(entry.cursor, entry.throw)
            elif entry.kind == "withdrawn":
                self.pop(key, None)
            elif key in self:
                self[key] = Thrown(self[key].cursor, entry.throw)
