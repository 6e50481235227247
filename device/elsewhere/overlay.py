"""The latest throw in the players' feed, as a page to lay over a stream or a call."""

import json
from contextlib import suppress
from dataclasses import dataclass

from flask import Blueprint, Flask, Response, render_template

from device.data_folder import StorageError
from device.elsewhere.feed import Feed, Standing
from device.elsewhere.words import entered
from device.game.entries import Entry
from device.web import Site
from device.web.play.told import told_of
from device.web.streams import event

_RECENT_ENTRIES = 40
_MOST_THROWS = 2
# Past these numbers of characters, the verdict is set smaller.
_LONG, _VERY_LONG = 32, 60


@dataclass(frozen=True)
class Card:
    """`throws` are the last of one request. With no verdict, the last one's dice are `largest`.

    `cursor` tells apart two throws that look the same.
    """

    cursor: int
    picture: str | None
    title: str
    largest: str
    style: str
    note: str
    throws: list[tuple[str, str, str]]


def card_of(feed: Feed) -> Card | None:
    page, standing = feed.read(False, feed.cursor(False, _RECENT_ENTRIES)), Standing()
    standing.take(page.entries)
    tonight = [throw for _, throw in standing.values() if throw.evening == page.evening]
    if not tonight:
        return None
    last = tonight[-1]
    throws = [each for each in tonight if each.request == last.request] if last.request else [last]
    pictures = [each.picture.url for each in throws if each.picture and each.picture.url]
    picture = pictures[-1] if pictures else None
    if not (verdict := next((each.outcome for each in throws if each.outcome), None)):
        title = " · ".join(filter(None, (last.name, last.why)))
        return Card(page.cursor, picture, title, last.words, _size(last.words), entered(last), [])
    first, note = verdict.verdict, " ".join(verdict.notes)
    style = f"{told_of(verdict).colour} {_size(max(first, note, key=len))}"
    rows = [_row(each) for each in throws[-_MOST_THROWS:]]
    return Card(page.cursor, picture, verdict.title, first, style, note, rows)


def _row(throw: Entry) -> tuple[str, str, str]:
    return throw.name, throw.words, "" if throw.source == "camera" else entered(throw)


def _size(text: str) -> str:
    return "very-long" if len(text) > _VERY_LONG else "long" if len(text) > _LONG else ""


def blueprint(feed: Feed, site: Site, app: Flask) -> Blueprint:
    routes = Blueprint("overlay", __name__)

    def render() -> dict[str, str]:
        card = None
        with suppress(StorageError):
            card = card_of(feed)
        return {"card": app.jinja_env.get_template("elsewhere/card.html").render(card=card).strip()}

    @routes.get("/overlay")
    def page() -> str:
        return render_template("elsewhere/overlay.html")

    @routes.get("/live/overlay/now")
    def now() -> dict[str, str]:
        return site.streams.shared("overlay", render)

    @routes.get("/live/overlay")
    def live() -> Response:
        return site.streams.open(lambda: event("regions", json.dumps(now())), lambda: True)

    return routes
