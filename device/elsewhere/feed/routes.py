"""The feed over HTTP, a page at a time or as a stream."""

from collections.abc import Iterator

from flask import Blueprint, Response, jsonify, request
from werkzeug.exceptions import BadRequest

from device.data_folder import StorageError
from device.elsewhere.feed import Feed, Page, UnknownCursorError
from device.web.access import viewer, while_unlocked
from device.web.site import site
from device.web.streams import event

PATHS = PAGE, STREAM = "/api/v1/feed", "/api/v1/feed/stream"


def blueprint(feed: Feed) -> Blueprint:
    routes = Blueprint("feed", __name__)

    def cursor(master: bool) -> int:
        # A browser that reconnects by itself sends the header, with the address that it began at.
        text = request.headers.get("Last-Event-ID") or request.args.get("after", "0")
        if text == "now":
            return feed.cursor(master)
        if not (text.isascii() and text.isdigit() and len(text) <= 18):
            raise BadRequest("after should be 0, now, or a cursor that the feed has given.")
        return int(text)

    @routes.get(PAGE)
    def page() -> Response:
        """Gives each sure throw, fix and withdrawal in order, from `?after=CURSOR`."""
        master = viewer().master
        found = feed.read(master, cursor(master))
        return Response(found.model_dump_json(), mimetype="application/json")

    @routes.get(STREAM)
    def stream() -> Response:
        """Sends the feed as it happens, from `?after=CURSOR`."""
        master = viewer().master
        after, begun, unlocked = cursor(master), False, while_unlocked(master)
        broken = False
        # A stream that has begun can no longer be refused in words.
        feed.read(master, after)

        def pages() -> Iterator[bytes]:
            nonlocal after, begun, broken
            try:
                for each in feed.pages(master, after):
                    yield event("beat", "{}") if begun and not each.entries else _event(each)
                    after, begun = each.cursor, True
            except StorageError:
                broken = True

        return site().streams.open(pages, lambda: unlocked() and not broken)

    @routes.errorhandler(UnknownCursorError)
    def unknown(error: UnknownCursorError) -> tuple[Response, int]:
        return jsonify(error=str(error)), 410

    return routes


def _event(page: Page) -> bytes:
    return f"id: {page.cursor}\n".encode() + event("feed", page.model_dump_json())
