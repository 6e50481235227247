"""Real dice for people who play elsewhere: a feed, and the overlay, Discord and Foundry on it.

Nothing imports this package but the line that starts it.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, Flask

from device.data_folder import remove_drafts
from device.elsewhere import foundry, overlay, seat, setup
from device.elsewhere.discord.poster import Poster
from device.elsewhere.feed import Feed, routes
from device.web import Site


@contextmanager
def running(site: Site, app: Flask) -> Iterator[Poster]:
    """Adds its routes to `app`, and follows the game until the block ends."""
    # Backups leave out hidden folders, so they hold no webhook, and a restore rewinds no cursor.
    folder = site.folder.path / ".elsewhere"
    remove_drafts(folder)

    def warn(trouble: str) -> None:
        site.warnings[setup.PAGE] = trouble
        site.game.changes.announce()

    feed = Feed(site.game, folder / "feed.sqlite")
    poster = Poster(folder / "discord.json", feed, site.game, warn)
    for blueprint in (
        Blueprint("elsewhere", __name__, "static", "/elsewhere", "templates"),
        routes.blueprint(feed),
        overlay.blueprint(feed, site, app),
        foundry.blueprint,
        seat.blueprint,
        setup.blueprint(poster, foundry.FoundryAccess(folder / "foundry.json", site)),
    ):
        app.register_blueprint(blueprint)
    with feed.running(), poster.running():
        yield poster
